// The entries under `sources`, `mcpServers` and `channels`, and the secrets written in them.
import type { Connection, Settings } from '../../contract/settings.ts';
import type { ConnectionKind } from '../../core/ports/connections.ts';
import { isRecord, valueAt } from './records.ts';
import { checked, type Remarks, suggestion } from './schema-check.ts';
import { variableName } from './settings-schema.ts';

export type Kinds = Record<'sources' | 'channels', ConnectionKind<unknown>[]>;
type Entries = Record<string, Record<string, unknown>>;

export interface WrittenSecret {
  /** Its place in the settings in force, where `mcpServers` are under `sources`. Joined with dots, it is the secret's id. */
  path: string[];
  value: string;
}

function readEntry(
  { kind: written, ...fields }: Record<string, unknown>,
  path: string[],
  kinds: Kinds['sources'],
  remarks: Remarks,
): Connection | null {
  const names = kinds.map(({ kind }) => kind);
  const kind = kinds.find((each) => typeof written === 'string' && each.kind === written.trim().toLowerCase());
  if (!kind) {
    remarks.error(
      [...path, 'kind'],
      `This must be one of: ${names.join(', ')}.${typeof written === 'string' ? suggestion(written, names) : ''}`,
    );
    return null;
  }
  // Every secret field may be named by a variable, whether or not the kind's schema says so.
  const variableKeys = kind.secretFields.map((field) => `${field}Env`).filter((key) => key in fields);
  const variables = Object.fromEntries(variableKeys.map((key) => [key, checked(variableName, fields[key], [...path, key], remarks)]));
  const warning: Remarks['warning'] = (at, message) => variableKeys.includes(at.at(-1) ?? '') || remarks.warning(at, message);
  const config = checked(kind.schema, fields, path, { ...remarks, warning });
  return isRecord(config) ? { ...config, ...variables, kind: kind.kind } : null;
}

export function readConnections(
  file: Partial<Record<keyof Kinds | 'mcpServers', Entries | null>>,
  kinds: Kinds,
  remarks: Remarks,
): Pick<Settings, keyof Kinds> {
  const found = { sources: new Map<string, Connection>(), channels: new Map<string, Connection>() };
  for (const section of ['sources', 'mcpServers', 'channels'] as const) {
    const into = section === 'channels' ? 'channels' : 'sources';
    for (const [name, fields] of Object.entries(file[section] ?? {})) {
      const path = [section, name];
      if (name.trim() === '') remarks.error(path, 'An entry needs a name.');
      if (found[into].has(name)) remarks.error(path, 'A source has this name too. Rename one of them.');
      if (section === 'channels' && /^(last|none|desktop|owner)$|:/i.test(name)) {
        remarks.error(path, 'A channel cannot be called last, none, desktop or owner, or have a colon in its name.');
      }
      const connection = readEntry(section === 'mcpServers' ? { ...fields, kind: 'mcp' } : fields, path, kinds[into], remarks);
      if (connection) found[into].set(name, connection);
    }
  }
  return { sources: Object.fromEntries(found.sources), channels: Object.fromEntries(found.channels) };
}

export function secretsWrittenIn(settings: Settings, kinds: Kinds): WrittenSecret[] {
  const paths = (['sources', 'channels'] as const).flatMap((section) =>
    Object.entries(settings[section]).flatMap(([name, connection]) =>
      (kinds[section].find(({ kind }) => kind === connection.kind)?.secretFields ?? []).flatMap((field) => {
        const [outer = '', inner] = field.split('.');
        if (inner !== '*') return [[section, name, ...field.split('.')]];
        return Object.keys(connection[outer] ?? {}).map((key) => [section, name, outer, key]);
      }),
    ),
  );
  return [['healthcheck', 'url'], ...paths].flatMap((path) => {
    const value = valueAt(settings, path);
    return typeof value === 'string' && value !== '' ? [{ path, value }] : [];
  });
}
