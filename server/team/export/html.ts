import type { Remark, Review, TeamMachine } from '../../../shared/team.ts';
import { type Cell, GRID_COLUMNS, gridOf, statusesShown } from '../../../shared/team-grid.ts';
import {
  CELL_LABELS,
  earlierFigure,
  FIGURES,
  FIGURES_NOTE,
  lastHeard,
  MACHINE_LOOKS,
  machinesNote,
  machineTroubles,
  NO_CHANGES,
  periodLabels,
  remarkLists,
  remarkLook,
  versionsOf,
} from '../../../shared/team-wording.ts';
import type { Report } from '../report/format.ts';
import { MARK_SHAPES, mark, markedWord } from './html-marks.ts';
import { STYLE } from './html-style.ts';
import { timelineAnchor, timelines } from './html-timelines.ts';
import { html, type Markup } from './markup.ts';

/** One file with no script and no outside request. It leaves out the folder's path, since it is made to be passed on. */
export function reviewHtml(review: Review, reports: Report[]): string {
  const { verdict, lastSignOff, skipped } = review;
  const labels = new Map(review.machines.map((machine) => [machine.id, machine.label]));
  const list = (remarks: Remark<string>[], empty: string): Markup => remarkList(remarks, empty, labels);
  const title = `${review.folder === null ? 'Guard review' : 'Team review'}, ${inUtc(review.at)}`;
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${STYLE}</style>
</head>
<body>
${MARK_SHAPES}
<header>
<p class="muted"><strong>guardwatch</strong> · ${title}</p>
<h1>${mark(verdict.tone)}${verdict.sentence}</h1>
<p class="muted">${verdict.details.join(' ')}</p>
</header>
<main>
${
  lastSignOff &&
  html`<h2>Since the last sign-off</h2>
<p class="note">${lastSignOff.by}, ${inUtc(lastSignOff.at)}${lastSignOff.note && `: ${lastSignOff.note}`}</p>
${list(lastSignOff.changes, NO_CHANGES)}`
}
${review.rows.length > 0 && grid(review)}
${remarkLists(review).map(({ title, remarks, empty }) => html`<h2>${title}</h2>${list(remarks, empty)}`)}
${review.machines.length > 0 && [figureTable(review), machineTable(review)]}
${review.rows.length > 0 && timelines(review, reports)}
${
  skipped.length > 0 &&
  html`<h2>Skipped files</h2>
<ul class="card">${skipped.map(({ file, reason }) => html`<li><span><code>${file}</code><small>${reason}</small></span></li>`)}</ul>`
}
</main>
<footer class="note">${review.caveat}</footer>
</body>
</html>
`.text;
}

function inUtc(at: number): string {
  return `${new Date(at).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}

function remarkList(remarks: Remark<string>[], empty: string, labels: Map<string, string>): Markup {
  if (remarks.length === 0) return html`<p class="muted">${empty}</p>`;
  const item = ({ kind, message, machines }: Remark<string>): Markup => {
    const names = machines.length > 0 && html`<strong>${machines.map((id) => labels.get(id)).join(', ')}:</strong> `;
    return html`<li>${mark(remarkLook(kind))}<span>${names}${message}</span></li>\n`;
  };
  return html`<ul class="card">${remarks.map(item)}</ul>`;
}

/** Paper does not scroll sideways, so a large team gets one table after another. */
function grid({ rows, machines }: Review): Markup {
  const compact = machines.length > GRID_COLUMNS.worded;
  const tables: Markup[] = [];
  for (let start = 0; start < machines.length; start += GRID_COLUMNS.compact) {
    const some = machines.slice(start, start + GRID_COLUMNS.compact);
    const groups = gridOf(rows, some).map(
      (group) => html`<tbody><tr><th scope="rowgroup" colspan="${some.length + 1}">${group.title}</th></tr>
${group.rows.map(({ row, cells }) => html`<tr><th scope="row">${row.name}</th>${cells.map((each, index) => cell(each, compact, start + index))}</tr>\n`)}</tbody>`,
    );
    tables.push(html`<div class="card whole"><table class="grid${compact && ' compact'}">
<thead><tr><th scope="col">Guard</th>${some.map(({ label }) => html`<th scope="col"><span>${label}</span></th>`)}</tr></thead>
${groups}</table></div>`);
  }
  const legend = statusesShown(machines).map((status) => markedWord(status, CELL_LABELS[status]));
  return html`<h2>Guards by machine</h2>${compact && html`<p class="legend">${legend}</p>`}${tables}`;
}

function cell(content: Cell | undefined, compact: boolean, machine: number): Markup {
  if (!content) return html`<td class="muted" title="Not on this machine">–</td>`;
  const { status } = content;
  const shown = compact ? mark(status) : markedWord(status, CELL_LABELS[status]);
  return html`<td class="${status}" title="${CELL_LABELS[status]}"><a href="#${timelineAnchor(machine)}">${shown}</a></td>`;
}

function machineTable(review: Review): Markup {
  const row = (machine: TeamMachine): Markup => {
    const { like, label } = MACHINE_LOOKS[machine.status];
    const troubles = machineTroubles(machine).map((trouble) => html`<small>${trouble}</small>`);
    const figures = FIGURES.map(
      ({ show }) => html`<td>${show(machine.current)}<small>${earlierFigure(machine, show)}</small></td>`,
    );
    return html`<tr><th scope="row"><strong>${machine.label}</strong></th><td>${markedWord(like, label)}${troubles}</td>
<td>${lastHeard(machine, review.at)}</td><td>${versionsOf(machine)}</td>${figures}</tr>\n`;
  };
  const columns = ['Machine', 'State', 'Last report', 'Claude Code', ...FIGURES.map(({ label }) => label)];
  return html`<h2>Machines</h2><p class="note">${machinesNote(review.days)}</p><div class="card"><table class="machines">${head(columns)}<tbody>${review.machines.map(row)}</tbody></table></div>`;
}

function figureTable(review: Review): Markup {
  const periods = periodLabels(review.days);
  const rows = (['current', 'previous'] as const).map(
    (period) =>
      html`<tr><th scope="row">${periods[period]}</th>${FIGURES.map(({ show }) => html`<td>${show(review[period])}</td>`)}</tr>`,
  );
  return html`<section class="whole"><h2>This period and the last</h2>
<div class="card"><table>${head(['Period', ...FIGURES.map(({ label }) => label)])}<tbody>${rows}</tbody></table></div>
<p class="note">${FIGURES_NOTE}</p></section>`;
}

function head(columns: string[]): Markup {
  return html`<thead><tr>${columns.map((column) => html`<th scope="col">${column}</th>`)}</tr></thead>`;
}
