import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../kit/index.ts';

/** One page of a long list, and the control to turn it, which is null when all fits. */
export function usePage<Item>(items: Item[], size: number, noun: string): [shown: Item[], pager: ReactNode] {
  const [chosen, choose] = useState(0);
  const last = Math.max(0, Math.ceil(items.length / size) - 1);
  const page = Math.min(chosen, last);
  const shown = items.slice(page * size, (page + 1) * size);
  const pager = last > 0 && (
    <div className="row small muted">
      {noun} {page * size + 1} to {page * size + shown.length} of {items.length}
      <Button
        small
        icon={ChevronLeft}
        aria-label={`${noun}: earlier`}
        disabled={page === 0}
        onClick={() => choose(page - 1)}
      />
      <Button
        small
        icon={ChevronRight}
        aria-label={`${noun}: later`}
        disabled={page === last}
        onClick={() => choose(page + 1)}
      />
    </div>
  );
  return [shown, pager || null];
}
