import './Button.css';
import { useMutation } from '@tanstack/react-query';
import { Check, Copy, LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { Link } from 'wouter';

interface Look {
  variant?: 'primary' | 'secondary' | 'quiet' | 'danger';
  small?: boolean;
  icon?: LucideIcon;
}

function classOf({ variant = 'secondary', small }: Look): string {
  return `button button-${variant}${small ? ' button-small' : ''}`;
}

/** While `busy` or `disabled` it ignores clicks, but keeps the keyboard's focus. */
export function Button(props: Look & ComponentProps<'button'> & { busy?: boolean }): ReactNode {
  const { variant, small, icon, busy, disabled, onClick, children, ...rest } = props;
  const Icon = busy ? LoaderCircle : icon;
  return (
    <button
      type="button"
      className={classOf({ variant, small })}
      aria-busy={busy}
      aria-disabled={disabled}
      onClick={busy || disabled ? (event) => event.preventDefault() : onClick}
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
