import './CallFields.css';
import type { KeyboardEvent, ReactNode } from 'react';
import { Field, Segmented, TextArea } from '../kit/index.ts';
import { type Draft, FORMS, type FormName } from './draft.ts';

const OPTIONS = Object.entries(FORMS).map(([value, { label }]) => ({ value: value as FormName, label }));

/** The fields of a call, for inside a form. Enter submits it, and Shift+Enter starts a new line. */
export function CallFields({ draft, onChange }: { draft: Draft; onChange(draft: Draft): void }): ReactNode {
  return (
    <div className="call-fields stack">
      <Segmented
        label="Kind of call"
        options={OPTIONS}
        value={draft.form}
        onChange={(form) => onChange({ ...draft, form })}
      />
      {FORMS[draft.form].fields.map(({ key, label, example }) => (
        <Field key={key} label={label}>
          <TextArea
            mono
            rows={1}
            placeholder={example}
            value={draft.values[key] ?? ''}
            onChange={(event) => onChange({ ...draft, values: { ...draft.values, [key]: event.target.value } })}
            onKeyDown={submitOnEnter}
          />
        </Field>
      ))}
    </div>
  );
}

function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}
