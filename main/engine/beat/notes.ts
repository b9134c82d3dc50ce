// Text handed to the heartbeat becomes a check of its own, `event`.
import { isActive } from '../../core/active-hours.ts';
import { type Check, EVENT_CHECK_ID } from '../../core/checklist/check.ts';
import { Failure } from '../../core/failure.ts';
import type { Note } from '../../core/ports/store.ts';
import { findingFromText, titled } from '../../core/verdict/report.ts';
import { type Context, timingOf } from '../context.ts';
import { defaultJobTarget } from '../delivery/routing.ts';
import { addItem, announce } from '../inbox/items.ts';
import { type Outcome, outcomeOf } from './outcome.ts';
import { notBeforeMs } from './plan.ts';

const MAX_WAITING_NOTES = 100;
const MAX_NOTES_A_BEAT = 10;

export function addNote(context: Context, note: Omit<Note, 'id' | 'dueAtMs'>, mode: 'now' | 'next-heartbeat'): Note {
  const { notes } = context.store;
  if (!note.mustReach && notes.all().length >= MAX_WAITING_NOTES)
    throw new Failure(`${MAX_WAITING_NOTES} notes are waiting for the heartbeat already. Run "vigil beat" first.`);
  const { nowMs, zone, everyMs, activeHours } = timingOf(context);
  const noBeatComing = notBeforeMs(context) !== 0 || !isActive(activeHours, nowMs, zone);
  // It joins any earlier beat. This is only the latest that it waits.
  const dueAtMs = mode === 'now' || (note.mustReach && noBeatComing) ? nowMs : nowMs + everyMs;
  return notes.insert({ ...note, dueAtMs });
}

export function notesInUse({ store }: Context): boolean {
  return (store.checks.get(EVENT_CHECK_ID)?.runId ?? null) !== null;
}

/** Notes for different people do not share a beat. */
export function notesForOneBeat(notes: Note[]): Note[] {
  const soonest = notes.toSorted((a, b) => a.dueAtMs - b.dueAtMs);
  return soonest
    .filter(({ target }) => target === soonest[0]?.target)
    .slice(0, MAX_NOTES_A_BEAT)
    .sort((a, b) => a.id - b.id);
}

export function eventCheck(notes: Note[]): Check {
  const text = `The user left this for you. Act on it, or tell them about it:\n${notes.map((note) => note.text).join('\n\n')}`;
  return { id: EVENT_CHECK_ID, origin: 'task', line: 0, text, schedule: { kind: 'once' }, target: notes[0]?.target ?? undefined };
}

/** A plain-text alert is the verdict of every check in its turn. It is told once, by the others, and is no proof that a note was passed on. */
export function withoutShared(outcome: Outcome, all: Outcome[]): Outcome {
  const others = all.filter((other) => other !== outcome).flatMap(({ findings }) => findings);
  return { ...outcome, findings: outcome.findings.filter((finding) => !others.includes(finding)) };
}

/** Makes sure that what must reach the user does, in its own words if the model did not pass it on. */
export function withNotes(outcome: Outcome, notes: Note[]): Outcome {
  const cause = outcome.trouble?.cause;
  const cannotBeJudged = outcome.result.status === 'unable' && cause !== 'budget';
  const passedOn = notes.length === 1 && outcome.findings.length > 0;
  const owed = passedOn ? [] : notes.filter(({ mustReach }) => mustReach || cannotBeJudged);
  const findings = [
    ...outcome.findings.map((finding) => ({ ...finding, key: `note-${notes[0]?.id}:${finding.key}`, expiresAtMs: null })),
    ...owed.map(({ id, text }) => findingFromText(text, `note-${id}`)),
  ];
  const allDelivered = owed.length === notes.length || passedOn;
  const base = allDelivered
    ? outcomeOf(outcome.check, {
        status: 'alert',
        basis: passedOn ? 'model' : 'code',
        reason: cause === 'no-model' ? null : outcome.result.reason,
      })
    : outcome;
  const status = base.result.status === 'ok' && findings.length > 0 ? 'alert' : base.result.status;
  return { ...base, result: { ...base.result, status }, findings, hasNews: true, memory: {}, lookAtMs: null };
}

export function deliverUnread(context: Context, { id, text, target }: Note): void {
  announce(context, addItem(context, { kind: 'reminder', ...titled(text), target: target ?? defaultJobTarget(context) }));
  context.store.notes.remove(id);
}
