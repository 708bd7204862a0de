import { useMutation } from '@tanstack/react-query';
import { Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Concern, Preview } from '../../../shared/repair.ts';
import { post, queryOf } from '../../api/client.ts';
import { useApi } from '../../api/queries.ts';
import { Button } from '../kit/index.ts';
import { FixDialog } from './FixDialog.tsx';

/** Stands beside a finding or an incident, and is absent when no repair suggests itself. */
export function FixButton(concern: Concern): ReactNode {
  const offer = useApi<{ available: boolean }>('status', `/repairs/offer?${queryOf({ ...concern })}`);
  const preview = useMutation({ mutationFn: () => post<Preview>('/repairs/preview', concern) });
  return (
    <>
      {offer.data?.available && (
        <Button small variant="primary" icon={Wrench} onClick={() => preview.mutate()}>
          Fix…
        </Button>
      )}
      {!preview.isIdle && <FixDialog preview={preview.data} error={preview.error} onClose={preview.reset} />}
    </>
  );
}
