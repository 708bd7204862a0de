import { Markup } from './markup.ts';

/** The dashboard's look, for a file that stands alone. On paper it is always light. */
export const STYLE = new Markup(`
:root {
  color-scheme: light dark;
  --page: light-dark(#f7f7f8, #0e0f12); --surface: light-dark(#fff, #16181d); --sunken: light-dark(#f4f4f6, #1d2026);
  --line: light-dark(#e5e5ea, #282b33); --text: light-dark(#17181c, #ececf0); --muted: light-dark(#5d606b, #a0a4b0);
  --tone: var(--muted); --soft: transparent; --fill: light-dark(#bcc1cd, #565c6b);
}
.unguarded, .missing { --tone: light-dark(#b92318, #ff9088); --soft: light-dark(#fdf0ee, #2d1717); --fill: light-dark(#dc3a2d, #ee5a4e); }
.locked-out { --tone: light-dark(#7631b8, #cfa4fb); --soft: light-dark(#f6effd, #251a33); --fill: light-dark(#8b46cf, #a56ae6); }
.at-risk { --tone: light-dark(#8a5300, #ecb95c); --fill: light-dark(#f0c56c, #a9812f); }
.protected { --tone: light-dark(#14703f, #68d19a); --fill: light-dark(#6fc596, #2f8a5c); }
.not-heard-from { --soft: var(--sunken); }
* { box-sizing: border-box; margin: 0; }
body {
  max-width: 1180px; margin: auto; padding: 40px clamp(16px, 3vw, 32px); background: var(--page); color: var(--text);
  font: 14px/1.5 Inter, system-ui, -apple-system, "Segoe UI", Roboto, sans-serif; overflow-wrap: break-word;
  print-color-adjust: exact;
}
h1 { display: flex; gap: 12px; margin: 12px 0 6px; font-size: 26px; line-height: 1.25; letter-spacing: -.02em; }
h1 svg { width: 28px; height: 32px; }
h2 { margin: 32px 0 10px; font-size: 16px; letter-spacing: -.01em; break-after: avoid; }
h2 + .note { margin-top: -8px; break-after: avoid; }
h1, h2, strong { font-weight: 600; }
svg { flex: none; width: 16px; height: 16px; fill: none; stroke: var(--tone); stroke-width: 2; stroke-linecap: round; stroke-linejoin: round; }
code { font: .93em "JetBrains Mono", ui-monospace, Menlo, Consolas, monospace; }
small { display: block; color: var(--muted); font-size: 12px; font-weight: 400; }
.muted { color: var(--muted); }
.note { margin: 8px 0; color: var(--muted); font-size: 13px; white-space: pre-line; }
.status { display: inline-flex; gap: 6px; align-items: center; color: var(--tone); font-weight: 500; white-space: nowrap; vertical-align: top; }
.legend { display: flex; flex-wrap: wrap; gap: 4px 16px; margin-bottom: 10px; font-size: 12px; break-after: avoid; }
.card { overflow-x: auto; padding: 0; border: 1px solid var(--line); border-radius: 10px; background: var(--surface); }
.card + .card { margin-top: 16px; }
li { display: flex; gap: 10px; padding: 10px 16px; break-inside: avoid; }
li + li, tbody tr { border-top: 1px solid var(--line); }
li svg { margin-top: 2px; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
tr { break-inside: avoid; }
th, td { padding: 8px 12px; font-weight: 400; text-align: left; vertical-align: top; }
th:first-child { padding-left: 16px; }
thead th { color: var(--muted); font-size: 12px; font-weight: 500; vertical-align: bottom; }
th[scope="rowgroup"] { padding-block: 5px; background: var(--sunken); font-size: 13px; font-weight: 600; }
tr:has(> [scope="rowgroup"]) { break-after: avoid; }
.grid td { background: var(--soft); font-size: 13px; vertical-align: middle; }
.grid .status { white-space: normal; line-height: 1.25; }
.grid thead th:not(:first-child) { color: var(--text); font-size: 13px; }
.compact td, .compact thead th:not(:first-child) { min-width: 28px; padding-inline: 0; text-align: center; }
.compact thead span { max-height: 160px; rotate: 180deg; text-align: left; writing-mode: vertical-rl; }
.compact th:first-child { width: 220px; }
.grid a { display: flex; text-decoration: none; }
.compact a { justify-content: center; }
.machines th[scope="row"] { min-width: 120px; }
.machines td:nth-child(n + 3) { white-space: nowrap; }
details + details { border-top: 1px solid var(--line); }
summary { padding: 10px 16px; cursor: pointer; break-after: avoid; }
summary .status { margin-left: 8px; }
details table { table-layout: fixed; font-size: 13px; scroll-margin-top: 60px; }
details th { width: 38%; }
details th svg { margin-right: 6px; vertical-align: -3px; }
.band { display: block; width: 100%; height: 18px; border: 1px solid var(--line); border-radius: 3px; }
.band path { fill: var(--fill); stroke: none; }
.band :is(.unguarded, .locked-out) { stroke: var(--fill); stroke-width: 2; vector-effect: non-scaling-stroke; }
footer { margin-top: 32px; }
@page { size: landscape; margin: 14mm; }
@media print {
  :root { color-scheme: light; --page: #fff; }
  body { max-width: none; padding: 0; zoom: .85; }
  .card { overflow: visible; }
  details:not([open]), .timelines:not(:has([open])) { display: none; }
  .whole { break-inside: avoid; }
}`);
