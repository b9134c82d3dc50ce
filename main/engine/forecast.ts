// What a checklist and its jobs will cost, at least and at most, before anything is switched on.
import { beatInstructions, reportDefinition } from '../agent/prompt.ts';
import type { commandInputs } from '../contract/commands.ts';
import type { Schedule } from '../contract/jobs.ts';
import type { Forecast, ForecastBound } from '../contract/status.ts';
import { quietSpans } from '../core/active-hours.ts';
import { intervalMs } from '../core/check-timing.ts';
import type { Check } from '../core/checklist/check.ts';
import { parseChecklist } from '../core/checklist/parse.ts';
import { appendTask } from '../core/checklist/write.ts';
import { parseDurationMs } from '../core/duration.ts';
import { nextOccurrence } from '../core/schedule/occurrences.ts';
import { resolveSchedule } from '../core/schedule/resolve.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../core/units.ts';
import { needsModel, withStates } from './beat/checklist.ts';
import { groupIntoTurns } from './beat/grouping.ts';
import { type Context, localNow, settingsOf } from './context.ts';
import { listJobs, newJob } from './jobs/manage.ts';
import { estimateTokens, priceOf } from './runs/budget.ts';
import { offeredTools } from './runs/offered-tools.ts';

const DAYS_A_MONTH = 30;
/** What one run is taken to need, beyond its prompt. */
const typical = {
  quietLook: { requests: 1, evidenceTokens: 200, outputTokens: 100 },
  busyLook: { requests: 3, evidenceTokens: 2000, outputTokens: 300 },
  lightJob: { requests: 1, evidenceTokens: 0, outputTokens: 300 },
  heavyJob: { requests: 4, evidenceTokens: 6000, outputTokens: 600 },
};

interface Load {
  model: string | null;
  runsPerDay: number;
  promptTokens: number;
  each: (typeof typical)['quietLook'];
}

function runsPerDay({ clock }: Context, schedule: Schedule): number {
  if (schedule.kind === 'every') return DAY_MS / schedule.everyMs;
  const startMs = clock.nowMs();
  const endMs = startMs + 28 * DAY_MS;
  let [count, lastMs] = [0, startMs];
  for (; count < 3000; count++) {
    const nextMs = nextOccurrence(schedule, lastMs, clock.zone());
    if (nextMs === null || nextMs > endMs) return count / 28;
    lastMs = nextMs;
  }
  return (count * DAY_MS) / (lastMs - startMs);
}

/** Interval checks share beats, so the most frequent one sets the pace. */
function beatsPerDay(context: Context, checks: Check[], everyMs: number, activeMs: number, shortestMs = 0): number {
  if (everyMs === 0) return 0;
  const intervalsMs = checks.flatMap((check) => intervalMs(check, everyMs) ?? []);
  const paceMs = Math.max(
    shortestMs,
    intervalsMs.reduce((a, b) => Math.min(a, b), Infinity),
  );
  const byInterval = paceMs >= DAY_MS ? DAY_MS / paceMs : Math.ceil(activeMs / paceMs);
  const crons = new Set(checks.flatMap(({ schedule }) => (schedule.kind === 'cron' ? [schedule.cron] : [])));
  return [...crons].reduce((sum, cron) => sum + runsPerDay(context, { kind: 'cron', cron }), byInterval);
}

async function boundOf(context: Context, loads: Load[]): Promise<{ bound: ForecastBound; capped: boolean }> {
  const { budget } = settingsOf(context);
  const day = { requests: 0, tokens: 0, chargedUsd: 0, priceKnown: true };
  for (const { model, runsPerDay: runs, promptTokens, each } of loads) {
    if (model === null || runs === 0) continue;
    const tokens = { inputTokens: promptTokens + each.evidenceTokens, outputTokens: each.outputTokens };
    const { costUsd, chargedUsd } = await priceOf(context, model, tokens);
    const requests = runs * each.requests;
    day.requests += requests;
    day.tokens += requests * (tokens.inputTokens + tokens.outputTokens);
    day.chargedUsd += requests * chargedUsd;
    day.priceKnown &&= costUsd !== null;
  }
  const room = (limit: number | null, used: number): number => (limit === null || used === 0 ? 1 : limit / used);
  const share = Math.min(
    1,
    ...[room(budget.dailyUsd, day.chargedUsd), room(budget.monthlyUsd, day.chargedUsd * DAYS_A_MONTH)],
    ...[room(budget.dailyTokens, day.tokens), room(budget.monthlyTokens, day.tokens * DAYS_A_MONTH)],
  );
  const usdPerMonth = day.priceKnown ? day.chargedUsd * share * DAYS_A_MONTH : null;
  return {
    bound: { requestsPerDay: Math.ceil(day.requests * share), tokensPerDay: Math.round(day.tokens * share), usdPerMonth },
    capped: share < 1,
  };
}

export async function forecast(context: Context, changes: ReturnType<(typeof commandInputs)['cost.forecast']['parse']>): Promise<Forecast> {
  const now = localNow(context);
  const settings = settingsOf(context);
  const everyMs = changes.every === undefined ? settings.heartbeat.everyMs : parseDurationMs(changes.every, MINUTE_MS);
  const model = changes.model ?? settings.heartbeat.model ?? settings.model;
  const strongModel = changes.model ?? settings.model ?? model;
  const { checks } = parseChecklist(
    (changes.addTasks ?? []).reduce(appendTask, changes.checklistText ?? context.home.checklist.read().text),
  );
  const quietMs = quietSpans(settings.heartbeat.activeHours, now.nowMs, now.nowMs + DAY_MS, now.zone).reduce(
    (sum, span) => sum + span.toAtMs - span.fromAtMs,
    0,
  );
  const beats = (some: Check[], shortestMs?: number): number => beatsPerDay(context, some, everyMs, DAY_MS - quietMs, shortestMs);

  const added = await Promise.all(
    (changes.addJobs ?? []).map(async (job) => newJob(context, job, await resolveSchedule(job.schedule, now))),
  );
  const jobs = [...listJobs(context), ...added]
    .filter(({ enabled }) => enabled)
    .map((job) => ({ job, runs: runsPerDay(context, job.schedule) }));
  const judged = withStates(context, checks.filter(needsModel)).map((tracked) => ({ ...tracked, evidence: [] }));
  const turns = groupIntoTurns(context, judged).map((turn) => turn.map(({ check }) => check));
  const tools = model === null ? [] : (await offeredTools(context, context.stopping)).tools.filter(({ hidden }) => !hidden);
  const baseTokens = estimateTokens([
    beatInstructions({ shared: true, canEscalate: true }),
    reportDefinition(true),
    tools.map(({ name, description, parameters }) => ({ name, description, parameters })),
  ]);
  const lookLoads = (each: Load['each'], runsOf: (turn: Check[]) => number): Load[] =>
    turns.map((turn) => ({
      model,
      runsPerDay: runsOf(turn),
      promptTokens: baseTokens + estimateTokens(turn.map(({ text }) => text)),
      each,
    }));
  const jobLoads = (each: Load['each']): Load[] =>
    jobs
      .filter(({ job }) => job.task !== 'reminder')
      .map(({ job, runs }) => ({
        model: job.model ?? strongModel,
        runsPerDay: runs,
        promptTokens: baseTokens + estimateTokens(job.text),
        each,
      }));

  const unwatched = (turn: Check[]): Check[] => turn.filter(({ watch }) => !watch);
  const quietLooks = lookLoads(typical.quietLook, (turn) => beats(unwatched(turn), 4 * HOUR_MS));
  const busyLooks = lookLoads(typical.busyLook, beats);
  const escalations =
    strongModel === model ? [] : busyLooks.map((load) => ({ ...load, model: strongModel, each: { ...load.each, requests: 1 } }));
  const least = await boundOf(context, [...quietLooks, ...jobLoads(typical.lightJob)]);
  const most = await boundOf(context, [...busyLooks, ...escalations, ...jobLoads(typical.heavyJob)]);
  const rounded = (count: number): number => Math.round(count * 10) / 10;
  const jobRunsPerDay = rounded(jobs.reduce((sum, { runs }) => sum + runs, 0));
  return { model, beatsPerDay: rounded(beats(checks)), jobRunsPerDay, least: least.bound, most: most.bound, cappedByBudget: most.capped };
}
