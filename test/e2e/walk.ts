import type { Locator, Page } from 'playwright-core';
import { axeViolations, consoleErrors, layoutJumps, scrollsSideways } from '../support/browser.ts';

export const MAIN_PAGES = ['/', '/incidents', '/notices', '/try', '/team', '/settings'];

const WIDTHS = [400, 1440];
const CONTROLS = 'a, button, input:enabled, select, textarea, summary, [tabindex="0"]';

/** Goes to a page and lists what is wrong with it: as it loads, by keyboard, and in every look with its folds open. */
export async function faultsOf(page: Page, path: string, { reload = false } = {}) {
  await layoutJumps(page);
  if (reload) await page.goto(path);
  else await goTo(page, path);
  await page.getByRole('heading', { level: 1 }).waitFor();
  const jumps = await layoutJumps(page);
  await openFolds(page);
  return [
    ...jumps,
    ...(await keyboardFaults(page)),
    ...(await faultsInEveryLook(page)),
    ...consoleErrors(page).splice(0),
  ];
}

/** As a link would, without loading the page again. */
export async function goTo(page: Page, path: string) {
  await page.evaluate((to) => history.pushState(null, '', to), path);
  await page.locator('main[aria-busy="false"]').waitFor();
}

/** Opens a dialog by keyboard and lists what is wrong with it. Escape must close it and hand the focus back. */
export async function dialogFaults(page: Page, opener: Locator) {
  await opener.press('Enter');
  await page.locator('dialog:focus-within').waitFor();
  const faults = await faultsInEveryLook(page, 'dialog');
  await page.keyboard.press('Escape');
  await page.locator('dialog').waitFor({ state: 'detached' });
  const returned = await opener.evaluate((button) => button === document.activeElement);
  return returned ? faults : [...faults, 'the focus did not return'];
}

/** Narrow and wide, light and dark. It starts from the present look, as each change costs a layout. */
export async function faultsInEveryLook(page: Page, within = 'html') {
  const faults: string[] = [];
  let dark = await page.evaluate(() => matchMedia('(prefers-color-scheme: dark)').matches);
  const note = (width: number, found: string[]) =>
    faults.push(...found.map((fault) => `${width} px, ${dark ? 'dark' : 'light'}: ${fault}`));
  for (const width of page.viewportSize().width === WIDTHS[0] ? WIDTHS : WIDTHS.toReversed()) {
    await page.setViewportSize({ width, height: 900 });
    note(width, await axeViolations(page, within));
    if (await scrollsSideways(page, within)) note(width, ['scrolls sideways']);
    dark = !dark;
    await page.emulateMedia({ colorScheme: dark ? 'dark' : 'light' });
    // Only colours differ between light and dark.
    note(width, await axeViolations(page, within, ['color-contrast', 'link-in-text-block']));
  }
  return faults;
}

async function openFolds(page: Page) {
  await page.locator('details').evaluateAll((folds) => folds.map((fold) => fold.setAttribute('open', '')));
  await page.waitForFunction(() => !document.querySelector('.loading, details[open] > summary:only-child'));
}

/** Presses Tab once round the page. Every control must show the focus, and get it in reading order. */
async function keyboardFaults(page: Page) {
  const tour = await page.evaluateHandle((selector) => {
    const controls = [...document.querySelectorAll<HTMLElement>(selector)].filter((each) => each.checkVisibility());
    const visited: Element[] = [];
    controls[0]?.focus();
    addEventListener(
      'focusin',
      ({ target }) => getComputedStyle(target).outlineStyle !== 'none' && visited.push(target),
    );
    return { controls: controls.slice(1), visited };
  }, CONTROLS);
  const stops = await tour.evaluate(({ controls }) => controls.length);
  await Promise.all(Array.from({ length: stops }, () => page.keyboard.press('Tab')));
  return tour.evaluate(({ controls, visited }) => {
    const missed = controls.find((control, index) => control !== visited[index]);
    return missed ? [`no visible focus in its turn: ${missed.outerHTML}`] : [];
  });
}
