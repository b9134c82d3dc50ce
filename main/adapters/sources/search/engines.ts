import { z } from 'zod';
import { Failure, traitsOf } from '../../../core/failure.ts';
import type { Clock } from '../../../core/ports/clock.ts';
import type { Entry } from '../../../core/ports/connections.ts';
import { SECOND_MS } from '../../../core/units.ts';
import { requiredSecret } from '../../entry.ts';
import { callApi } from '../api.ts';

export interface Search {
  query: string;
  within?: 'day' | 'month' | 'year';
}

export interface Hit {
  title: string;
  url: string;
  snippet: string;
}

export type Engine = (account: Entry<{ baseUrl?: string }>, search: Search, signal: AbortSignal, clock: Clock) => Promise<Hit[]>;

export const MAX_HITS = 6;

const braveResults = z.object({
  type: z.literal('search'),
  web: z.object({ results: z.array(z.object({ title: z.string(), url: z.string(), description: z.string().nullish() })) }).nullish(),
});

export const brave: Engine = async (account, { query, within }, signal, clock) => {
  const key = await requiredSecret(account, 'apiKey');
  const ask = (): Promise<z.infer<typeof braveResults>> =>
    callApi({
      baseUrl: account.config.baseUrl ?? 'https://api.search.brave.com',
      path: '/res/v1/web/search',
      query: {
        q: query,
        count: String(MAX_HITS),
        text_decorations: 'false',
        freshness: within && { day: 'pd', month: 'pm', year: 'py' }[within],
      },
      headers: { 'x-subscription-token': key },
      key,
      signal,
      expects: braveResults,
    });
  // The smallest plan allows one request a second, and a model often searches twice at once.
  for (let attempt = 1; ; attempt++) {
    try {
      return ((await ask()).web?.results ?? []).map(({ title, url, description }) => ({ title, url, snippet: description ?? '' }));
    } catch (error) {
      const { transient, unreachable } = traitsOf(error);
      if (!transient || unreachable || attempt === 3) throw error;
      await clock.sleep(1.1 * SECOND_MS, signal);
    }
  }
};

const searxngResults = z.object({
  results: z.array(z.object({ title: z.string(), url: z.string(), content: z.string().nullish() })),
  unresponsive_engines: z.array(z.unknown()).optional(),
});

export const searxng: Engine = async ({ config }, { query, within }, signal) => {
  const found = await callApi({
    baseUrl: config.baseUrl ?? '',
    path: '/search',
    // "!!" would redirect the search to another site.
    query: { q: query.replace(/!{2,}/g, ''), format: 'json', time_range: within },
    signal,
    expects: searxngResults,
    whenRefused: "Add json to search.formats in SearXNG's settings.yml.",
  });
  if (found.results.length === 0 && found.unresponsive_engines?.length)
    throw new Failure("SearXNG's search engines did not answer it.", { transient: true });
  return found.results.map(({ title, url, content }) => ({ title, url, snippet: content ?? '' }));
};
