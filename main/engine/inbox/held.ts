// Findings past a check's limit are named in one summary, so that a flood is late and brief but never silent.
import type { Item } from '../../contract/inbox.ts';
import type { Owner } from '../../contract/runs.ts';
import { withinHours } from '../../core/check-timing.ts';
import { HOUR_MS, MINUTE_MS } from '../../core/units.ts';
import { mayRunNow } from '../beat/plan.ts';
import { type Context, say, timingOf } from '../context.ts';
import { addItem, announce, ownerName, titleOf } from './items.ts';

export const HELD_KEY = 'vigil:held';
const SUMMARY_GAP_MS = 3 * HOUR_MS;
const PUT_OFF_STEP_MS = 15 * MINUTE_MS;
const MAX_TITLES = 10;

/** Not one that was told and then snoozed by the user. */
function isWaitingSummary({ key, state, notifiedAtMs }: Item): boolean {
  return key === HELD_KEY && state === 'snoozed' && notifiedAtMs === null;
}

/** Urgent findings are in bold, and stay on top so that chatter cannot crowd them out. */
function contentOf(held: Item[], waiting?: Item): Pick<Item, 'body' | 'urgent'> {
  const lines = [
    ...held.map((item) => (item.urgent ? `- **${titleOf(item)}**` : `- ${titleOf(item)}`)),
    ...(waiting?.body.split('\n') ?? []),
  ];
  const { urgent = [], usual = [] } = Object.groupBy(lines, (line) => (line.startsWith('- **') ? 'urgent' : 'usual'));
  return { body: [...urgent, ...usual].slice(0, MAX_TITLES).join('\n'), urgent: waiting?.urgent || held.some((item) => item.urgent) };
}

export function tellOfHeld(context: Context, where: { owner: Owner; target: string; runId: number }, held: Item[]): void {
  const { store, clock } = context;
  const last = store.items.withKey('finding', HELD_KEY, where.owner);
  // Another target may be other people.
  if (last && isWaitingSummary(last) && last.target === where.target) return store.items.update(last.id, contentOf(held, last));

  const title = say(context, 'tooMany', { id: ownerName(context, where.owner) });
  // No look reports this key, so it starts as one that looks no longer follow.
  const summary = addItem(context, { kind: 'finding', ...where, key: HELD_KEY, title, ...contentOf(held), looksAbsent: 2 });
  const sinceLastMs = last ? Math.abs(clock.nowMs() - (last.notifiedAtMs ?? last.createdAtMs)) : Infinity;
  if (sinceLastMs >= SUMMARY_GAP_MS) return announce(context, summary);
  const dueAtMs = withinHours(clock.nowMs() + SUMMARY_GAP_MS - sinceLastMs, timingOf(context));
  store.items.update(summary.id, { state: 'snoozed', snoozedUntilAtMs: dueAtMs, seenAtMs: clock.nowMs() });
}

/** Unlike a snooze, a summary has no time that the user chose, so it comes only when a beat might. */
export function putOffSummaries(context: Context): void {
  const { store, clock, home } = context;
  const due = store.items.due(clock.nowMs()).filter(isWaitingSummary);
  if (due.length === 0 || !home.settings.read().values || mayRunNow(context)) return;
  const snoozedUntilAtMs = withinHours(clock.nowMs() + PUT_OFF_STEP_MS, timingOf(context));
  for (const { id } of due) store.items.update(id, { snoozedUntilAtMs });
}
