import fc from 'fast-check';
import { Webhook } from 'standardwebhooks';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { parseAddress } from '../../server/alerts/address.ts';
import { asEntity, composeMessage, fit } from '../../server/alerts/message.ts';
import { send } from '../../server/alerts/send.ts';
import { parseRetryAfter } from '../../server/alerts/senders/post.ts';
import { type Receiver, startReceiver } from '../support/receiver.ts';
import { HOSTILE, sampleIncident } from './samples.ts';

const SECRET = `whsec_${Buffer.alloc(32, 7).toString('base64')}`;
let receiver: Receiver;
beforeEach(async () => {
  receiver = await startReceiver();
});
afterEach(() => receiver.close());

function sendTo(kind, words = HOSTILE, url = `${receiver.url}/secret-topic`) {
  const incident = sampleIncident({ title: words, cause: words });
  return send({ kind, url, secret: SECRET }, [{ id: 'msg_1', type: 'opened', incident }], 'http://127.0.0.1:1');
}

test('Slack gets plain text, with its three control characters as entities', async () => {
  await sendTo('slack');
  const [{ body, raw }] = receiver.requests;
  const escaped = `&lt;!channel&gt; @everyone &lt;@123&gt; "q" 'r' $(x) \\n *b* &amp;amp; &lt;b&gt;x&lt;/b&gt;`;
  expect(body).toMatchObject({ text: `🚨 ${escaped}`, mrkdwn: false });
  expect(body.blocks[1].text).toEqual({ type: 'plain_text', text: `${escaped}\nPut it back.`, emoji: false });
  expect(raw).not.toMatch(/[<>]|"type":"mrkdwn"/);
});

test('Discord gets no live mention and no Markdown, and is asked to confirm', async () => {
  await sendTo('discord', HOSTILE, `${receiver.url}/hook?thread_id=5`);
  const [{ body, path }] = receiver.requests;
  expect(path).toBe('/hook?thread_id=5&wait=true');
  expect(body.allowed_mentions).toEqual({ parse: [] });
  expect(body.content.split('\n')[1]).toBe(
    String.raw`\<!channel\> @everyone \<@123\> "q" 'r' $(x) \\n \*b\* &amp; \<b\>x\</b\>`,
  );
});

test("ntfy gets JSON at the server's root, and the login as a header", async () => {
  await sendTo('ntfy', HOSTILE, `${receiver.url.replace('//', '//:tk_a%40b@')}/base/secret-topic`);
  const [{ body, path, headers }] = receiver.requests;
  expect(path).toBe('/base/');
  expect(headers.authorization).toBe(`Basic ${btoa(':tk_a@b')}`);
  expect(body).toMatchObject({ topic: 'secret-topic', title: HOSTILE, priority: 4 });
  expect(body.markdown).toBeUndefined();
});

test('a webhook can be verified with a Standard Webhooks library', async () => {
  await sendTo('webhook');
  const [{ raw, headers }] = receiver.requests;
  expect(new Webhook(SECRET).verify(raw, headers)).toEqual({
    type: 'incident.opened',
    timestamp: '1970-01-01T00:00:00.000Z',
    data: sampleIncident({ title: HOSTILE, cause: HOSTILE }),
  });
});

test("long text stays within each service's limits", async () => {
  for (const kind of ['slack', 'discord', 'ntfy']) await sendTo(kind, '<😀*'.repeat(3000));
  const [slack, discord, ntfy] = receiver.taken();
  expect(slack.blocks[1].text.text.length).toBeLessThanOrEqual(3000);
  expect(discord.content.length).toBeLessThanOrEqual(2000);
  expect(Buffer.byteLength(ntfy.message)).toBeLessThanOrEqual(4096);
});

test('text is never cut inside a character or an escape', () => {
  const text = fc.string({ unit: fc.constantFrom('a', '<', '&', '😀', 'é'), maxLength: 30 });
  const holds = (original: string, limit: number) => {
    const fitted = fit(original, limit, asEntity);
    expect(fitted.length).toBeLessThanOrEqual(limit);
    expect(fitted).toMatch(/^(a|&lt;|&amp;|😀|é)*…?$/u);
  };
  fc.assert(fc.property(text, fc.integer({ min: 1, max: 60 }), holds), { seed: 6 });
});

test.each([
  ['slack', 429, 'retry'],
  ['slack', 500, 'retry'],
  ['slack', 400, 'refused'],
  ['slack', 410, 'gone'],
  ['discord', 404, 'gone'],
  ['ntfy', 403, 'refused'],
  ['webhook', 302, 'retry'],
  ['webhook', 404, 'retry'],
  ['webhook', 410, 'gone'],
])('%s answering %i means %s', async (kind, status, verdict) => {
  receiver.answer = { status, headers: { location: `${receiver.url}/elsewhere` } };
  expect(await sendTo(kind)).toMatchObject({ verdict });
  expect(receiver.requests).toHaveLength(1);
});

test('a receiver that is down is retried, and the problem does not give away its address', async () => {
  receiver.close();
  expect(await sendTo('slack')).toEqual({ verdict: 'retry', problem: 'It could not be reached (ECONNREFUSED).' });
});

test.each([
  ['2', 2000],
  ['0.25', 250],
  ['Thu, 01 Jan 1970 00:01:00 GMT', 60_000],
  ['99999999', 6 * 3_600_000],
  ['soon', undefined],
  [undefined, undefined],
])('Retry-After: %s', (header, ms) => expect(parseRetryAfter(header, 0)).toBe(ms));

test('an all-clear states the duration, and a removal is not called one', () => {
  const ended = (ending) => {
    const incident = sampleIncident({ open: false, resolvedAt: 12 * 60_000, ending });
    return composeMessage([{ id: '1', type: 'resolved', incident }], null, 0).title;
  };
  expect(ended('recovered')).toBe('All clear after 12 min.');
  expect(ended('removed')).toBe('Closed after 12 min: a guard was removed, not repaired.');
});

test('much news becomes one short summary', () => {
  const news = Array.from({ length: 40 }, (_, id) => ({ type: 'opened', incident: sampleIncident({ id: `${id}` }) }));
  const { title, lines } = composeMessage(news, null, 0);
  expect(title).toBe('Claude Code guards: 40 problems need your attention.');
  expect(lines.slice(6)).toEqual(['…and 34 more.']);
});

test('an address may be pasted with a byte-order mark, a line end or capitals', () => {
  expect(parseAddress('ntfy', '\ufeffHTTPS://Ntfy.sh/Topic\r\n')).toBe('https://ntfy.sh/Topic');
});

test.each([
  ['slack', 'hooks.slack.com/services/x', 'start with https://'],
  ['webhook', 'file:///etc/passwd', 'start with https://'],
  ['webhook', 'http://example.com/x', 'only for this machine'],
  ['webhook', 'http://127.0.0.1.example.com/x', 'only for this machine'],
  ['webhook', 'https://a.example/\nhttps://b.example/', 'Give one address'],
  ['ntfy', 'https://ntfy.sh/', 'topic'],
])('%s at %j is refused', (kind, address, why) => expect(() => parseAddress(kind, address)).toThrow(why));
