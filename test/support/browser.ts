import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import axe from 'axe-core';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const NO_BACKGROUND_TRAFFIC = ['--disable-quic', '--disable-background-networking', '--disable-component-update'];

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
  await page.goto(address);
  return page;
}

/** A paired page that shows `path`. `page.goto` takes paths too. */
export async function openDashboard(
  daemon: { pairingLink(): string | Promise<string> },
  { path, ...options }: BrowserContextOptions & { path?: string } = {},
) {
  const page = await openPage(await daemon.pairingLink(), options);
  await page.getByRole('navigation', { name: 'Pages' }).waitFor();
  if (path) await page.goto(path);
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

/** One line for each element that breaks an accessibility rule. */
export async function axeViolations(page: Page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ resultTypes: ["violations"] })');
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}

export function scrollsSideways(page: Page) {
  return page.evaluate(() => document.documentElement.scrollWidth > document.documentElement.clientWidth);
}

/** The Overview's rows: each guard's name and the state that it shows. */
export async function guardStates(page: Page) {
  const rows = await page
    .locator('.guard-line')
    .evaluateAll((lines) => lines.map((line) => ['a', '.badge'].map((part) => line.querySelector(part)?.textContent)));
  return Object.fromEntries(rows);
}
