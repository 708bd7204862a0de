import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import { CHANNEL_STATUS_LABELS, type ChannelView, channelName, REMOTE_KINDS } from '../../shared/alerts.ts';
import { count, duration } from '../../shared/wording.ts';
import { addChannel, findChannels, removeChannel, setDesktop, testChannel, viewChannel } from '../alerts/channels.ts';
import { listChannels } from '../store/channels.ts';
import { dataFolder } from '../store/data-folder.ts';
import { type Db, openDatabase } from '../store/database.ts';
import { paint, printJson } from './terminal.ts';

interface Options {
  json?: boolean;
}

const NAMED_BY = "a channel's id, kind or address";

export function define(command: Command): void {
  const verb = (name: string, description: string, isDefault = false): Command =>
    command.command(name, { isDefault }).description(description).option('--json', 'print the result as JSON');
  verb('add', 'send alerts to a channel')
    .argument('<kind>', `${REMOTE_KINDS.join(', ')} or desktop`)
    .argument('[url]', 'its address; - reads it from standard input, which keeps it out of your shell history')
    .action(add);
  verb('list', 'list the channels and how they are doing', true).action(list);
  verb('test', 'send a test alert').argument('[channel]', `${NAMED_BY} (default: all)`).action(test);
  verb('remove', 'stop sending alerts to a channel').argument('<channel>', NAMED_BY).action(remove);
}

function open(): Db {
  return openDatabase(dataFolder());
}

async function add(name: string, url: string | undefined, { json }: Options): Promise<void> {
  const db = open();
  if (name.toLowerCase() === 'desktop') {
    setDesktop(db, true);
    const channel = viewChannel(db, findChannels(db, 'desktop')[0]);
    return json ? printJson(channel) : console.log(describe(channel));
  }
  const kind = REMOTE_KINDS.find((each) => each === name.toLowerCase());
  if (!kind) throw new Error(`Name the kind of channel first: ${REMOTE_KINDS.join(', ')} or desktop.`);
  if (url === undefined) throw new Error(`Give the address too: guardwatch alerts add ${kind} URL`);
  const channel = addChannel(db, kind, url === '-' ? await text(process.stdin) : url);
  if (json) return printJson(channel);
  console.log(`Alerts now go to ${channelName(channel)}. Try it: guardwatch alerts test ${channel.id}`);
  if (channel.secret) console.log(`Its signing secret, shown only this once: ${channel.secret}`);
}

function list({ json }: Options): void {
  const db = open();
  const channels = listChannels(db).map((channel) => viewChannel(db, channel));
  if (json) printJson({ channels });
  else console.log(channels.map(describe).join('\n'));
}

async function test(name: string | undefined, { json }: Options): Promise<void> {
  const db = open();
  const channels =
    name === undefined ? listChannels(db).filter(({ state }) => state !== 'off') : findChannels(db, name);
  if (channels.length === 0) throw new Error('No channel is on. Add one with `guardwatch alerts add`.');
  const results = await Promise.all(channels.map((channel) => testChannel(db, channel)));
  // A machine with no desktop is fine, so long as another channel is there to speak for it.
  if (results.some(({ ok, kind }) => !ok && (kind !== 'desktop' || results.length === 1))) process.exitCode = 1;
  if (json) return printJson({ results });
  for (const { id, ok, problem } of results)
    console.log(`${id.padEnd(15)} ${ok ? paint('green', 'Sent.') : `${paint('red', 'Not sent.')} ${problem}`}`);
}

function remove(name: string, { json }: Options): void {
  const db = open();
  const [channel, ...others] = findChannels(db, name);
  if (others.length > 0)
    throw new Error(`Say which one, by its id: ${[channel, ...others].map(({ id }) => id).join(', ')}.`);
  const shown = channelName(viewChannel(db, channel));
  removeChannel(db, channel);
  if (json) printJson({ removed: channel.id });
  else console.log(`Alerts no longer go to ${shown}.`);
}

function describe(channel: ChannelView): string {
  const { id, status, problem, pending, lastSentAt } = channel;
  const facts = [
    `${CHANNEL_STATUS_LABELS[status]}.`,
    problem,
    pending > 0 && `${count(pending, 'alert')} waiting.`,
    lastSentAt !== null && `Last sent ${duration(Math.max(Date.now() - lastSentAt, 0))} ago.`,
  ];
  return `${id.padEnd(15)} ${channelName(channel).padEnd(28)} ${facts.filter(Boolean).join(' ')}`;
}
