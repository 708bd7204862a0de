import type { Page } from 'playwright-core';
import { axeViolations, consoleErrors, scrollsSideways } from '../support/browser.ts';

export const MAIN_PAGES = ['/', '/incidents', '/notices', '/try', '/team', '/settings'];

type Look = [width: number, colorScheme: 'light' | 'dark'];

/** Opens a page with all its folds, and lists what is wrong with it in each look and by keyboard. */
export async function faultsOf(page: Page, path: string, looks: Look[]) {
  await page.goto(path);
  await page.getByRole('heading', { level: 1 }).waitFor();
  await page.locator('details').evaluateAll((folds) => folds.map((fold) => fold.setAttribute('open', '')));
  await page.waitForFunction(() => !document.querySelector('.loading'));
  const faults = await missedByKeyboard(page);
  for (const [width, colorScheme] of looks) {
    await page.setViewportSize({ width, height: 900 });
    await page.emulateMedia({ colorScheme });
    const found = [...(await axeViolations(page)), ...((await scrollsSideways(page)) ? ['scrolls sideways'] : [])];
    faults.push(...found.map((fault) => `${width} px, ${colorScheme}: ${fault}`));
  }
  return [...faults, ...consoleErrors(page).splice(0)];
}

/** Presses Tab to the end of the page, and lists the controls that never had a visible focus. */
async function missedByKeyboard(page: Page) {
  const missed = await page.evaluateHandle(() => {
    const controls = document.querySelectorAll('a, button:enabled, input:enabled, select, textarea, summary');
    const left = new Set([...controls].filter((control) => control.checkVisibility()));
    addEventListener(
      'focusin',
      ({ target }) => getComputedStyle(target).outlineStyle !== 'none' && left.delete(target),
    );
    return left;
  });
  const stops = await page.locator('a, button, input, select, textarea, summary, [tabindex]').count();
  for (let presses = 0; presses < stops; presses++) await page.keyboard.press('Tab');
  return missed.evaluate((left) =>
    [...left].filter((control) => control.isConnected).map((control) => `no focus: ${control.outerHTML}`),
  );
}
