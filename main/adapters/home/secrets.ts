import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { untilAborted } from '../../core/deadline.ts';
import { Failure } from '../../core/failure.ts';
import type { Keyring, Secrets, SettingsFile } from '../../core/ports/home.ts';
import { SECOND_MS } from '../../core/units.ts';
import { proxyPasswords } from '../http/proxy.ts';
import { type Kinds, secretsWrittenIn, type WrittenSecret } from './connections.ts';
import { isPair, isSignIn, KnownSecrets } from './known-secrets.ts';
import { givenKey, isUnderOwnKey, KEY_ADVICE, ownKeyring } from './own-key.ts';
import { readText, replaceText } from './text-file.ts';

const MAX_SECRETS_BYTES = 4 * 1024 * 1024;
const KEYRING_ANSWER_MS = 15 * SECOND_MS;
const storedSchema = z.record(z.string(), z.base64());

function adviceFor(id: string): string {
  if (isSignIn(id)) return `${KEY_ADVICE} Then sign in again.`;
  if (isPair(id)) return 'Write it in config.json5 instead.';
  return `Put it in an environment variable, and name that variable in config.json5 as ${id}Env.`;
}

export function openSecrets(homePath: string, settings: SettingsFile, kinds: Kinds, keyring?: Keyring): Secrets {
  const filePath = path.join(homePath, 'secrets.json');
  const known = new KnownSecrets();
  const key = givenKey();
  const own = ownKeyring(key);
  /** The last change of each secret, which the next one waits for. */
  const changes = new Map<string, Promise<unknown>>();
  /** What `update` made, and the disk has not taken yet. */
  const unstored = new Map<string, string | null>();
  known.add('key', key);
  for (const password of proxyPasswords()) known.add('proxy', password);

  async function keyringInUse(): Promise<Keyring | undefined> {
    if (await own.available()) return own;
    return (await keyring?.available(true)) ? keyring : undefined;
  }

  function stored(): Map<string, string> {
    const text = fs.existsSync(filePath) ? readText(filePath, MAX_SECRETS_BYTES) : '{}';
    try {
      return new Map(Object.entries(storedSchema.parse(JSON.parse(text))));
    } catch {
      throw new Failure(`${filePath} is damaged. Remove it, and enter the secrets again in Settings.`, { needsUser: true });
    }
  }

  function written(): WrittenSecret[] {
    const { values } = settings.read();
    return values ? secretsWrittenIn(values, kinds) : [];
  }

  function remember(id: string, secret: string | null): string | null {
    known.add(id, secret);
    return secret;
  }

  async function decrypted(id: string): Promise<string | null> {
    const data = stored().get(id);
    if (data === undefined) return null;
    const bytes = Buffer.from(data, 'base64');
    if (isUnderOwnKey(bytes)) {
      return own.decrypt(bytes).catch(() => {
        const advice = 'Start it with the same VIGIL_SECRETS_KEY or credential as before';
        throw new Failure(`${id} was encrypted with a key that Vigil was not given. ${advice}, or enter it again.`, { needsUser: true });
      });
    }
    // Work that needs no secret must not wait for the keyring's question to be answered.
    const patience = new AbortController();
    const giveUp = (): void => patience.abort(new Failure("The system's keyring is waiting for its password.", { needsUser: true }));
    const timer = setTimeout(giveUp, KEYRING_ANSWER_MS);
    // It is learnt whenever the keyring opens, so that it is blanked from then on.
    return untilAborted(patience.signal, async () => remember(id, await fromKeyring(id, bytes))).finally(() => clearTimeout(timer));
  }

  async function fromKeyring(id: string, bytes: Buffer): Promise<string> {
    if (!keyring || !(await (keyring.exists?.() ?? keyring.available()))) {
      throw new Failure(`${id} is in the system's keyring, which only the tray app can open, on a desktop that has one. ${adviceFor(id)}`, {
        needsUser: true,
      });
    }
    const secret = (await keyring.available()) ? await keyring.decrypt(bytes).catch(() => null) : null;
    if (secret !== null) return secret;
    throw new Failure(
      `The system's keyring could not decrypt ${id}. Unlock the keyring and restart Vigil, or enter it again in Settings.`,
      { needsUser: true },
    );
  }

  /** A value written in the file would go on winning over the one in the keyring. */
  async function unwrite(id: string): Promise<void> {
    const keys = written().find((secret) => secret.path.join('.') === id)?.path;
    if (!keys) return;
    const inFile = settings.written(keys) === undefined ? ['mcpServers', ...keys.slice(1)] : keys;
    await settings.edit([{ path: inFile, value: isPair(id) ? '' : null }]);
  }

  async function store(id: string, value: string | null): Promise<void> {
    const data = value ? await (await keyringInUse())?.encrypt(value) : undefined;
    if (value && !data && (await keyring?.exists?.()))
      throw new Failure(`The system's keyring stayed closed, so ${id} was not saved. Try again, and give the keyring its password.`, {
        needsUser: true,
      });
    if (value && !data) throw new Failure(`There is no keyring here to keep ${id} safe. ${adviceFor(id)}`, { needsUser: true });
    const all = stored();
    if (data) all.set(id, data.toString('base64'));
    if (data || all.delete(id)) replaceText(filePath, `${JSON.stringify(Object.fromEntries(all), null, 2)}\n`);
    unstored.delete(id);
    remember(id, value);
  }

  function inTurn<Result>(id: string, change: () => Promise<Result>): Promise<Result> {
    const result = Promise.allSettled([changes.get(id)]).then(change);
    changes.set(id, result);
    return result;
  }

  return {
    hasKeyring: async () => (await own.available()) || ((await (keyring?.exists?.() ?? keyring?.available())) ?? false),
    keyringAvailable: async () => (await keyringInUse()) !== undefined,
    get: async (id, from) => remember(id, from.written || (from.envName && process.env[from.envName]) || (await decrypted(id))),
    set: (id, value) => inTurn(id, () => store(id, value).then(() => unwrite(id))),
    update: (id, change) =>
      inTurn(id, async () => {
        // Nothing newer is made until the disk has taken what is owed to it.
        if (unstored.has(id)) await store(id, unstored.get(id) ?? null);
        const before = remember(id, await decrypted(id));
        const after = remember(id, await change(before));
        if (after === before) return after;
        unstored.set(id, after);
        await store(id, after);
        return after;
      }),
    settled: async () => void (await Promise.allSettled(changes.values())),
    idsSet() {
      const writtenIds = written().map((secret) => secret.path.join('.'));
      try {
        return [...new Set([...stored().keys(), ...writtenIds])];
      } catch {
        // Settings must still open when the file is damaged. `get` and `set` report that.
        return writtenIds;
      }
    },
    redact(text, kind) {
      for (const secret of written()) remember(secret.path.join('.'), secret.value);
      return known.blank(text, kind);
    },
  };
}
