import { Failure } from '../../core/failure.ts';
import type { Entry } from '../../core/ports/connections.ts';

export function entryNamed<Config>(entries: Entry<Config>[], name: string): Entry<Config> {
  const entry = entries.find((candidate) => candidate.name === name);
  if (!entry) throw new Failure(`"${name}" is not one of: ${entries.map((other) => other.name).join(', ')}.`);
  return entry;
}

/** Lists the entries for a tool's description. */
export function describeEntries(entries: Entry<{ description?: string }>[]): string {
  return entries.map(({ name, config }) => (config.description ? `${name} (${config.description})` : name)).join(', ');
}
