import './Button.css';
import { useMutation } from '@tanstack/react-query';
import { Check, Copy, Download, LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { Link } from 'wouter';
import { request } from '../../api/client.ts';
import { ErrorNote } from './Feedback.tsx';

interface Look {
  variant?: 'primary' | 'secondary' | 'quiet' | 'danger';
  small?: boolean;
  icon?: LucideIcon;
}

function classOf({ variant = 'secondary', small }: Look): string {
  return `button button-${variant}${small ? ' button-small' : ''}`;
}

/** While `busy` it spins and ignores clicks, but keeps the keyboard's focus. */
export function Button(props: Look & ComponentProps<'button'> & { busy?: boolean }): ReactNode {
  const { variant, small, icon, busy, onClick, children, ...rest } = props;
  const Icon = busy ? LoaderCircle : icon;
  return (
    <button
      type="button"
      className={classOf({ variant, small })}
      aria-busy={busy}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {Icon && <Icon size={14} aria-hidden />}
      {children}
    </button>
  );
}

export function ButtonLink(props: Look & { href: string; children: ReactNode }): ReactNode {
  return (
    <Link href={props.href} className={classOf(props)}>
      {props.icon && <props.icon size={14} aria-hidden />}
      {props.children}
    </Link>
  );
}

export function CopyButton({ text }: { text: string }): ReactNode {
  const copy = useMutation({ mutationFn: () => navigator.clipboard.writeText(text) });
  return (
    <Button
      variant="quiet"
      small
      icon={copy.isSuccess ? Check : Copy}
      onClick={() => copy.mutate()}
      onBlur={copy.reset}
    >
      {copy.isSuccess ? 'Copied' : copy.isError ? 'Could not copy' : 'Copy'}
    </Button>
  );
}

/** Saves the answer of `GET /api` + `path`. A plain link would carry no token. */
export function DownloadButton(props: Look & { path: string; filename: string; children: ReactNode }): ReactNode {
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
