import { DateTime } from 'luxon';
import { z } from 'zod';
import type { Entry } from '../../../core/ports/connections.ts';
import type { SourceKind } from '../../../core/ports/sources.ts';
import type { Tool } from '../../../core/ports/tools.ts';
import { readTool } from '../../../core/tool.ts';
import { MINUTE_MS } from '../../../core/units.ts';
import { apiFields } from '../api.ts';
import { entryNamed } from '../entries.ts';
import { departure } from './departure.ts';
import { travelForms } from './forms.ts';
import { google, tomtom } from './routes.ts';

const routers = { google, tomtom };

const schema = z.looseObject({
  provider: z.enum(['google', 'tomtom']),
  ...apiFields,
  places: z.record(z.string(), z.string().trim().min(1)).refine((places) => Object.keys(places).length > 0, 'needs a place to start from'),
  spareMinutes: z.number().min(0).max(240).optional(),
});
type Config = z.infer<typeof schema>;

const timeOf = (written: string, zone: string): DateTime => DateTime.fromISO(written.trim().replace(' ', 'T'), { zone });

// Luxon would also take a time alone, as today by the system's clock, or a date alone, as midnight.
const arriveAt = z
  .string()
  .refine(
    (written) => /^\s*\d{4}-\d\d-\d\d[T ]\d\d:/.test(written) && timeOf(written, 'UTC').isValid,
    'must be a date and a time, such as 2027-01-11T15:00',
  )
  .describe('ISO date and time');

function travelTool(account: Entry<Config>): Tool {
  const { provider, places, spareMinutes = 5 } = account.config;
  const route = routers[provider](account);
  const names = Object.keys(places);
  const addressOf = (place: string): string =>
    Object.entries(places).find(([name]) => name.toLowerCase() === place.toLowerCase())?.[1] ?? place;
  const place = z.string().trim().max(500);
  return readTool({
    name: 'travel_time',
    description: `When to leave by car, in current traffic. Saved places: ${names.join(', ')}`,
    schema: z.object({ to: place.min(1), arriveAt, from: place.optional() }),
    content: 'private',
    async run(args, { nowMs, zone, signal }) {
      const trip = {
        from: args.from || (names[0] ?? ''),
        arriveAtMs: timeOf(args.arriveAt, zone).toMillis(),
        spareMs: spareMinutes * MINUTE_MS,
      };
      if (trip.arriveAtMs <= nowMs) return { text: 'The time to arrive has passed.' };
      return departure(trip, await route(addressOf(trip.from), addressOf(args.to), signal), nowMs, zone);
    },
  });
}

export const travelKind: SourceKind<Config> = {
  kind: 'travel',
  schema,
  secretFields: ['apiKey'],
  forms: travelForms,
  open(entries) {
    const tools = entries.slice(0, 1).map(travelTool);
    return {
      tools: async () => tools,
      async test(name, signal) {
        const account = entryNamed(entries, name);
        const [from = ['', ''], to = from] = Object.entries(account.config.places);
        const { durationMs } = await routers[account.config.provider](account)(from[1], to[1], signal);
        return to === from
          ? `The key works, and ${from[0]} was found.`
          : `From ${from[0]} to ${to[0]} takes ${Math.ceil(durationMs / MINUTE_MS)} min now.`;
      },
    };
  },
};
