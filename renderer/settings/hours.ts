import type { ActiveHours } from '../../main/contract/settings.ts';
import { setSetting } from './edits.ts';

/** Active hours as time fields hold them. */
export interface Hours {
  start: string;
  end: string;
  timezone: string;
}

export const usualHours: Hours = { start: '07:00', end: '22:00', timezone: '' };

export function hoursOf({ startMinute, endMinute, zone }: ActiveHours): Hours {
  const clock = (minute: number): string => new Date(minute * 60_000).toISOString().slice(11, 16);
  return { start: clock(startMinute), end: clock(endMinute), timezone: zone ?? '' };
}

/** Null lifts the limit. A time field cannot hold 24:00. */
export function saveHours(hours: Hours | null): Promise<unknown> {
  const written = hours && {
    start: hours.start,
    end: hours.end === '00:00' ? '24:00' : hours.end,
    ...(hours.timezone && { timezone: hours.timezone }),
  };
  return setSetting(['heartbeat', 'activeHours'], written);
}
