import type { Offer } from '../../core/ports/sources.ts';
import { SECOND_MS } from '../../core/units.ts';
import type { Context } from '../context.ts';
import { sendTool } from '../delivery/send-tool.ts';
import { withDeadline } from '../waiting.ts';

/** The tools of what is connected. Those that change Vigil itself are the conversation's alone. */
export async function offeredTools(context: Context, signal: AbortSignal): Promise<Offer> {
  const offer = await withDeadline(context, { limitMs: 60 * SECOND_MS, what: 'A source', signal }, (own) => context.sources.tools(own));
  return { ...offer, tools: [...offer.tools, ...sendTool(context)] };
}
