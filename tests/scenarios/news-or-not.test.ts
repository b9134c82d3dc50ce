// Findings that could pass for one that was told already, and the other way round.
import { expect, test } from 'vitest';
import { allWell, append, checklistOf } from '../support/looks.ts';
import { inTurn, reading, report } from '../support/script.ts';
import { world } from '../support/world.ts';

test('a nudge at the time that the model gave is told, though that was less than a beat away', async () => {
  const nudgeAt = '2027-01-11T09:41Z';
  const day = await world({
    checklist: 'tasks:\n- name: day\n  interval: 30m\n  prompt: Brief me on day.txt, and nudge me shortly before.\n',
    workspace: { 'day.txt': 'Dentist' },
    model: reading('file_read', { path: 'day.txt' }, (text) => {
      if (text.includes('Dentist'))
        return report({ status: 'alert', findings: [{ key: 'dentist', title: 'Dentist' }], holdsUntil: 'change' });
      const isTime = day.clock.wallMs >= Date.parse(nudgeAt);
      const findings = [{ key: 'brief', title: 'Crown at ten' }, ...(isTime ? [{ key: 'nudge', title: 'Time to go to the dentist' }] : [])];
      return report({ status: 'alert', findings, holdsUntil: isTime ? 'change' : nudgeAt });
    }),
  });
  day.write('workspace/day.txt', 'Crown at ten');
  await day.runUntil('11:00');
  expect(day.told()).toEqual(['09:00 Dentist', '09:30 Crown at ten', '09:41 Time to go to the dentist']);
});

test('a line that a model found in a watched file is told once as the file grows, and again when it is written again', async () => {
  const day = await world({
    checklist: 'tasks:\n- name: log\n  interval: 30m\n  watch: file app.log\n  prompt: Tell me of anything fatal.\n',
    workspace: { 'app.log': 'started' },
    model({ read }) {
      const findings = [...new Set(read('watch')!.match(/FATAL: .*/g))].map((title) => ({ key: title, title }));
      return report({ status: findings.length > 0 ? 'alert' : 'ok', findings });
    },
  });
  for (const line of ['FATAL: disk lost', 'all served', 'FATAL: queue full', 'FATAL: disk lost']) {
    day.write('workspace/app.log', `${day.read('workspace/app.log')}\n${line}`);
    await day.runFor('30m');
  }
  await day.runFor('1m');
  expect(day.told()).toEqual(['09:30 FATAL: disk lost', '10:30 FATAL: queue full', '11:00 FATAL: disk lost']);
});

test('another incident under the same key is told, though a model that skipped the read left nothing to compare it with', async () => {
  let skips = false;
  const careful = reading('file_read', { path: 'state.txt' }, (title) => report({ status: 'alert', findings: [{ key: 'state', title }] }));
  const checklist = 'tasks:\n- name: state\n  interval: 30m\n  prompt: Tell me of trouble in state.txt';
  const day = await world({
    checklist,
    workspace: { 'state.txt': 'Disk lost' },
    model: (asked) => (skips ? 'HEARTBEAT_OK' : careful(asked)),
  });
  await day.runUntil('09:01');
  await day.call('inbox.done', { id: day.items()[0].id });
  skips = true;
  day.write('HEARTBEAT.md', `${checklist}, please.`);
  await day.runUntil('09:31');
  skips = false;
  day.write('workspace/state.txt', 'Queue full');
  await day.runUntil('10:01');
  expect(day.notices.map(({ title }) => title)).toEqual(['Disk lost', 'Queue full']);
});

test('a change that was told before its look failed is not told again under another key', async () => {
  const checklist = checklistOf({ name: 'log', watch: 'file a.log', prompt: 'Tell me of anything fatal.' });
  const day = await world({ checklist, workspace: { 'a.log': 'started\n' }, model: () => allWell });
  const saying = (status, key) => report({ status, findings: [{ key, title: 'Disk 72 is fatal' }] });
  append(day, 'a.log', 'FATAL disk 72\n');
  day.model = inTurn(saying('critical', 'first'), () => Promise.reject(new Error('Down')), saying('alert', 'second'));
  await day.runFor('2h');
  expect([day.requests.length > 3, day.items('finding').map(({ title }) => title)]).toEqual([true, ['Disk 72 is fatal']]);
});

test('lines that were told before their look failed are not told again days later, when the model names none by its id', async () => {
  const checklist = checklistOf({ name: 'log', watch: 'log a.log', prompt: 'Tell me of anything fatal.', interval: '6h' });
  const day = await world({ checklist, workspace: { 'a.log': 'started\n' }, model: () => allWell });
  append(day, 'a.log', 'FATAL disk 72\nFATAL disk 73\n');
  const findings = [72, 73].map((disk) => ({ key: 'disk', title: `Disk ${disk} has died` }));
  const citing = ({ text }) => findings.map((finding, index) => ({ ...finding, item: [...text.matchAll(/^\[(\w+)\] FATAL/gm)][index][1] }));
  const down = () => Promise.reject(new Error('Down'));
  day.model = (asked) => ((day.model = down), report({ status: 'critical', findings: citing(asked) }));
  await day.runFor('3d');
  day.model = () => report({ status: 'alert', findings });
  await day.runFor('7h');
  expect(day.items('finding').map(({ title }) => title)).toEqual(['Disk 72 has died', 'Disk 73 has died']);
  expect(day.runs().at(-1).status).not.toBe('failed');
});

test('a task that the model took for a rule is put to it again', async () => {
  const model = inTurn(report({ status: 'none' }), allWell);
  const day = await world({ checklist: checklistOf({ name: 'a', prompt: 'Is all well?' }), model });
  await day.runFor('31m');
  expect(
    day
      .runs()
      .map(({ status }) => status)
      .slice(0, 2),
  ).toEqual(['unable', 'ok']);
});
