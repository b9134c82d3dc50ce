// One of OpenClaw's jobs, of any version, as one of Vigil's.
import { type JobInput, jobInput, type ScheduleInput } from '../../contract/jobs.ts';
import { Failure } from '../../core/failure.ts';
import type { OpenClawJob } from '../../core/ports/openclaw.ts';
import { digest, firstLine } from '../../core/text.ts';
import { describeIssues } from '../../core/tool.ts';
import { type Block, blockOf, isOff, textOf, wordOf } from './loose.ts';
import { doubtfulSwitch } from './spelling.ts';

export const textOfJob = (job: Block): string | undefined =>
  textOf(blockOf(job.payload).message, blockOf(job.payload).text, job.message, job.text, job.prompt);
export const nameOfJob = (job: Block): string => firstLine(textOf(job.name, job.id, job.jobId, textOfJob(job)) ?? 'unnamed', 200);

function isoOf(written: string): string {
  if (!/^\d+$/.test(written)) return written;
  const date = new Date(Number(written));
  return Number.isNaN(date.getTime()) ? written : date.toISOString();
}

function scheduleOfJob(job: Block): ScheduleInput {
  const schedule = typeof job.schedule === 'string' ? { expr: job.schedule } : blockOf(job.schedule);
  const zone = textOf(schedule.tz, schedule.timezone, job.tz, job.timezone);
  const [cron, at, everyMs] = [
    textOf(schedule.expr, schedule.cron, job.cron),
    textOf(schedule.at, schedule.atMs),
    textOf(schedule.everyMs),
  ];
  const every = everyMs ? `${everyMs}ms` : textOf(schedule.every);
  const kind = wordOf(schedule.kind) ?? (cron ? 'cron' : at ? 'at' : 'every');
  if (kind === 'cron' && cron) return { cron, zone };
  // OpenClaw reads a time with no offset as UTC.
  if (kind === 'at' && at) return { at: isoOf(at), zone: zone ?? 'UTC' };
  if (kind === 'every' && every) return { every };
  throw new Failure('It has no cron expression, interval or time.');
}

function deliveryOf(job: Block, remarks: string[]): Pick<JobInput, 'deliver' | 'target'> {
  // Older versions keep these on the job or in its payload.
  const delivery = { ...job, ...blockOf(job.payload), ...blockOf(job.delivery) };
  const mode = wordOf(blockOf(job.delivery).mode) ?? (isOff(delivery.deliver) ? 'none' : 'announce');
  if (mode === 'webhook') remarks.push('its webhook. Add that as a channel; until then the result goes to the inbox');
  if (mode === 'none' || mode === 'webhook') return { deliver: mode !== 'none' };
  const [channel = 'last', to] = [textOf(delivery.channel, delivery.provider)?.toLowerCase(), textOf(delivery.to)];
  return { deliver: true, target: to ? `${channel}:${to}` : channel === 'last' ? undefined : channel };
}

/** Throws a `Failure` when it cannot be carried. `remarks` gets the parts that are left out. */
export function convertJob(job: Block, remarks: string[]): OpenClawJob {
  const payload = blockOf(job.payload);
  const kind = wordOf(payload.kind) ?? (job.exec || job.command ? 'command' : payload.text ? 'systemevent' : 'agentturn');
  if (/^(command|script|exec|shell)$/.test(kind))
    throw new Failure('It runs a command or a script, not a prompt. A check can watch a command.');
  if (kind !== 'agentturn' && kind !== 'systemevent') throw new Failure('Its payload.kind is neither agentTurn nor systemEvent.');
  const isEvent = kind === 'systemevent';
  const conditional = Boolean(job.trigger ?? job.condition);
  const doubtful = doubtfulSwitch(job);
  if (doubtful) remarks.push(`its "${doubtful}", which is not "enabled": true or false, so it arrives switched off`);
  if (conditional) remarks.push('its condition, so it arrives switched off');
  if (Array.isArray(payload.toolsAllow) && !payload.toolsAllow.includes('*'))
    remarks.push('its list of tools. Here it may read what is connected, and asks before it acts');
  const timeoutSeconds = Number(payload.timeoutSeconds) || undefined;
  const unused = ['thinking', 'fallbacks', ...(timeoutSeconds ? [] : ['timeoutSeconds'])];
  const others = unused.filter((key) => payload[key]).concat(job.pacing ? ['pacing'] : []);
  if (others.length > 0) remarks.push(`its ${others.join(' and ')}`);

  const name = nameOfJob(job);
  const parsed = jobInput.safeParse({
    name,
    description: textOf(job.description)?.slice(0, 2000),
    schedule: scheduleOfJob(job),
    task: isEvent ? 'system-event' : 'message',
    text: textOfJob(job) ?? '',
    session: isEvent || /^(main|current)$/.test(wordOf(job.sessionTarget) ?? '') ? 'main' : 'isolated',
    wake: wordOf(job.wakeMode) === 'nextheartbeat' ? 'next-heartbeat' : 'now',
    model: textOf(payload.model, job.model),
    timeoutSeconds,
    lightContext: payload.lightContext === true,
    deleteAfterRun: job.deleteAfterRun === true,
    enabled: !isOff(job.enabled) && !conditional && !doubtful,
    ...(isEvent ? {} : deliveryOf(job, remarks)),
  });
  if (!parsed.success) throw new Failure(describeIssues(parsed.error));
  const { anchorMs } = blockOf(job.schedule);
  return {
    importKey: `openclaw:${textOf(job.id, job.jobId) ?? digest([name, parsed.data.schedule, parsed.data.text])}`,
    input: { ...parsed.data, name },
    anchorAtMs: Number.isSafeInteger(anchorMs) ? (anchorMs as number) : undefined,
  };
}
