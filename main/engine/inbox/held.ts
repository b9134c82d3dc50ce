// Findings past a check's limit are named in one summary, so that a flood is late and brief but never silent.
import type { Item } from '../../contract/inbox.ts';
import type { Owner } from '../../contract/runs.ts';
import { withinHours } from '../../core/check-timing.ts';
import { HOUR_MS } from '../../core/units.ts';
import { type Context, say, timingOf } from '../context.ts';
import { addItem, announce, ownerName, titleOf } from './items.ts';

export const HELD_KEY = 'vigil:held';
const SUMMARY_GAP_MS = 3 * HOUR_MS;
const MAX_TITLES = 10;

export function tellOfHeld(context: Context, where: { owner: Owner; target: string; runId: number }, held: Item[]): void {
  const { store, clock } = context;
  const last = store.items.withKey('finding', HELD_KEY, where.owner);
  const waiting = last?.state === 'snoozed' ? last : undefined;
  const body = [...held.map((item) => `- ${titleOf(item)}`), ...(waiting?.body.split('\n') ?? [])].slice(0, MAX_TITLES).join('\n');
  if (waiting) return store.items.update(waiting.id, { body });

  const title = say(context, 'tooMany', { id: ownerName(context, where.owner) });
  // No look reports this key, so it starts as one that looks no longer follow.
  const summary = addItem(context, { kind: 'finding', ...where, key: HELD_KEY, title, body, looksAbsent: 2 });
  const sinceLastMs = Math.abs(clock.nowMs() - (last?.notifiedAtMs ?? 0));
  if (sinceLastMs >= SUMMARY_GAP_MS) return announce(context, summary);
  const dueAtMs = withinHours(clock.nowMs() + SUMMARY_GAP_MS - sinceLastMs, timingOf(context));
  store.items.update(summary.id, { state: 'snoozed', snoozedUntilAtMs: dueAtMs, seenAtMs: clock.nowMs() });
}
