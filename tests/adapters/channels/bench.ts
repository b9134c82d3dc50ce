import { openChannels } from '../../../main/adapters/channels/index.ts';

export const secrets = { get: async (_id, { written, envName }) => written ?? process.env[envName] ?? null };

/** One channel with what it needs around it. `reopen` is a restart: a new object on the same memory. */
export function bench(connection) {
  const stored = new Map();
  const timers = new Set();
  const clock = {
    atMs: Date.parse('2027-01-11T14:00Z'),
    nowMs: () => clock.atMs,
    after(delayMs, callback) {
      const timer = { delayMs, callback };
      timers.add(timer);
      return () => timers.delete(timer);
    },
  };
  const memory = (key) => ({ get: () => JSON.parse(stored.get(key) ?? 'null'), set: (value) => stored.set(key, JSON.stringify(value)) });
  const reopen = (changes = {}) =>
    openChannels({
      settings: () => ({ channels: { out: { ...connection, ...changes } } }),
      secrets,
      memory,
      clock,
      language: () => 'en',
    })().get('out');
  return { channel: reopen(), reopen, clock, timers };
}

export function outgoing(item, more = {}) {
  const defaults = {
    id: 12,
    kind: 'finding',
    state: 'open',
    title: '',
    body: '',
    urgent: false,
    late: false,
    createdAt: '2027-01-11T14:00:00.000Z',
  };
  return { item: { ...defaults, ...item }, recipient: null, buttons: [], language: 'en', ...more };
}

export const patient = () => AbortSignal.timeout(30_000);

/** Splits and sends, as the outbox does. */
export async function deliver(channel, item, more = {}) {
  const message = outgoing(item, more);
  const parts = await channel.split(message);
  for (const part of parts) await channel.send(part, { recipient: message.recipient, idempotencyKey: 'key-1', signal: patient() });
  return parts;
}
