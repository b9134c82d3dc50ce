import { expect, test } from 'vitest';
import YAML from 'yaml';
import { appendChecklist } from '../../main/core/checklist/merge.ts';
import { parseChecklist } from '../../main/core/checklist/parse.ts';
import { appendTask } from '../../main/core/checklist/write.ts';

const tasks = [
  { name: 'mail', interval: '0 9,17 * * *', prompt: `It's "urgent", note: see #general }` },
  { name: 'disk', watch: 'disk /', when: 'usedPercent in (99, 100)', say: '{usedPercent}% full' },
];
const [mail, disk] = tasks.map((task) => YAML.stringify(task, { collectionStyle: 'flow', lineWidth: 0 }).trim());
const idsOf = (text) => parseChecklist(text).checks.map(({ id }) => id);

function meaningOf(text) {
  const { checks, problems } = parseChecklist(text);
  return { checks: checks.map(({ line: _line, ...check }) => check), problems };
}

test.each([
  `tasks:\n  - ${mail}\n  - ${disk} # a remark`,
  `* ${mail}\n\n* ${disk}`,
  `tasks: [${mail}, ${disk}]`,
  `tasks: [\n  ${mail},\n  ${disk},\n]`,
  `tasks:\n${JSON.stringify(tasks, null, 2)}`,
  `tasks: ${JSON.stringify(tasks)}`,
  `tasks: ${YAML.stringify(tasks, { collectionStyle: 'flow', lineWidth: 30, defaultStringType: 'QUOTE_SINGLE' })}`,
  `tasks:\n${YAML.stringify([tasks[0]])}- ${disk}`,
  `tasks:\n- ${mail}\n${YAML.stringify([tasks[1]])}`,
])('flow style means what block style does: %j', (text) => {
  expect(idsOf(text)).toEqual(['mail', 'disk']);
  expect(meaningOf(text)).toEqual(meaningOf(YAML.stringify({ tasks })));
});

test('a value needs no quotes around a comma or a field', () => {
  const text = "- {name: a, watch: memory, say: Used, in all, {usedPercent}%, prompt: If it's high, say why}";
  expect(parseChecklist(text).checks).toMatchObject([{ say: 'Used, in all, {usedPercent}%', text: "If it's high, say why" }]);
});

test.each([
  ['{name: b, prompt: x', 3, '{ that opens it is never closed'],
  ['{name: b, prompt: "x}', 3, 'quote that opens'],
  ['{name: b,\n   intervall: 1h, prompt: x}', 4, 'Did you mean "interval"'],
  ['{name: b}', 3, 'needs a "prompt"'],
])('the broken entry %j is reported with its line, and the others still run', (entry, line, why) => {
  const text = `tasks:\n- {name: first, prompt: x}\n- ${entry}\n- {name: last, prompt: "y"}\n\nBe brief.`;
  expect(idsOf(text)).toEqual(['first', 'last', 'checklist']);
  expect(parseChecklist(text).problems).toEqual([{ line, message: expect.stringContaining(why) }]);
});

test('JSON in prose stays prose', () => {
  const text = 'Post this:\n{"name": "a", "prompt": "b"}';
  expect(parseChecklist(text)).toMatchObject({ rules: text, problems: [] });
});

test('a new task joins a list with bullets, and follows one in brackets', () => {
  const look = { name: 'look', prompt: 'Look' };
  expect(appendTask(`tasks:\n- ${disk}\n`, look)).toBe(`tasks:\n- ${disk}\n- name: look\n  prompt: Look\n`);
  expect(appendTask(`tasks: [\n${disk}\n]\n`, look)).toBe(`tasks: [\n${disk}\n]\n\ntasks:\n  - name: look\n    prompt: Look\n`);
});

test('an added checklist has just its clashing names changed', () => {
  const text = 'tasks: [{name: ab, prompt: Read ab}, {name: a, prompt: Read a}]\n';
  expect(parseChecklist(appendChecklist(text, text, 'More', '-2')).checks.slice(2)).toMatchObject([
    { id: 'ab-2', text: 'Read ab' },
    { id: 'a-2', text: 'Read a' },
  ]);
});
