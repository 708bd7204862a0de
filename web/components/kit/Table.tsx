import './Table.css';
import type { ReactNode } from 'react';

interface Props {
  label: string;
  /** The headings. An empty one is for a column of buttons. */
  columns: string[];
  /** The `<tr>` rows. A cell may take the class `nowrap`, or `end` to stand at the right. */
  children: ReactNode;
}

/** A table in a card. On a narrow screen it scrolls inside the card, by keyboard too. */
export function Table({ label, columns, children }: Props): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must take focus
    <section className="card table" aria-label={`${label}, table`} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col">
                {column || <span className="visually-hidden">Actions</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </section>
  );
}
