import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import axe from 'axe-core';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const NO_BACKGROUND_TRAFFIC = ['--disable-quic', '--disable-background-networking', '--disable-component-update'];

/** A jump is anything moving up or down, or a control moving at all. Text may slide along its line as its words change. */
const RECORD_JUMPS = `
  const jumps = [];
  const note = (shifts) => {
    for (const { node, previousRect: was, currentRect: is } of shifts.flatMap((shift) => shift.sources)) {
      const [right, down] = [Math.round(is.x - was.x), Math.round(is.y - was.y)];
      if (down || node?.matches?.('a, button')) jumps.push(\`jumped by \${right}, \${down}: \${node?.textContent.slice(0, 60)}\`);
    }
  };
  const observer = new PerformanceObserver((list) => note(list.getEntries()));
  observer.observe({ type: 'layout-shift' });
  window.takeJumps = async () => {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    note(observer.takeRecords());
    return jumps.splice(0);
  };`;

let browser: Promise<Browser> | undefined;
const errors = new WeakMap<Page, string[]>();

function findChromium() {
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const found = [...onPath, '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'].find(existsSync);
  if (!found) throw new Error('Chromium is not on PATH. `npm test` names the command that installs it.');
  return found;
}

/** A page in a browser profile of its own. One Chromium serves a test file: end it with `afterAll(closeBrowser)`. */
export async function openPage(address: string, options: BrowserContextOptions = {}) {
  browser ??= chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', ...NO_BACKGROUND_TRAFFIC] });
  const defaults = { viewport: { width: 1440, height: 900 }, baseURL: new URL(address).origin, locale: 'en-US' };
  const page = await (await (await browser).newContext({ ...defaults, ...options })).newPage();
  const logged: string[] = [];
  errors.set(page, logged);
  page.on(
    'console',
    (message) => message.type() === 'error' && logged.push(`${message.text()} ${message.location().url}`),
  );
  page.on('pageerror', (error) => logged.push(error.message));
  await page.addInitScript(RECORD_JUMPS);
  await page.goto(address);
  return page;
}

/** A paired page that shows `path`. `page.goto` takes paths too. */
export async function openDashboard(
  daemon: { pairingLink(): string | Promise<string> },
  { path = '/', ...options }: BrowserContextOptions & { path?: string } = {},
) {
  const page = await openPage((await daemon.pairingLink()).replace('/#', `${path}#`), options);
  await page.getByRole('navigation', { name: 'Pages' }).waitFor();
  await page.getByRole('heading', { level: 1 }).waitFor();
  return page;
}

export async function closeBrowser() {
  await (await browser)?.close();
  browser = undefined;
}

/** What the page has logged as an error or thrown so far. A refused request counts. */
export function consoleErrors(page: Page) {
  return errors.get(page) ?? [];
}

/** What has jumped on the screen since the page loaded, or since this was last asked. */
export function layoutJumps(page: Page) {
  return page.evaluate<string[]>('takeJumps()');
}

/** One line for each element that breaks an accessibility rule. */
export async function axeViolations(page: Page, within = 'html', runOnly?: string[]) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const options = JSON.stringify({
    runOnly,
    resultTypes: ['violations'],
    reporter: 'no-passes',
    selectors: false,
    preload: false,
  });
  const { violations } = await page.evaluate<axe.AxeResults>(`axe.run('${within}', ${options})`);
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}

export function scrollsSideways(page: Page, within = 'html') {
  return page.locator(within).evaluate((box) => box.scrollWidth > box.clientWidth);
}

/** The Overview's rows: each guard's name and the state that it shows. */
export async function guardStates(page: Page) {
  await page.locator('main[aria-busy="false"]').waitFor();
  const rows = await page
    .locator('.guard-line')
    .evaluateAll((lines) => lines.map((line) => ['a', '.badge'].map((part) => line.querySelector(part)?.textContent)));
  return Object.fromEntries(rows);
}
