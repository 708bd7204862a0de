import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { request } from '../../api/client.ts';
import { Button } from './Button.tsx';
import { ErrorNote } from './Feedback.tsx';

/** Saves the answer of `GET /api` + `path`. A plain link would carry no token. */
export function DownloadButton(props: { path: string; filename: string; children: ReactNode }): ReactNode {
  const { path, filename, ...rest } = props;
  const download = useMutation({
    async mutationFn() {
      const href = URL.createObjectURL(await (await request(path)).blob());
      Object.assign(document.createElement('a'), { href, download: filename }).click();
      URL.revokeObjectURL(href);
    },
  });
  return (
    <>
      <Button icon={Download} busy={download.isPending} onClick={() => download.mutate()} {...rest} />
      <ErrorNote error={download.error} />
    </>
  );
}
