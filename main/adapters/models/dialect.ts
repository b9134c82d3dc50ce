// What the two APIs have in common.
import type { AssistantMessage, ModelReply, ModelRequest, TokenCount } from '../../core/ports/models.ts';
import type { Endpoint } from './endpoint.ts';

export interface Dialect {
  path: string;
  body(request: ModelRequest, endpoint: Endpoint): object;
  /** Builds from a stream the body that an unstreamed request would have got. */
  gather(events: AsyncIterable<unknown>, endpoint: Endpoint, onText: (delta: string) => void): Promise<unknown>;
  read(body: unknown, request: ModelRequest, endpoint: Endpoint): ModelReply;
}

interface Verbatim {
  author: string;
  items: object[];
}

function authorOf({ api, baseUrl, model }: Endpoint): string {
  return `${api} ${baseUrl} ${model}`;
}

export function keepVerbatim(items: object[], endpoint: Endpoint): Verbatim {
  return { author: authorOf(endpoint), items };
}

/** Signed or encrypted reasoning is valid only for the model that wrote it. Any other gets the plain text and calls. */
export function verbatimFor(message: AssistantMessage, endpoint: Endpoint): object[] | undefined {
  const verbatim = message.verbatim as Verbatim | undefined;
  return verbatim?.author === authorOf(endpoint) ? verbatim.items : undefined;
}

export interface CacheDetails {
  cached_tokens?: unknown;
  cache_write_tokens?: unknown;
}

/** Null unless the figures make sense: servers that do not count send zeros, which must not pass for a free request. */
export function tokenCount(input: unknown, output: unknown, total: unknown, cache?: CacheDetails | null): TokenCount | null {
  const count = (value: unknown): number => (Number.isSafeInteger(value) ? Math.max(0, value as number) : 0);
  const inputTokens = count(input);
  if (inputTokens === 0) return null;
  const cachedInputTokens = Math.min(count(cache?.cached_tokens), inputTokens);
  const cacheWriteTokens = Math.min(count(cache?.cache_write_tokens), inputTokens - cachedInputTokens);
  // Gemini bills thinking as output, but shows it only in the total.
  return { inputTokens, outputTokens: Math.max(count(output), count(total) - inputTokens), cachedInputTokens, cacheWriteTokens };
}
