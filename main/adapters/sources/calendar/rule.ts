// Recurrence on the wall clock. A wall time is held as the instant at which UTC shows it, so no zone enters here.
import { DateTime } from 'luxon';
import { RRuleTemporal } from 'rrule-temporal';
import { Failure } from '../../../core/failure.ts';
import { DAY_MS } from '../../../core/units.ts';
import { basicFormat } from './basic-format.ts';

const MAX_STEPS = 20_000;
const MAX_CANDIDATES = 40_000;
const periodDays: Record<string, number> = { years: 366, months: 31, weeks: 7 };
const units = { YEARLY: 'years', MONTHLY: 'months', WEEKLY: 'weeks', DAILY: 'days', HOURLY: 'hours', MINUTELY: 'minutes' } as const;

const wall = (wallMs: number): DateTime => DateTime.fromMillis(wallMs, { zone: 'utc' });

export function partsOf(rule: string): Record<string, string | undefined> {
  return Object.fromEntries(
    [
      ...rule
        .toUpperCase()
        .replaceAll(' ', '')
        .matchAll(/([\w-]+)=([^;]+)/g),
    ].map(([, key, value]) => [key, value]),
  );
}

/** The library makes every candidate of a period in one step, so a rule with every day, hour and minute gets no step at all. */
function stepsAllowed(parts: ReturnType<typeof partsOf>, unit: string): number {
  const listed = (key: string): number => parts[key]?.split(',').length ?? 1;
  const picksDays = parts.BYDAY ?? parts.BYMONTHDAY ?? parts.BYYEARDAY ?? parts.BYWEEKNO;
  const candidates = (picksDays ? (periodDays[unit] ?? 1) : listed('BYMONTH')) * listed('BYHOUR') * listed('BYMINUTE');
  return Math.min(MAX_STEPS, Math.floor(MAX_CANDIDATES / candidates));
}

/** The wall times that a rule gives between two others, inclusive. `UNTIL` is left to the caller, who knows the zone. */
export function expandRule(rule: string, startWallMs: number, fromWallMs: number, toWallMs: number): number[] {
  const { UNTIL, ...parts } = partsOf(rule);
  const unit = units[parts.FREQ as keyof typeof units] as (typeof units)[keyof typeof units] | undefined;
  const interval = Number(parts.INTERVAL ?? 1);
  const isSound =
    Number.isInteger(interval) && interval >= 1 && interval < 10_000 && /^\d+$/.test(parts.COUNT ?? '1') && !parts.BYSECOND?.includes(',');
  if (!unit || !isSound) throw new Failure('its repeat rule cannot be read');
  if (toWallMs < Math.max(startWallMs, fromWallMs)) return [];
  const maxIterations = stepsAllowed(parts, unit);
  if (maxIterations < 2) throw new Failure('its repeat rule names too many times');

  let start = wall(startWallMs);
  if ((unit === 'months' || unit === 'years') && !(parts.BYDAY || parts.BYMONTHDAY || parts.BYYEARDAY || parts.BYWEEKNO)) {
    // Said outright, so that the 31st skips a short month and is not pulled back to the 30th.
    parts.BYMONTHDAY = String(start.day);
    if (unit === 'years') parts.BYMONTH ??= String(start.month);
  }
  // Whole periods before the span are skipped, unless they have to be counted.
  const periodsToSkip = parts.COUNT ? 0 : Math.floor(wall(fromWallMs).diff(start, unit).get(unit) / interval) - 1;
  if (periodsToSkip > 0) start = start.plus({ [unit]: periodsToSkip * interval });

  // The library loses step when a daily rule has both an interval and weekdays, so the interval is then applied here.
  const everyDays = unit === 'days' && parts.BYDAY ? interval : 1;
  const isInStep = (wallMs: number): boolean => (Math.floor(wallMs / DAY_MS) - Math.floor(startWallMs / DAY_MS)) % everyDays === 0;
  if (everyDays > 1) delete parts.INTERVAL;

  const { COUNT = 'Infinity', ...endless } = parts;
  const body = Object.entries(endless).map(([key, value]) => `${key}=${value}`);
  const rruleString = `DTSTART:${basicFormat(start.toMillis())}\nRRULE:${body.join(';')};UNTIL=${basicFormat(toWallMs)}`;
  try {
    const found = new RRuleTemporal({ rruleString, maxIterations }).all((_time, index) => {
      if (index >= MAX_STEPS) throw new RangeError('Too many occurrences');
      return everyDays > 1 || index < Number(COUNT);
    });
    const counted = found
      .map(({ epochMilliseconds }) => epochMilliseconds)
      .filter(isInStep)
      .slice(0, Number(COUNT));
    return counted.filter((wallMs) => wallMs >= fromWallMs);
  } catch {
    throw new Failure('its repeat rule cannot be read, or takes too many steps');
  }
}
