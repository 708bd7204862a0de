import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { askDaemon, type Contact, readContact } from '../daemon/contact.ts';
import { dataFolder } from '../store/data-folder.ts';
import { printJson } from './terminal.ts';

export function define(command: Command): void {
  command
    .option('--no-open', 'print the link without opening a browser')
    .option('--json', 'print the address and the link as JSON')
    .action(async (options: { open: boolean; json?: boolean }) => {
      const folder = dataFolder();
      const contact = readContact(folder);
      if (!options.json) return offerDashboard(contact, folder, options.open);
      printJson({ address: contact.address, link: await pairingLink(contact) });
      if (options.open) await openBrowser(contact, folder);
    });
}

/** Prints a link that pairs a browser, and opens one if asked to. */
export async function offerDashboard(contact: Contact, folder: string, open: boolean): Promise<void> {
  console.log(`Open the dashboard with this link. It works once, within a minute; \`guardwatch open\` makes another.`);
  console.log(`  ${await pairingLink(contact)}`);
  if (open) await openBrowser(contact, folder);
}

async function pairingLink(contact: Contact): Promise<string> {
  const { code } = await askDaemon<{ code: string }>(contact, '/api/pairing-code', {});
  return `${contact.address}/#${code}`;
}

/** Other users can read a program's arguments, so the browser gets a private file that leads to a link of its own. */
async function openBrowser(contact: Contact, folder: string): Promise<void> {
  const file = join(folder, 'open.html');
  const page = `<!doctype html><title>guardwatch</title><meta http-equiv="refresh" content="0;url=${await pairingLink(contact)}">`;
  try {
    rmSync(file, { force: true });
    writeFileSync(file, page, { mode: 0o600 });
    const { default: open } = await import('open');
    await open(file);
  } catch {
    // With no browser to start, the printed link serves.
  }
}
