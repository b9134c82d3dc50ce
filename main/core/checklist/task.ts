import type { FileProblem } from '../../contract/checklist.ts';
import { Failure } from '../failure.ts';
import { shorten } from '../text.ts';
import { parseInterval } from './cadence.ts';
import { type Check, EVENT_CHECK_ID, TEXT_CHECK_ID } from './check.ts';
import { compileWhen } from './condition.ts';
import type { Entry, EntryField } from './entries.ts';
import { type EntryKey, entryKeys } from './entry-keys.ts';
import { parseWatch } from './watch.ts';

const MAX_NAME_CHARS = 200;

/** Away from a `tasks:` line, "Name: Alex" is prose. It takes two of our keys, one of them telling, to make an entry. */
export function looksLikeTask({ fields }: Entry): boolean {
  const keys = new Set(fields.map(({ key, meant }) => key ?? meant));
  const hasWork = keys.has('prompt') || keys.has('watch');
  return keys.has('name') ? hasWork || fields.some(({ written }) => written.toLowerCase() === 'interval') : hasWork && keys.has('interval');
}

/** Null when the entry is switched off, or is broken and so does not run on a guess. `takenNames` gains its name. */
export function taskOf({ fields, start, braces }: Entry, takenNames: Set<string>, problems: FileProblem[]): Check | null {
  const byKey = new Map<EntryKey, EntryField>();
  const name = fields.find(({ key }) => key === 'name')?.value ?? '';
  const problemsBefore = problems.length;
  const report = (line: number, message: string): void =>
    void problems.push({ line, message: `${name ? `Task "${shorten(name, 60)}"` : 'A task'}: ${message}` });
  const read = <Value>(key: EntryKey, parse: (text: string) => Value): Value | undefined => {
    const field = byKey.get(key);
    try {
      return field && parse(field.value);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      return void report(field?.line ?? start + 1, error.message);
    }
  };

  for (const field of fields) {
    if (field.meant) report(field.line, `"${field.written}" is not a key. Did you mean "${field.meant}"?`);
    else if (field.unclosedQuote) report(field.line, `the quote that opens "${field.written}" is never closed.`);
    else if (field.key && byKey.has(field.key)) report(field.line, `"${field.key}" is given twice. Does the next task lack its "name"?`);
    else if (field.key && field.value === '') report(field.line, `"${field.written}" is empty.`);
    else if (field.key) byKey.set(field.key, field);
  }
  if (read('enabled', parseSwitch) === false) {
    problems.length = problemsBefore;
    return null;
  }
  if (braces === 'unclosed') report(start + 1, 'the { that opens it is never closed.');
  const schedule = read('interval', parseInterval) ?? { kind: 'beat' };
  const watch = read('watch', (written) => ({ ...parseWatch(written), written }));
  read('when', compileWhen);
  const [prompt, when, say, target] = (['prompt', 'when', 'say', 'target'] as const).map((key) => byKey.get(key)?.value);
  // Keys of other tools, such as `priority`, are the model's to read. With no model they would be dropped unseen.
  const foreign = fields.filter(({ key, meant }) => !key && !meant);
  if (problems.length === problemsBefore) {
    const fault = faultOfName(name, takenNames) ?? faultOfKeys(byKey);
    if (fault) report(start + 1, fault);
  }
  const isBroken = problems.length > problemsBefore;
  if (!prompt) for (const { line, written } of foreign) report(line, `"${written}" is not a key. The keys are ${entryKeys.join(', ')}.`);
  if (isBroken) return null;

  takenNames.add(name.toLowerCase());
  const text = prompt ? [prompt, ...foreign.map(({ written, value }) => `${written}: ${value}`)].join('\n') : '';
  return {
    id: name,
    origin: 'task',
    line: start + 1,
    text,
    schedule,
    ...(target && { target }),
    ...(watch && { watch }),
    ...(when && { when }),
    ...(say && { say }),
  };
}

function parseSwitch(text: string): boolean {
  if (!/^(true|yes|on|false|no|off)$/i.test(text)) throw new Failure('"enabled" must be true or false.');
  return /^(true|yes|on)$/i.test(text);
}

function faultOfName(name: string, takenNames: Set<string>): string | null {
  if (!name) return 'it has no "name".';
  if (name.length > MAX_NAME_CHARS || name.includes('\n')) return `its name must be one line of at most ${MAX_NAME_CHARS} characters.`;
  if ([TEXT_CHECK_ID, EVENT_CHECK_ID].includes(name.toLowerCase())) return 'that name is reserved. Choose another.';
  return takenNames.has(name.toLowerCase()) ? 'another task already has that name.' : null;
}

function faultOfKeys(byKey: Map<EntryKey, EntryField>): string | null {
  if (byKey.has('watch'))
    return byKey.has('when') || byKey.has('say') || byKey.has('prompt') ? null : 'its "watch" needs a "when", a "say" or a "prompt".';
  if (byKey.has('when') || byKey.has('say')) return `"${byKey.has('when') ? 'when' : 'say'}" needs a "watch" to read from.`;
  return byKey.has('prompt') ? null : 'it needs a "prompt" or a "watch".';
}
