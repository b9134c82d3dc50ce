// The limit on a check that chatters must hold back no real alert, and its summary must heed the user.
import { expect, test } from 'vitest';
import { ok, reading, report } from '../support/script.ts';
import { world } from '../support/world.ts';

const checklist = 'Read orders.txt and tell me about anything overdue.';
const summary = 'More from “checklist” is in the inbox';
const remark = (number, more = {}) => ({ key: `key-${number}`, title: `Remark ${number}`, ...more });
const remarks = (from, count) => Array.from({ length: count }, (_, index) => remark(from + index));
const alerting = (findings, id = 'checklist') => report({ id, status: 'alert', findings });

/** By default it is told from 09:00 to 10:30, has a summary at 11:00, and from 11:30 a summary that waits for 14:00. */
function chattering(options = {}, answer = (look) => alerting([remark(look)])) {
  let looks = 0;
  const model = reading('file_read', { path: 'orders.txt' }, () => answer(++looks));
  return world({ checklist, workspace: { 'orders.txt': 'Order 7: delivered' }, model, ...options });
}
const summaries = (day) => day.items('finding').filter(({ title }) => title === summary);

test('a held finding that comes back does not slip past the limit', async () => {
  const day = await chattering({}, (look) => alerting(look > 2 && look % 4 !== 1 && look % 4 !== 2 ? [remark(look - 2)] : [remark(look)]));
  await day.runUntil('15:40');
  expect(day.told().slice(4)).toEqual([`13:00 ${summary}`]);
});

test('a summary waits for the end of a pause', async () => {
  const day = await chattering();
  await day.runUntil('11:40');
  await day.call('pause', { until: 'resumed' });
  await day.runUntil('14:55');
  expect(day.told().at(-1)).toBe(`11:00 ${summary}`);
  await day.call('resume', {});
  await day.runUntil('15:10');
  expect(day.told().slice(5)).toEqual([`15:00 ${summary}`]);
  expect(day.notices.at(-1).body).toContain('Remark 6');
});

test('a summary that was slept through waits for the active hours', async () => {
  const day = await chattering({ activeHours: '09:00-18:00' });
  await day.runUntil('11:40');
  await day.sleepUntil('08:00');
  await day.runUntil('08:50');
  expect(day.told().at(-1)).toBe(`11:00 ${summary}`);
  await day.runUntil('09:10');
  expect(summaries(day)[1]).toMatchObject({ state: 'open', notifiedAtMs: day.instant('2027-01-12 09:00') });
});

test('a snoozed summary does not put off what is found after it', async () => {
  const day = await chattering();
  await day.runUntil('11:10');
  await day.call('inbox.snooze', { id: summaries(day)[0].id, for: '24h' });
  await day.runUntil('14:10');
  expect(day.told().at(-1)).toBe(`14:00 ${summary}`);
});

test('Done on a summary that waits does not bring the next one sooner', async () => {
  const day = await chattering();
  await day.runUntil('11:40');
  await day.call('inbox.done', { id: summaries(day)[1].id });
  await day.runUntil('14:40');
  expect(day.told().slice(5)).toEqual([`14:30 ${summary}`]);
});

test('what is found for a new target does not join a summary for the old one', async () => {
  const day = await chattering({ settings: { heartbeat: { target: 'family' } } });
  await day.runUntil('11:40');
  day.setSettings({ heartbeat: { target: 'last' } });
  await day.runUntil('12:10');
  expect(summaries(day).slice(1)).toMatchObject([
    { target: 'family', body: '- Remark 6' },
    { target: 'last', body: '- Remark 7' },
  ]);
});

test('an urgent finding is not crowded out of its summary', async () => {
  const findings = { 10: [{ key: 'fire', title: 'The shop is on fire', urgent: true }], 11: remarks(200, 10) };
  const day = await chattering({}, (look) => alerting(findings[look] ?? [remark(look, { urgent: look <= 8 })]));
  await day.runUntil('16:10');
  expect(day.notices.at(-1)).toMatchObject({ at: '16:00', urgent: true, body: expect.stringMatching(/^.*The shop is on fire/) });
});

test("a daily check's questions are each asked every day", async () => {
  const day = await world({
    checklist: 'tasks:\n  - name: habits\n    interval: 24h\n    prompt: Ask me about each of my five habits\n',
    model: () => alerting(remarks(1, 5), 'habits'),
  });
  day.clock.longestWaitMs = 3_600_000;
  await day.runFor('25h');
  expect(day.notices.map(({ body }) => body.match(/Remark/g).length)).toEqual([5, 5]);
});

test('a look has cause after the check was edited', async () => {
  const day = await chattering();
  await day.runUntil('11:40');
  day.write('HEARTBEAT.md', `${checklist} Tell me of deliveries too.`);
  await day.runUntil('12:10');
  expect(day.told().at(-1)).toBe('12:00 Remark 7');
});

test('a change is still a cause when the look that first read it came to no verdict', async () => {
  const day = await chattering({}, (look) => (look === 7 ? report({ id: 'checklist', status: 'unable' }) : alerting([remark(look)])));
  await day.runUntil('11:40');
  day.write('workspace/orders.txt', 'Order 8: overdue');
  await day.runUntil('12:20');
  expect(day.told().at(-1)).toBe('12:05 Remark 8');
});

test('what was told under a clock that ran ahead does not use up the limit', async () => {
  const day = await chattering({ at: '2028-01-11 09:00' });
  await day.runUntil('10:40');
  await day.restart({ at: '2027-01-11 09:00' });
  await day.runUntil('09:40');
  expect(day.told().at(-1)).toMatch(/^09:\d\d Remark/);
  expect(summaries(day)).toEqual([]);
});

test('a model that is unable at every other look raises one problem, and another once it stays so', async () => {
  const unable = report({ id: 'checklist', status: 'unable', reason: 'No tool for it' });
  const day = await chattering({}, (look) => (look % 2 || look > 8 ? unable : report(ok('checklist'))));
  await day.runUntil('15:10');
  expect(day.told()).toEqual(['09:00', '14:00'].map((at) => `${at} Could not check “checklist”`));
});

test('real news does not use up the limit of looks that have no cause', async () => {
  const findings = { 2: remarks(1, 9), 4: [{ key: 'leave', title: 'Leave now' }] };
  const day = await chattering({}, (look) => (findings[look] ? alerting(findings[look]) : report(ok('checklist'))));
  day.write('workspace/orders.txt', 'Nine orders are overdue');
  await day.runUntil('10:40');
  expect(day.told()).toEqual(['09:30 9 things need you', '10:30 Leave now']);
});
