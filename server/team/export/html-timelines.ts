import { STATE_LABELS, STATES } from '../../../shared/states.ts';
import type { Span } from '../../../shared/status.ts';
import type { Review, TeamGuard, TeamMachine } from '../../../shared/team.ts';
import { compareCells, statusOf } from '../../../shared/team-grid.ts';
import { MACHINE_LOOKS, periodLabels } from '../../../shared/team-wording.ts';
import { DAY } from '../../../shared/time.ts';
import { duration } from '../../../shared/wording.ts';
import type { Report } from '../report/format.ts';
import { timelinesOf } from '../report/history.ts';
import { mark, markedWord } from './html-marks.ts';
import { html, type Markup } from './markup.ts';

const BAND_WIDTH = 1000;

export function timelineAnchor(machineIndex: number): string {
  return `machine-${machineIndex + 1}`;
}

/** Each machine's guards over the period. Only machines that had trouble are unfolded, and so printed. */
export function timelines(review: Review, reports: Report[]): Markup {
  const byId = new Map(reports.map((report) => [report.machine.id, report]));
  const from = review.at - review.days * DAY;
  const folded = (machine: TeamMachine, index: number): Markup => {
    const spansOf = timelinesOf(byId.get(machine.id), from);
    const { like, label } = MACHINE_LOOKS[machine.status];
    const rows = machine.guards
      .toSorted((a, b) => compareCells(statusOf(a), statusOf(b)))
      .map((guard) => row(guard, band(spansOf(guard.id), from, review.at)));
    const open = machine.status === 'failing' || machine.current.unguardedMs > 0;
    return html`<details${open && ' open'}><summary><strong>${machine.label}</strong> ${markedWord(like, label)}</summary>
<table id="${timelineAnchor(index)}">${rows}</table></details>\n`;
  };
  return html`<section class="timelines"><h2>Timelines</h2>
<p class="note">${periodLabels(review.days).current}, from left to right, in the colours of the grid. Empty stretches were not observed.</p>
<div class="card">${review.machines.map(folded)}</div></section>`;
}

function row(guard: TeamGuard, band: Markup): Markup {
  const failing = guard.unguardedMs > 0 && `, failing open for ${duration(guard.unguardedMs)}`;
  return html`<tr><th scope="row">${mark(statusOf(guard))}${guard.name} <span class="muted">in ${guard.project}${failing}</span></th><td>${band}</td></tr>\n`;
}

/** One path for each state, the worst drawn last. */
function band(spans: Span[], start: number, end: number): Markup {
  const x = (at: number): number => Math.round(((at - start) / (end - start)) * BAND_WIDTH);
  const states = STATES.filter((state) => spans.some((span) => span.state === state)).reverse();
  const paths = states.map((state) => {
    const boxes = spans
      .filter((span) => span.state === state)
      .map(({ from, to }) => `M${x(from)} 0H${x(to)}V1H${x(from)}z`);
    return html`<path class="${state}" d="${boxes.join('')}"/>`;
  });
  const label = states.map((state) => STATE_LABELS[state]).join('; ') || 'Not observed';
  return html`<svg class="band" viewBox="0 0 ${BAND_WIDTH} 1" preserveAspectRatio="none" role="img" aria-label="${label}">${paths}</svg>`;
}
