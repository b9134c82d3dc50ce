import fc from 'fast-check';
import { expect, test } from 'vitest';
import { combine, editCheck, removeCheck, restoreCheck, writtenCheck } from '../../main/core/checklist/edit/index.ts';
import { parseChecklist } from '../../main/core/checklist/parse.ts';
import { starterChecklist, typedInStarterComment } from '../../main/core/checklist/starter.ts';

const idsOf = (text) => parseChecklist(text).checks.map(({ id }) => id);

test.each([
  ['- name: a\r\n  Every:   1h  # often\r\n  prompt: x', { interval: '2h' }, '- name: a\r\n  Every:   2h  # often\r\n  prompt: x'],
  ['- name: a\n  prompt: "x # y" <!-- why -->\n', { prompt: 'z' }, '- name: a\n  prompt: z <!-- why -->\n'],
  ['- name: a\n  prompt: | # long\n    x\n\n    y\nText', { prompt: 'z' }, '- name: a\n  prompt: z # long\nText'],
  ['\t* name: a\r\n\t  prompt: x', { prompt: 'y\nz' }, '\t* name: a\r\n\t  prompt: |-\r\n\t    y\r\n\t    z'],
  ['- interval: 1h\n  name: a\n  prompt: x\n', { interval: null, name: 'b' }, '- name: b\n  prompt: x\n'],
  ['- name: a\n- prompt: x\n', { urgent: true }, '- name: a\n- prompt: x\n- urgent: true\n'],
  ["name: a\nprompt: 'x'\npriority: low\n", { prompt: 'x', until: null }, "name: a\nprompt: 'x'\npriority: low\n"],
  ['- name: a\n  prompt: x\n', { prompt: null, watch: 'memory', say: 'Hi' }, '- name: a\n  watch: memory\n  say: Hi\n'],
  ['- name: a\n  interval: often\n  prompt: x\n', { interval: '1h' }, '- name: a\n  interval: 1h\n  prompt: x\n'],
  ['-\t{ name: a,  prompt: x } # mine\n', { prompt: 'y, z', for: '5m' }, '-\t{ name: a,  prompt: "y, z", for: 5m } # mine\n'],
  [
    'tasks: [{name: b, prompt: é}, {name: a, cron: 1h, prompt: x}]',
    { interval: null },
    'tasks: [{name: b, prompt: é}, {name: a, prompt: x}]',
  ],
  ['- {name: a, # mine\r\n   for: 1m,\r\n   prompt: x}\r\n', { for: null }, '- {name: a, # mine\r\n   prompt: x}\r\n'],
  ['tasks: [{"name": "a", "prompt": "x"}]', { enabled: false }, 'tasks: [{"name": "a", "prompt": "x", "enabled": false}]'],
])('%j with %j', (text, changes, expected) => expect(editCheck(text, 'a', changes)).toBe(expected));

test.each(['\bx\fy', 'x\t\u0301', 'C:\\\u0301', 'a<!-->b', 'name: x::"x'])('the prompt %j reads back', (prompt) => {
  expect(writtenCheck(editCheck('- name: a\n  prompt: x\n', 'a', { prompt }), 'a').values.prompt).toBe(prompt);
});

const file = `# My day
Be brief.

tasks:
  # The disk
  - name: disk
    watch: disk /
    when: usedPercent > 90
    run: df
  - {name: mail, prompt: &p Any mail?}
  - name: post
    prompt: *p

## Daily
- One

- Two
### Morning (8am)
- Three

## Other things
Watch the queue.
`;

test('a check is given as it is written', () => {
  expect(['disk', 'daily', 'checklist'].map((id) => writtenCheck(file, id).values)).toEqual([
    { name: 'disk', watch: 'disk /', when: 'usedPercent > 90', run: 'df' },
    { prompt: '- One\n\n- Two' },
    { prompt: 'Be brief.\nWatch the queue.' },
  ]);
});

test.each([
  ['disk', { when: '>' }, 'not a condition'],
  ['disk', { watch: null }, 'needs a "watch"'],
  ['disk', { name: 'MAIL' }, 'already has'],
  ['post', { until: 'someday' }, 'not a date'],
  ['mail', { prompt: 'New' }, 'how the rest'],
  ['daily', { interval: '1h' }, 'from its heading'],
  ['daily', { prompt: 'x\n## Hourly\ny' }, 'how the rest'],
  ['daily', { prompt: null }, 'Delete it instead'],
  ['nope', {}, 'no check named'],
])('%s with %j is refused', (id, changes, why) => expect(() => editCheck(file, id, changes)).toThrow(why));

test('a section’s lines are edited where they stand', () => {
  expect(editCheck(file, 'checklist', { prompt: 'Be brief.\nBe kind.\nWatch the door.' })).toBe(
    file.replace('Watch the queue.', 'Be kind.\nWatch the door.'),
  );
  const off = editCheck(editCheck(file, 'daily', { enabled: false }), 'daily', { prompt: '- One\n- More\n\n- Two' });
  expect(off).toBe(file.replace('Daily\n- One\n', 'Daily <!-- enabled: false -->\n- One\n- More\n'));
});

test.each(idsOf(file).flatMap((id) => ['\n', '\r\n'].map((lineEnd) => [id, lineEnd])))(
  '%s is switched off and on again, with %j',
  (id, lineEnd) => {
    const text = file.trimEnd().replaceAll('\n', lineEnd);
    const off = editCheck(text, id, { enabled: false });
    expect(idsOf(off)).toEqual(idsOf(text).filter((other) => other !== id));
    expect(parseChecklist(off).switchedOff).toMatchObject([{ id }]);
    expect(editCheck(off, id, { enabled: true })).toBe(text);
  },
);

test.each(['disk', 'post', 'daily', 'morning-8am', 'checklist'])('%s is removed, and comes back after another edit', (id) => {
  const without = removeCheck(file, id);
  expect(idsOf(without)).toEqual(idsOf(file).filter((other) => other !== id));
  const edit = (text) => editCheck(text, 'mail', { interval: '1h' });
  expect([restoreCheck(without, id, file), restoreCheck(edit(without), id, file)]).toEqual([file, edit(file)]);
});

test('a task in a list goes with its comma, and none comes back twice', () => {
  const text = 'tasks: [{name: a, prompt: x}, {name: b, prompt: y}]\n';
  expect(['a', 'b'].map((id) => removeCheck(text, id))).toEqual(['tasks: [{name: b, prompt: y}]\n', 'tasks: [{name: a, prompt: x}]\n']);
  expect(() => restoreCheck(text, 'a', text)).toThrow('already has');
});

const task = (name, ...more) => `${[`- name: ${name}`, 'interval: 1h', 'prompt: Look', ...more].join('\n  ')}\n`;
const [a, b, off] = [task('a'), task('b'), task('a', 'enabled: false')];

test.each([
  ['a key stays with its task when another is added after it', a, off, a + b, off + b],
  ['or before it', a, off, b + a, b + off],
  ['or when its task is moved', a + b, off + b, b + a, b + off],
  ['or renamed', a, off, task('c'), task('c', 'enabled: false')],
  ['or removed', a + b, off + b, b, off + b],
  ['a task that nobody edited is removed', a + b, off + b, a, off],
  ['two keys of one task', a, a.replace('1h', '2h'), a.replace('Look', 'See'), a.replace('1h', '2h').replace('Look', 'See')],
  ['both values of one key stay', a, a.replace('1h', '2h'), a.replace('1h', '3h'), a.replace('1h', '3h\n  interval: 2h')],
  ['the same task added twice is one', a, off + b, a + b, off + b],
  [
    'a line stays in its section',
    '## Daily\n- a',
    '## Daily\n- a\n- b',
    '## Daily\n- a\n\n## Hourly\n- c',
    '## Daily\n- a\n- b\n\n## Hourly\n- c',
  ],
  ['even a deleted one', 'x\n## Daily\n- a\n', 'x\n## Daily\n- a\n- b\n', 'x\n', 'x\n## Daily\n- b\n'],
  ['both versions of a line stay', 'a\nb\nc', 'a\nmine\nc', 'a\ntheirs', 'a\ntheirs\nmine'],
])('combining: %s', (_story, base, mine, theirs, combined) => expect(combine(base, mine, theirs)).toBe(combined));

test('combining loses no line that either side wrote', () => {
  const line = fc.constantFrom('a', 'b', '', '## Daily', '- name: a', '- name: b', '  prompt: x', '  prompt: y', '  enabled: false');
  const lines = fc.array(line, { minLength: 1, maxLength: 8 });
  const keepsNewLines = fc.property(lines, lines, lines, (base, mine, theirs) => {
    const combined = combine(base.join('\n'), mine.join('\n'), theirs.join('\n')).split('\n');
    expect(combined).toEqual(expect.arrayContaining([...mine, ...theirs].filter((each) => each && !base.includes(each))));
  });
  fc.assert(keepsNewLines, { seed: 7, numRuns: 200 });
});

test.each(['en', 'es', 'ko'])('only what is typed into the starter’s comment is pointed out, in %s', (language) => {
  const starter = starterChecklist(language);
  expect(parseChecklist(starter)).toMatchObject({ checks: [{ id: 'disk' }, { id: 'memory' }], problems: [] });
  expect(typedInStarterComment(starter)).toEqual([]);
  expect(typedInStarterComment(starter.replace('-->', '  - Watch my bike.\n-->'))).toEqual([10]);
  expect(typedInStarterComment('<!--\nMy own remark\n-->')).toEqual([]);
});
