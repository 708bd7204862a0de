import './Dialog.css';
import { type ReactNode, useEffect, useId, useRef } from 'react';
import { Button } from './Button.tsx';
import { ErrorNote } from './Feedback.tsx';

interface Props {
  title: string;
  /** Names the act: "Apply repair", never "OK". */
  confirmLabel: string;
  onConfirm(): void;
  /** Called on Cancel and on Escape. */
  onClose(): void;
  busy?: boolean;
  disabled?: boolean;
  danger?: boolean;
  wide?: boolean;
  error?: Error | null;
  children: ReactNode;
}

/** A modal form, open for as long as it is mounted. */
export function ConfirmDialog(props: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    return () => opener?.focus();
  }, []);
  return (
    <dialog ref={dialog} className="dialog" data-wide={props.wide} aria-labelledby={titleId} onClose={props.onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          props.onConfirm();
        }}
      >
        <h2 id={titleId}>{props.title}</h2>
        {props.children}
        <ErrorNote error={props.error} />
        <div className="row dialog-buttons">
          <Button onClick={props.onClose}>Cancel</Button>
          <Button
            type="submit"
            variant={props.danger ? 'danger' : 'primary'}
            busy={props.busy}
            disabled={props.disabled}
          >
            {props.confirmLabel}
          </Button>
        </div>
      </form>
    </dialog>
  );
}
