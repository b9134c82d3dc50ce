// What small models were seen to do in `npm run eval`.
import { expect, test } from 'vitest';
import { readReply } from '../../main/core/verdict/reply.ts';
import { readsMissTheTopic } from '../../main/core/verdict/topics.ts';
import { call, inTurn, ok, reading, report } from '../support/script.ts';
import { world } from '../support/world.ts';

const orders = { checklist: 'Read orders.txt and tell me about anything overdue.', workspace: { 'orders.txt': 'Order 7: delivered' } };
const readOrders = call('file_read', { path: 'orders.txt' });
const okWith = (title) => report({ ...ok('checklist'), findings: [{ key: 'orders', title }] });

test.each(['<tool_response>Order 7: delivered</tool_response>', '<check id="checklist">Read orders.txt</check>'])(
  'the echo %j is no alert',
  async (echo) => {
    const day = await world({ ...orders, model: inTurn(readOrders, echo) });
    expect(day.runs()).toMatchObject([{ status: 'failed' }]);
    expect(day.told()).toEqual([]);
  },
);

test.each([
  'checks:\n- id: checklist\n  status: ok\n  reason: Nothing is overdue',
  '- Check ID: checklist\n- Reason: Orders\n- Status: ok',
  '**Check ID:** checklist\n**Status:** ok',
  'check "checklist" status: ok',
])('the report %j, written as text, is asked for again and never shown', async (written) => {
  const mended = await world({ ...orders, model: inTurn(readOrders, written, report(ok('checklist'))) });
  expect([mended.runs()[0].status, mended.told()]).toEqual(['ok', []]);

  const stubborn = await world({ ...orders, model: inTurn(readOrders, written) });
  expect([stubborn.runs()[0].status, stubborn.told(), stubborn.requests.length]).toEqual(['failed', [], 3]);
});

test.each(['HEARTBEAT_OK', 'Sorry, I cannot call tools.'])('%j is no verdict after a read that was written as text', async (words) => {
  const day = await world({ ...orders, model: inTurn('[file_read(path="orders.txt")]', words) });
  expect([day.runs()[0].status, day.told()]).toEqual(['failed', []]);
});

test("an alert that quotes an order's id and status is told", async () => {
  const day = await world({ ...orders, model: inTurn(readOrders, 'Order 8 is overdue\nid: 8\nstatus: alert') });
  expect(day.told()).toEqual(['09:00 Order 8 is overdue']);
});

test('an apology for a refused report is no alert', async () => {
  const model = inTurn(readOrders, okWith('Nothing is overdue'), 'Apologies for the oversight.', report(ok('checklist')));
  const day = await world({ ...orders, model });
  expect([day.runs()[0].status, day.told()]).toEqual(['ok', []]);
});

test('words that follow a refused report twice are an alert', async () => {
  const day = await world({ ...orders, model: inTurn(readOrders, report({ id: 'checklist', status: 'late' }), 'Order 8 is overdue') });
  expect(day.told()).toEqual(['09:00 Order 8 is overdue']);
});

test('a request ends by asking for the report, under the ids of its checks', async () => {
  const day = await world({ ...orders, model: inTurn(readOrders, report(ok('checklist'))) });
  expect(day.requests[0].messages[1].text).toMatch(/calling the report tool.* ids: "checklist"$/);
});

test('an ok with a finding is asked about once, and may be withdrawn', async () => {
  const day = await world({ ...orders, model: inTurn(readOrders, okWith('Nothing is overdue'), report(ok('checklist'))) });
  expect(day.runs()).toMatchObject([{ status: 'ok' }]);
  expect(day.told()).toEqual([]);
});

test('a finding that comes with an ok twice is an alert', async () => {
  const day = await world({ ...orders, model: inTurn(readOrders, okWith('Order 8 is overdue')) });
  expect(day.told()).toEqual(['09:00 Order 8 is overdue']);
});

test.each([
  ['title', 'body'],
  ['Title1', 'Body1'],
])('a finding of the field names %j and %j is no alert, and no all-clear', async (title, body) => {
  const blankForm = report({ id: 'checklist', status: 'alert', findings: [{ key: 'key', title, body }] });
  const day = await world({ ...orders, model: inTurn(readOrders, blankForm) });
  expect(day.runs()).toMatchObject([{ status: 'failed' }]);
  expect(day.told()).toEqual([]);
});

test('a model that reads in circles is told to report', async () => {
  const day = await world({
    ...orders,
    model: ({ results }) => (results.at(-1)?.endsWith('call report now.') ? report(ok('checklist')) : readOrders),
  });
  expect(day.requests).toHaveLength(3);
  expect(day.runs()).toMatchObject([{ status: 'ok' }]);
});

test('an ok that rests on reading the wrong thing is no all-clear', async () => {
  const day = await world({ ...orders, model: inTurn(call('system_status', { only: 'memory' }), report(ok('checklist'))) });
  expect(day.runs()[0].checks).toMatchObject([{ status: 'ok', basis: 'unread' }]);
  expect((await day.status()).health).toBe('unverified');
});

test.each([
  ['Tell me about meetings in the next 2 hours.', ['mail_list'], true],
  ['긴급한 메일이 오면 알려 줘.', ['calendar_events', 'system_status'], true],
  ['Avísame si https://example.com/precio baja.', ['mail_list'], true],
  ['Tell me if anyone mentioned me in Slack.', ['mail_list'], true],
  ['슬랙에서 누가 나를 부르면 알려 줘.', ['calendar_events'], true],
  ['Tell me if anyone mentioned me in Slack.', ['slack_search'], false],
  ['Tell me if an invoice from Slack arrives.', ['mail_list'], false],
  ['Tell me about mail that says I was mentioned on GitHub.', ['mail_list'], false],
  ['Check my calendar and my email.', ['mail_list'], false],
  ['Tell me when Ana confirms the meeting.', ['mail_list'], false],
  ['Tell me about urgent mail.', ['gmail_search_threads'], false],
])('for %j, reading %j misses the topic: %s', (text, tools, misses) => {
  expect(readsMissTheTopic(text, tools)).toBe(misses);
});

test('chatter in ever new words notifies four times a day, yet changed data still gets through', async () => {
  let looks = 0;
  const day = await world({ ...orders, model: reading('file_read', { path: 'orders.txt' }, (text) => `Look ${++looks} saw ${text}`) });
  await day.runUntil('15:10');
  expect(day.notices.map(({ at }) => at)).toEqual(['09:00', '09:30', '10:00', '10:30']);
  expect(day.items('finding').at(-1)).toMatchObject({ state: 'open', title: expect.stringContaining('Look 13') });

  day.write('workspace/orders.txt', 'Order 8: overdue');
  await day.runUntil('15:40');
  expect(day.told().slice(4)).toEqual(['15:30 Look 14 saw Order 8: overdue']);
});

test('chatter that reads nothing is bounded too, but not at a time that the check names', async () => {
  let looks = 0;
  const day = await world({ checklist: 'At 3pm, ask who picks up the kids.', model: () => `Remark ${++looks}` });
  await day.runUntil('18:00');
  expect(day.notices.map(({ at }) => at)).toEqual(['09:00', '09:30', '10:00', '10:30', '15:00']);
});

const raising = (finding) => {
  let looks = 0;
  return reading('file_read', { path: 'orders.txt' }, (text) =>
    report({ id: 'checklist', status: 'alert', findings: [{ key: `key-${++looks}`, title: `Remark ${looks}`, ...finding?.(text) }] }),
  );
};
const summary = 'More from “checklist” is in the inbox';

test('chatter under ever new keys notifies four times, and then in summaries three hours apart', async () => {
  const day = await world({ ...orders, model: raising() });
  await day.runUntil('17:10');
  expect(day.told()).toEqual([
    ...['09:00 Remark 1', '09:30 Remark 2', '10:00 Remark 3', '10:30 Remark 4'],
    ...['11:00', '14:00', '17:00'].map((at) => `${at} ${summary}`),
  ]);
  const named = day
    .items('finding')
    .filter(({ title }) => title === summary)
    .flatMap(({ body }) => body.split('\n'));
  expect(named.toSorted()).toEqual(Array.from({ length: 13 }, (_, index) => `- Remark ${index + 5}`).toSorted());

  day.write('workspace/orders.txt', 'Order 8: overdue');
  await day.runUntil('17:40');
  expect(day.told().at(-1)).toBe('17:30 Remark 18');
});

test('calling everything urgent only doubles the limit', async () => {
  const day = await world({ ...orders, model: raising(() => ({ urgent: true })) });
  await day.runUntil('15:10');
  expect(day.told().slice(7)).toEqual(['12:30 Remark 8', `13:00 ${summary}`]);
});

test('chatter about data that always changes is bounded too', async () => {
  const day = await world({ ...orders, model: raising() });
  for (let look = 1; look <= 26; look++) {
    day.write('workspace/orders.txt', `Order ${look}`);
    await day.runUntil(`${9 + Math.floor(look / 2)}:${look % 2 ? 30 : '00'}`.padStart(5, '0'));
  }
  expect(day.told().slice(24)).toEqual(['21:00 Remark 25', `21:30 ${summary}`]);
});

test.each([
  ['under keys', (title) => report({ id: 'checklist', status: 'alert', findings: [{ key: title, title }] })],
  ['in plain text', (title) => title],
])('each of six meetings on an unchanged agenda is told %s', async (_, tell) => {
  const times = ['09:15', '09:45', '10:15', '10:45', '11:15', '11:45'];
  const next = times.values();
  const day = await world({
    checklist: 'Read agenda.txt and tell me of the next meeting.',
    workspace: { 'agenda.txt': times.join(' meeting\n') },
    model: reading('file_read', { path: 'agenda.txt' }, () => tell(`Meeting at ${next.next().value}`)),
  });
  await day.runUntil('11:40');
  expect(day.notices.map(({ title }) => title)).toEqual(times.map((at) => `Meeting at ${at}`));
});

test('a summary waits for the active hours', async () => {
  const day = await world({ ...orders, activeHours: '09:00-12:00', model: raising() });
  await day.runUntil('23:00');
  expect(day.told().at(-1)).toBe(`11:00 ${summary}`);
  expect(day.items('finding').filter(({ state }) => state === 'snoozed')).toMatchObject([{ body: '- Remark 6' }]);
});

test.each(['{"checks": [{"id": "db", "status": "ok"}]}', 'checks:\n- id: db\n  status: ok'])("a job's result may read %j", (text) => {
  expect(readReply(text, false, ['file_read'])).toEqual({ kind: 'text', text });
});
