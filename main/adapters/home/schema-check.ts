// Holds a part of the settings against a schema. No message quotes a value, since it may be a secret.
import { closest, distance } from 'fastest-levenshtein';
import { z } from 'zod';
import { memoised } from '../../core/memo.ts';
import { shorten } from '../../core/text.ts';
import { isRecord } from './records.ts';

export interface Remarks {
  error(path: string[], message: string): void;
  warning(path: string[], message: string): void;
}

type Shape = z.core.JSONSchema.JSONSchema;

const shapeOf = memoised((schema: z.ZodType) => z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }) as Shape, 100);
const typeNames: Record<string, string> = {
  string: 'text in quotes',
  number: 'a number, with no quotes, unit or thousands separator',
  int: 'a whole number',
  boolean: 'true or false, without quotes',
  object: 'a block in { }',
  record: 'a block in { }',
  array: 'a list in [ ]',
};

/** " Did you mean …?", or nothing when no name is near. */
export function suggestion(written: string, names: string[]): string {
  const folded = shorten(written.trim().toLowerCase(), 100);
  const lowered = names.map((name) => name.toLowerCase());
  const nearest = names.length > 0 ? closest(folded, lowered) : undefined;
  if (nearest === undefined || distance(folded, nearest) > Math.max(2, nearest.length / 3)) return '';
  return ` Did you mean "${names[lowered.indexOf(nearest)]}"?`;
}

function alternativesOf(shape: unknown): Shape[] {
  if (!isRecord(shape)) return [];
  const { anyOf = [], oneOf = [], allOf = [] } = shape as Shape;
  return [shape as Shape, ...[...anyOf, ...oneOf, ...allOf].flatMap(alternativesOf)];
}

/** A copy without the keys that the shape does not name: a misspelt "pasword" must not travel on to the window. */
function knownPart(value: unknown, shape: unknown, path: string[], remarks: Remarks): unknown {
  if (!isRecord(value)) return value;
  const alternatives = alternativesOf(shape);
  const named = new Map(alternatives.flatMap(({ properties }) => Object.entries(properties ?? {})));
  const anyKey = alternatives.find(({ propertyNames }) => propertyNames)?.additionalProperties;
  if (!anyKey && !alternatives.some(({ properties }) => properties)) return value;
  const known = Object.entries(value).flatMap(([key, inner]) => {
    const innerShape = named.get(key) ?? anyKey;
    if (innerShape) return [[key, knownPart(inner, innerShape, [...path, key], remarks)]];
    if (key !== '$schema') remarks.warning([...path, key], `This is not a setting, so it is ignored.${suggestion(key, [...named.keys()])}`);
    return [];
  });
  return Object.fromEntries(known);
}

function wording(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'too_small' && issue.input === '') return 'This is empty.';
  if (issue.code !== 'invalid_type') return undefined;
  return issue.input === undefined ? 'This is missing.' : `This must be ${typeNames[issue.expected] ?? issue.expected}.`;
}

/** Undefined when the value has errors. */
export function checked<Value>(schema: z.ZodType<Value>, value: unknown, path: string[], remarks: Remarks): Value | undefined {
  const parsed = schema.safeParse(knownPart(value, shapeOf(schema), path, remarks), { error: wording });
  for (const issue of parsed.error?.issues ?? []) remarks.error([...path, ...issue.path.map(String)], issue.message);
  return parsed.data;
}
