import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from './Button.tsx';

interface Props {
  /** What is listed, in the plural: "Guards". */
  noun: string;
  page: number;
  size: number;
  total: number;
  onTurn(page: number): void;
}

/** Turns the pages of a long list. Nothing when it all fits on one. */
export function Pager({ noun, page, size, total, onTurn }: Props): ReactNode {
  if (total <= size) return null;
  const end = Math.min((page + 1) * size, total);
  return (
    <div className="row small muted">
      <Button
        small
        icon={ChevronLeft}
        aria-label={`${noun}: previous page`}
        disabled={page === 0}
        onClick={() => onTurn(page - 1)}
      />
      <Button
        small
        icon={ChevronRight}
        aria-label={`${noun}: next page`}
        disabled={end === total}
        onClick={() => onTurn(page + 1)}
      />
      <span aria-live="polite">
        {noun} {page * size + 1} to {end} of {total.toLocaleString()}
      </span>
    </div>
  );
}

/** One page of a list that is all at hand, and its pager. */
export function usePage<Item>(items: Item[], size: number, noun: string): [shown: Item[], pager: ReactNode] {
  const [chosen, choose] = useState(0);
  const page = Math.min(chosen, Math.max(0, Math.ceil(items.length / size) - 1));
  const pager = items.length > size && (
    <Pager noun={noun} page={page} size={size} total={items.length} onTurn={choose} />
  );
  return [items.slice(page * size, (page + 1) * size), pager];
}
