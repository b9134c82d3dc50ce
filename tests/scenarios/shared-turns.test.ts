// Ways in which saving, sharing a turn or backing off could cost an alert.
import { expect, test } from 'vitest';
import { Failure } from '../../main/core/failure.ts';
import { Outside } from '../simulation/outside.ts';
import { readChecks, type Wish, wishes } from '../simulation/reader.ts';
import { alert, ok, reading, report } from '../support/script.ts';
import { world } from '../support/world.ts';

const tasks = (wanted: Record<string, Wish[]>) =>
  `tasks:\n${Object.entries(wanted)
    .map(([name, list]) => `- name: ${name}\n  prompt: ${list.map((wish) => wishes[wish]).join(' ')}\n`)
    .join('')}`;

async function watching(wanted: Record<string, Wish[]>) {
  const outside = new Outside();
  const day = await world({
    checklist: tasks(wanted),
    tools: outside.tools(),
    model: (asked) => (outside.down.has('provider') ? Promise.reject(new Failure('HTTP 503')) : readChecks(asked, { gate: true })),
  });
  day.clock.longestWaitMs = 300_000;
  const mail = (urgent: boolean) => outside.mails.push({ urgent, atMs: day.clock.wallMs });
  const meeting = (at: string) => outside.meetings.push({ id: 0, atMs: day.instant(at) });
  return {
    day,
    outside,
    mail,
    meeting,
    titles: () => day.items('finding').map(({ title, createdAtMs }) => `${day.local(createdAtMs)} ${title}`),
  };
}

test("a new check reads the news from its own cursor, not from another check's", async () => {
  const { day, mail, titles } = await watching({ a: ['mail'] });
  mail(true);
  await day.runUntil('09:59:50');
  mail(false);
  day.write('HEARTBEAT.md', tasks({ a: ['mail'], b: ['mail'] }));
  await day.runUntil('10:10');
  expect(titles()).toEqual(['09:30 a mail 0', '10:00 b mail 0']);
});

test('a verdict that used a read made for another check ends when that read changes', async () => {
  const { day, outside, meeting, titles } = await watching({ a: ['server', 'meetings'], b: ['demo'] });
  meeting('11:20');
  await day.runUntil('09:40');
  outside.serverChanges++;
  await day.runUntil('10:10');
  expect(titles()).toContain('10:00 b demo 0');
});

test("no ok rests on another check's failed read", async () => {
  const { day, outside, meeting } = await watching({ a: ['server'], b: ['demo'] });
  meeting('11:20');
  outside.down.add('server');
  await day.runUntil('09:30');
  expect(day.runs().at(-1)?.checks).toMatchObject([{ status: 'unable' }, { status: 'unable' }]);
});

test('a condition that was first seen beside new mail is told when it comes again', async () => {
  const { day, outside, mail, titles } = await watching({ a: ['mail', 'server'] });
  mail(false);
  for (const until of ['09:40', '11:10', '11:40']) {
    outside.serverChanges++;
    await day.runUntil(until);
  }
  expect(titles()).toEqual(['09:30 a incident 1', '11:30 a incident 2']);
});

test('a condition that is back at once, beside new mail, stays open while its verdict is replayed', async () => {
  const { day, outside, mail } = await watching({ a: ['mail', 'server'] });
  for (const until of ['09:40', '10:10']) {
    outside.serverChanges++;
    await day.runUntil(until);
  }
  expect(day.items()).toMatchObject([{ title: 'a incident 1', state: 'resolved' }]);
  outside.serverChanges++;
  mail(false);
  await day.runUntil('11:40');
  expect(day.runs().at(-1)?.checks).toMatchObject([{ status: 'alert', basis: 'replay' }]);
  expect(day.items()).toMatchObject([{ title: 'a incident 2', state: 'open' }]);
});

test('a mail with a deadline is not undone by the next read being empty', async () => {
  const { day, mail } = await watching({ a: ['mail'] });
  day.model = reading('mail_new', {}, (text) =>
    report(text.includes('urgent') ? alert('a', 'm', 'Answer by five', { until: '2027-01-11T17:00' }) : ok('a')),
  );
  mail(true);
  await day.runUntil('10:40');
  expect(day.items()).toMatchObject([{ title: 'Answer by five', state: 'open' }]);
});

test('a check that is removed in mid-run leaves no problem behind', async () => {
  const { day } = await watching({ a: ['server'] });
  day.model = ({ signal }) =>
    day.clock.sleep(60_000, signal).then(() => Promise.reject(new Failure('The key was refused.', { needsUser: true })));
  await day.runUntil('13:00:10');
  day.write('HEARTBEAT.md', '');
  await day.call('resume', {});
  await day.runUntil('13:10');
  expect(day.items('problem').filter(({ state }) => state === 'open')).toEqual([]);
  expect(day.runs().at(-1)?.status).toBe('failed');
});

test('an early look that fails does not put off the regular beat', async () => {
  const { day, outside, meeting } = await watching({ a: ['meetings'] });
  meeting('10:01');
  await day.runUntil('09:35');
  outside.down.add('provider');
  await day.runUntil('09:59');
  outside.down.clear();
  await day.runUntil('10:00');
  expect(day.beats().slice(2)).toEqual(['09:36', '09:37', '09:42', '09:47', '09:52', '09:57', '10:00']);
  expect(day.told()).toEqual(['09:30 a brief 0', '10:00 a nudge 0']);
});

test('checks that began to fail at different times retry together, and a backoff does not move the beats', async () => {
  const { day, outside, mail, meeting } = await watching({ a: ['mail'], b: ['meetings'] });
  await day.sleepUntil('10:07');
  outside.down.add('provider');
  mail(false);
  meeting('13:05');
  await day.runUntil('12:50');
  outside.down.clear();
  await day.runUntil('13:10');
  expect(
    day
      .runs()
      .slice(-4)
      .map(({ startedAtMs, title }) => `${day.local(startedAtMs)} ${title}`),
  ).toEqual(['11:30 b', '12:00 a, b', '13:00 a, b', '13:07 a, b']);
});
