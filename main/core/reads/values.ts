// What is kept of every look: a line on what was read, and its numbers.
import type { LastLook, ReadingRecord } from '../../contract/checks.ts';
import type { CheckResult } from '../../contract/runs.ts';
import type { Check } from '../checklist/check.ts';
import { pathsIn } from '../checklist/condition.ts';
import { lookUp } from '../checklist/fields.ts';
import { shorten } from '../text.ts';
import { isSound } from '../verdict/conclude.ts';
import type { Standing } from '../verdict/standing.ts';
import { callKey, type Read, WATCH_TOOL } from './read.ts';

type Values = LastLook['values'];

const MAX_VALUES = 8;
const MAX_VARIABLE_CHARS = 8000;
/** Vigil itself reads these, so a stranger's field must not set them. */
const OWN_VARIABLES = /^VIGIL_(HOME|SECRETS_KEY)$/;

const isPlain = (value: unknown): value is Values[string] => ['number', 'string', 'boolean'].includes(typeof value);

/** The plain values by their paths, the shallowest first. */
export function flatFields(fields: Record<string, unknown>, most: number, maxChars = 120): Values {
  const found: [string, Values[string]][] = [];
  const queue: [string, unknown][] = Object.entries(fields).slice(0, 500);
  for (const [path, value] of queue) {
    if (found.length === most) break;
    if (isPlain(value)) found.push([path, typeof value === 'string' ? shorten(value, maxChars) : value]);
    else if (value && queue.length < 1000)
      queue.push(
        ...Object.entries(value)
          .slice(0, 50)
          .map(([key, inner]): [string, unknown] => [Array.isArray(value) ? `${path}[${key}]` : `${path}.${key}`, inner]),
      );
  }
  return Object.fromEntries(found);
}

/** Those that a condition or a `say` names come first. */
export function valuesOf({ watch, when, say }: Check, reads: Read[], holdsWhile: Standing['holdsWhile']): Values {
  const fieldsOf = (read?: Read): Record<string, unknown> => read?.result?.fields ?? {};
  const byIndex = holdsWhile?.readKeys.map((key) => fieldsOf(reads.find((read) => callKey(read) === key)));
  const [fields, expressions] = watch ? [fieldsOf(reads[0]), [when, say]] : [{ reads: byIndex }, [holdsWhile?.expression]];
  const named = expressions.flatMap((text) => pathsIn(text ?? '')).map((path): [string, unknown] => [path, lookUp(fields, path)]);
  const others =
    named.length > 0 && !watch ? [] : Object.entries(fieldsOf(reads[0])).filter(([, value]) => watch || typeof value === 'number');
  // With no answer, `ms` is only the worst case that a condition is given.
  const unmeasured = fieldsOf(reads[0]).httpStatus === 0 ? ['text', 'ms'] : ['text'];
  const kept = [...named, ...others].filter(([path, value]) => isPlain(value) && !unmeasured.includes(path));
  return flatFields(Object.fromEntries(kept), MAX_VALUES);
}

export function readingOf([read]: Read[], reason: string | null): string | null {
  const { fields = {}, text: shown = '', items } = read?.result ?? {};
  // An item's id is for the model.
  const text = items ? shown.replace(/^\[\w+\] /gm, '') : shown;
  const answer = fields.httpStatus ? `HTTP ${fields.httpStatus}${typeof fields.ms === 'number' ? ` in ${fields.ms} ms` : ''}` : '';
  const line =
    read?.tool === WATCH_TOOL && read.result ? [answer, text.slice(0, 400)].filter(Boolean).join(': ') : (reason ?? text.slice(0, 400));
  return shorten(line.replace(/\s+/g, ' ').trim(), 160) || null;
}

export function recordOf({ status }: CheckResult, values: Values, atMs: number): ReadingRecord {
  const numbers = Object.entries(values).flatMap(([path, n]) => (typeof n === 'number' && Number.isFinite(n) ? [[path, [n, n, n]]] : []));
  const [alerts, unable] = [Number(status === 'alert' || status === 'unconfirmed'), Number(!isSound({ status }))];
  return { atMs, spanMs: 0, looks: 1, alerts, unable, values: Object.fromEntries(numbers) };
}

/** For a task's `run`: `note` as `VIGIL_NOTE`, `usedPercent` as `VIGIL_USED_PERCENT`, `job.id` as `VIGIL_JOB_ID`. */
export function variablesOf(fields: Record<string, unknown>): Record<string, string> {
  const nameOf = (path: string): string =>
    `VIGIL_${path
      .replace(/(?<=[a-z])(?=[A-Z])|\W+(?=\w)/g, '_')
      .replace(/\W/g, '')
      .toUpperCase()}`;
  const variables = Object.entries(flatFields(fields, 50, MAX_VARIABLE_CHARS)).map(
    ([path, value]) => [nameOf(path), String(value).replaceAll('\0', '')] as const,
  );
  return Object.fromEntries(variables.filter(([name]) => !OWN_VARIABLES.test(name)).reverse());
}
