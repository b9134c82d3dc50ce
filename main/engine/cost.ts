import { DateTime } from 'luxon';
import type { ModelRequestRecord } from '../contract/runs.ts';
import type { CostReport, CostRow } from '../contract/status.ts';
import type { Context } from './context.ts';
import { ownerName } from './inbox/items.ts';
import { addUsage, budgetUsed, spendOfThis, totalUsage } from './runs/budget.ts';
import { usageOf } from './status.ts';

function tally(rows: Map<string, CostRow>, label: string, request: ModelRequestRecord, share = 1): void {
  if (!rows.has(label)) rows.set(label, { label, ...totalUsage([]) });
  addUsage(rows.get(label) as CostRow, request, share);
}

function largestFirst(rows: Iterable<CostRow>): CostRow[] {
  return [...rows].sort((a, b) => (b.costUsd ?? 0) - (a.costUsd ?? 0) || b.inputTokens - a.inputTokens);
}

/** Checks that shared a request share its cost equally. */
export function costReport(context: Context, dayCount: number): CostReport {
  const { store, clock } = context;
  const today = DateTime.fromMillis(clock.nowMs(), { zone: clock.zone() }).startOf('day');
  const days = Array.from({ length: dayCount }, (_, index) => today.minus({ days: dayCount - 1 - index }).startOf('day'));
  const startsMs = days.map((day) => day.toMillis());
  const byDay = days.map((day) => ({ label: day.toISODate() ?? '', ...totalUsage([]) }));
  const [byOwner, byModel] = [new Map<string, CostRow>(), new Map<string, CostRow>()];
  const sinceMs = startsMs[0] as number;
  const lastMs = today.endOf('day').toMillis();
  for (const request of store.requests.since(sinceMs)) {
    // Spent under a clock that ran ahead.
    if (request.atMs > lastMs) continue;
    addUsage(byDay[startsMs.findLastIndex((startMs) => startMs <= request.atMs)] as CostRow, request, 1);
    tally(byModel, request.model, request);
    for (const owner of request.owners) tally(byOwner, owner, request, 1 / request.owners.length);
  }
  return {
    today: usageOf(spendOfThis(context, 'day')),
    month: usageOf(spendOfThis(context, 'month')),
    budgetUsed: budgetUsed(context),
    byDay,
    byOwner: largestFirst(byOwner.values()).map((row) => ({
      ...row,
      label: ownerName(context, row.label as ModelRequestRecord['owners'][number]),
    })),
    byModel: largestFirst(byModel.values()),
    ...store.runs.countBeats(sinceMs),
  };
}
