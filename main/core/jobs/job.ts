// What a job is when it is made, and after an edit.
import { randomUUID } from 'node:crypto';
import type { Job, JobInput, Schedule } from '../../contract/jobs.ts';
import type { Owner } from '../../contract/runs.ts';
import { parseDurationMs } from '../duration.ts';
import { Failure } from '../failure.ts';
import type { Moment, Now } from '../schedule/now.ts';
import { isCalendar, nextOccurrence } from '../schedule/occurrences.ts';
import { resolveSchedule } from '../schedule/resolve.ts';
import { firstLine } from '../text.ts';
import { MINUTE_MS } from '../units.ts';

export function jobOwner({ id }: Pick<Job, 'id'>): Owner {
  return `job:${id}`;
}

export function takesTime({ task }: Job): boolean {
  return task === 'message' || task === 'command';
}

export function dueAtMs({ retry, nextRunAtMs }: Job): number {
  return retry?.dueAtMs ?? nextRunAtMs ?? Infinity;
}

export function repeatMsOf(repeat: string | undefined): number | undefined {
  const repeatMs = repeat === undefined ? undefined : parseDurationMs(repeat);
  if (repeatMs !== undefined && repeatMs < MINUTE_MS) throw new Failure('A reminder can repeat at most once a minute.');
  return repeatMs;
}

function nameFrom(text: string): string {
  return firstLine(text, 60);
}

/** A one-shot that came due meanwhile is still owed. */
export function firstRunMs({ nowMs, zone }: Moment, { enabled, schedule }: Pick<Job, 'enabled' | 'schedule'>): number | null {
  return !enabled ? null : schedule.kind === 'at' ? schedule.atMs : nextOccurrence(schedule, nowMs, zone);
}

/** A job that is not stored yet. */
export function newJob(now: Moment, input: Omit<JobInput, 'schedule'>, schedule: Schedule): Job {
  const enabled = input.enabled ?? true;
  return {
    id: randomUUID().slice(0, 13).replace('-', ''),
    name: input.name || nameFrom(input.text),
    description: input.description ?? '',
    schedule,
    task: input.task,
    text: input.text,
    session: input.session ?? (input.task === 'system-event' ? 'main' : 'isolated'),
    wake: input.wake ?? 'now',
    deliver: input.deliver ?? true,
    target: input.target || null,
    model: input.model || null,
    timeoutSeconds: input.timeoutSeconds ?? null,
    lateLimitMs: input.lateLimitMs ?? null,
    repeatMs: input.repeatMs ?? null,
    lightContext: input.lightContext ?? false,
    deleteAfterRun: input.deleteAfterRun ?? false,
    enabled,
    importKey: null,
    untrusted: false,
    createdAtMs: now.nowMs,
    removedAtMs: null,
    nextRunAtMs: firstRunMs(now, { enabled, schedule }),
    retry: null,
    lastRunAtMs: null,
    lastStatus: null,
    lastResult: null,
    lastResultPrivate: false,
    lastResultShared: false,
  };
}

export async function editedSchedule(now: Now, old: Schedule, input: JobInput['schedule']): Promise<Schedule> {
  const namesOnlyZone = Object.entries(input).every(([key, value]) => key === 'zone' || value === undefined);
  // A new expression keeps the job's zone, and a new zone keeps its expression.
  const keepsZone = isCalendar(old) && (namesOnlyZone || (input.cron ?? input.rrule) !== undefined);
  const expression = !keepsZone || !namesOnlyZone ? input : old.kind === 'cron' ? { cron: old.cron } : { rrule: old.rrule };
  const zone = (input.zone ?? (keepsZone ? old.zone : undefined)) || undefined;
  return resolveSchedule({ ...expression, zone }, now);
}

export function editedJob({ nowMs, zone }: Moment, old: Job, changes: Partial<Omit<JobInput, 'schedule'>>, schedule?: Schedule): Job {
  const nextOf = (one: Schedule): number | null => nextOccurrence(one, nowMs, zone);
  const given = Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined));
  const name = changes.name || old.name;
  // A name that was taken from the text follows it.
  const isDerived = name === old.name && name === nameFrom(old.text);
  const job: Job = { ...old, ...given, name: isDerived ? nameFrom(changes.text ?? old.text) : name, schedule: schedule ?? old.schedule };
  job.target ||= null;
  job.model ||= null;
  job.untrusted &&= job.text === old.text;
  const wasUsedUp = !old.enabled && old.lastRunAtMs !== null && (old.schedule.kind === 'at' || nextOf(old.schedule) === null);
  if (schedule && wasUsedUp && changes.enabled === undefined) job.enabled = true;
  // What fell due while a job was off is not caught up.
  if (schedule || job.enabled !== old.enabled) Object.assign(job, { retry: null, nextRunAtMs: job.enabled ? nextOf(job.schedule) : null });
  else if (job.retry) job.retry = { ...job.retry, dueAtMs: nowMs };
  if (job.enabled && job.nextRunAtMs === null && !job.retry)
    throw new Failure("This job's time has passed. Give it a new time to switch it on.");
  return job;
}
