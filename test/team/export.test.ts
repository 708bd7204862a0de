import { expect, test } from 'vitest';
import { reviewCsv } from '../../server/team/export/csv.ts';
import { reviewHtml } from '../../server/team/export/html.ts';
import { DAY } from '../../shared/time.ts';
import { guard, NOW, report, reviewOf } from './support.ts';

test("the CSV has a line for each guard that a machine has or lacks, and keeps users' text from being a formula", async () => {
  const review = await reviewOf([report('=1+1 <b>', [guard('@push, "x".sh')]), report('b', [])], {
    'policy.json': { roster: ['-c'] },
  });
  const [b, formula] = ['b', '=1+1 <b>'].map((name) => report(name).machine.id);
  expect(reviewCsv(review).split('\n').slice(1)).toEqual([
    `'-c,,not-heard-from,,,,,,,,,,,,,not-heard-from`,
    `b,${b},no-guards,2027-01-15T12:00:00.000Z,api,"'@push, ""x"".sh",PreToolUse,,,missing,,,,,,`,
    `'=1+1 <b>,${formula},protected,2027-01-15T12:00:00.000Z,api,"'@push, ""x"".sh",PreToolUse,Bash,project,protected,closed,aaaaaaaaaaaa,2.1.358,0,,`,
    '',
  ]);
});

test("the HTML keeps users' text as text, and has no script, outside address or path", async () => {
  const review = await reviewOf([report('=1+1 <b>', [guard('<script>x</script>')])], { '<img>.json': '' });
  const page = reviewHtml(review, []);
  expect(page).toContain('=1+1 &lt;b&gt;');
  expect(page).toContain('self-declared');
  expect(page).not.toMatch(/<(b|script|img|link)\b|https?:/);
  expect(page).not.toContain(review.folder);
});

test('a quiet machine reads as healthy in neither', async () => {
  const review = await reviewOf([report('a', undefined, { writtenAt: NOW - 4 * DAY })]);
  expect(reviewCsv(review)).toContain(',not-heard-from,unknown,');
  expect(reviewCsv(review)).not.toContain('protected');
  expect(reviewHtml(review, [])).toContain('Not heard from');
  expect(reviewHtml(review, [])).not.toContain('Protected');
});

test("a cell opens its machine's timelines, in which a gap stays empty", async () => {
  const span = (from, to, state) => ({
    from: NOW - from * DAY,
    to: NOW - to * DAY,
    state,
    failMode: 'open',
    origin: 'observed',
  });
  const spans = [span(30, 3.5, 'unguarded'), span(3.5, 0, 'protected')];
  const reports = [report('a', [guard('push.sh', { spans })], { watched: [[NOW - 4.2 * DAY, NOW]] })];
  const page = reviewHtml(await reviewOf(reports), reports);
  expect(page).toMatch(/href="#machine-1".*id="machine-1"/s);
  expect(page).toContain(
    '<path class="protected" d="M500 0H1000V1H500z"/><path class="unguarded" d="M400 0H500V1H400z"/>',
  );
});

test('a large team is printed as several grids that hold every machine', async () => {
  const page = reviewHtml(await reviewOf(Array.from({ length: 50 }, (_, index) => report(`m${index}`))), []);
  expect(page.match(/class="grid compact"/g)).toHaveLength(3);
  expect(page.match(/<td class="protected"/g)).toHaveLength(50);
});
