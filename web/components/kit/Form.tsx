import './Form.css';
import { Search } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

/** A label, the one control inside it, and a hint below. */
export function Field({ label, hint, children }: { label: string; hint?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="field">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is the child */}
      <label>
        <span>{label}</span>
        {children}
      </label>
      {hint && <p className="muted small">{hint}</p>}
    </div>
  );
}

export function Input({ mono, ...rest }: ComponentProps<'input'> & { mono?: boolean }): ReactNode {
  return <input className="control" data-mono={mono} spellCheck={!mono} autoComplete="off" {...rest} />;
}

export function TextArea({ mono, ...rest }: ComponentProps<'textarea'> & { mono?: boolean }): ReactNode {
  return <textarea className="control" data-mono={mono} spellCheck={!mono} {...rest} />;
}

export function Select(props: ComponentProps<'select'>): ReactNode {
  return <select className="control" {...props} />;
}

export function Checkbox({ children, ...rest }: ComponentProps<'input'>): ReactNode {
  return (
    <label className="checkbox">
      <input type="checkbox" {...rest} />
      <span>{children}</span>
    </label>
  );
}

export function SearchInput(props: { label: string; value: string; onChange(value: string): void }): ReactNode {
  return (
    <div className="search-input">
      <Search size={14} aria-hidden />
      <Input
        type="search"
        aria-label={props.label}
        placeholder={props.label}
        spellCheck={false}
        value={props.value}
        onChange={(event) => props.onChange(event.target.value)}
      />
    </div>
  );
}

interface SegmentedProps<Value> {
  label: string;
  options: readonly { value: Value; label: ReactNode }[];
  value: Value;
  onChange(value: Value): void;
}

/** A choice of one among a few. */
export function Segmented<Value extends string>(props: SegmentedProps<Value>): ReactNode {
  return (
    <fieldset className="segmented" aria-label={props.label}>
      {props.options.map(({ value, label }) => (
        <button key={value} type="button" aria-pressed={value === props.value} onClick={() => props.onChange(value)}>
          {label}
        </button>
      ))}
    </fieldset>
  );
}
