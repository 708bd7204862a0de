import type { CellStatus } from '../../../shared/team.ts';
import { html, type Markup } from './markup.ts';

const CIRCLE = 'M12 2.5a9.5 9.5 0 1 0 0 19 9.5 9.5 0 0 0 0-19z';

/** Each status has a shape of its own, so that a page printed in grey still reads. */
const OUTLINES: Record<CellStatus | 'info', string> = {
  unguarded: 'M8 2.5h8L21.5 8v8L16 21.5H8L2.5 16V8zM9 9l6 6M15 9l-6 6',
  'locked-out': 'M4 11h16v10H4zM7.5 11V7.5a4.5 4.5 0 0 1 9 0V11',
  missing: `${CIRCLE}M5.5 18.5l13-13`,
  'not-heard-from': `${CIRCLE}M12 7v5l3.5 2`,
  unproven: `${CIRCLE}M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-.7.3-1 .7-1 1.4M12 17v.1`,
  'at-risk': 'M12 3l10 17.5H2zM12 10v4M12 17.5v.1',
  protected: 'M12 2.5l8 3V13c0 4.5-3.5 7-8 8.5-4.5-1.5-8-4-8-8.5V5.5zM9 12l2 2 4-4',
  info: `${CIRCLE}M12 11.5v5M12 7.5v.1`,
  off: `${CIRCLE}M8 12h8`,
};

export const MARK_SHAPES: Markup = html`<svg style="display:none">${Object.entries(OUTLINES).map(
  ([status, outline]) => html`<symbol id="mark-${status}" viewBox="0 0 24 24"><path d="${outline}"/></symbol>`,
)}</svg>`;

export function mark(status: CellStatus | 'info'): Markup {
  return html`<svg class="${status}" aria-hidden="true"><use href="#mark-${status}"/></svg>`;
}

export function markedWord(status: CellStatus, word: string): Markup {
  return html`<span class="status ${status}">${mark(status)}${word}</span>`;
}
