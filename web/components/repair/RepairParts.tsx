import './repair.css';
import type { ReactNode } from 'react';
import type { FileDiff, Repair } from '../../../shared/repair.ts';
import { Diff, Path, Prose } from '../kit/index.ts';

export function RepairList({ repairs }: { repairs: Repair[] }): ReactNode {
  if (repairs.length === 0) return null;
  return (
    <ul className="repair-list">
      {repairs.map(({ title, notes }, index) => (
        <li key={index}>
          {title}
          {notes.map((note) => (
            <p key={note} className="muted small">
              <Prose>{note}</Prose>
            </p>
          ))}
        </li>
      ))}
    </ul>
  );
}

export function FileDiffs({ files }: { files: FileDiff[] }): ReactNode {
  return files.map(({ path, before, after, remarks }) => {
    const title = (
      <>
        <Path path={path} />
        {remarks.length > 0 && `: ${remarks.join(' ')}`}
      </>
    );
    return before === after ? (
      <p key={path} className="muted small">
        {title}
      </p>
    ) : (
      <Diff key={path} before={before} after={after} title={title} />
    );
  });
}
