import { Failure } from '../failure.ts';
import type { Check, Checklist } from './check.ts';
import { frontMatterLength, lineBreak } from './lines.ts';
import { parseChecklist } from './parse.ts';

function withoutClashes(lines: string[], takenIds: Set<string>, suffix: string): string[] {
  const renamed = [...lines];
  for (const { id, line } of parseChecklist(lines.join('\n')).checks.filter(
    (check) => check.origin === 'task' && takenIds.has(check.id.toLowerCase()),
  )) {
    const naming = new RegExp(`\\bname\\W{0,3}[:：]\\W*?${RegExp.escape(id)}(?=["'”’\`]?\\s*(?:[,}#]|<!--|$))`, 'i');
    const index = renamed.findIndex((text, at) => at >= line - 1 && naming.test(text));
    if (index >= 0) renamed[index] = renamed[index]?.replace(naming, (named) => named + suffix) ?? '';
  }
  return renamed;
}

/** Every line of the check is still checked, on the same schedule. Plain text from both sides becomes one check. */
function keeps(merged: Checklist, check: Check): boolean {
  const scheduleOf = ({ schedule }: Check): string => JSON.stringify(schedule);
  const candidates = merged.checks.filter((each) => each.origin === check.origin && (each.origin === 'heading' || each.id === check.id));
  return candidates.some((each) => {
    const lines = new Set(each.text.split('\n').map((line) => line.trim()));
    return scheduleOf(each) === scheduleOf(check) && check.text.split('\n').every((line) => line.trim() === '' || lines.has(line.trim()));
  });
}

/** Adds another checklist under a heading of its own. A task whose name is taken gets `suffix`. Every byte that was there stays. */
export function appendChecklist(text: string, other: string, heading: string, suffix: string): string {
  const before = parseChecklist(text);
  const otherLines = other.trimEnd().split(lineBreak);
  const lines = withoutClashes(
    otherLines.slice(frontMatterLength(otherLines)),
    new Set(before.checks.map(({ id }) => id.toLowerCase())),
    suffix,
  );
  const added = parseChecklist(lines.join('\n'));
  const result =
    text.trim() === '' ? `${lines.join('\n')}\n` : text + ['', `# ${heading}`, '', ...lines, ''].join(lineBreak.exec(text)?.[0] ?? '\n');
  const merged = parseChecklist(result);
  if (
    merged.problems.length <= before.problems.length + added.problems.length &&
    [...before.checks, ...added.checks].every((check) => keeps(merged, check))
  ) {
    return result;
  }
  throw new Failure('It cannot be added without changing how HEARTBEAT.md is read. Copy what you need from it.');
}
