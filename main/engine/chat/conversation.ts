// The stored conversation, which cannot grow without bound.
import { summaryInstructions } from '../../agent/prompt.ts';
import type { ChatMessage, Item } from '../../contract/inbox.ts';
import type { ModelMessage } from '../../core/ports/models.ts';
import { bounded } from '../../core/text.ts';
import { readReply } from '../../core/verdict/reply.ts';
import type { Context } from '../context.ts';
import type { ActiveRun } from '../runs/active-run.ts';

const MAX_MESSAGES = 200;
const MAX_PROMPT_CHARS = 24_000;
const MAX_HEARTBEAT_CHARS = 4000;
const MAX_NOTICE_CHARS = 4000;

/** Oldest first, after the summary. */
export function history({ store }: Context): ChatMessage[] {
  return store.conversation.all().sort((a, b) => Number(b.role === 'summary') - Number(a.role === 'summary'));
}

export function addMessage(context: Context, role: ChatMessage['role'], text: string, itemId: number | null = null): void {
  const { conversation } = context.store;
  conversation.insert({ role, text, itemId, atMs: context.clock.nowMs() });
  const messages = conversation.all();
  if (messages.length <= MAX_MESSAGES) return;
  // Old alerts go first, for the inbox still has them.
  const older = messages.slice(0, MAX_MESSAGES / 2);
  const dropped = older.find((message) => message.role === 'notice') ?? older.find((message) => message.role !== 'summary');
  if (dropped) conversation.remove(dropped.id);
}

export function rememberNotice(context: Context, { id, title, body }: Item): void {
  addMessage(context, 'notice', bounded(`${title}\n${body}`.trim(), MAX_NOTICE_CHARS), id);
}

/** The newest thing that the user or the assistant said. The heartbeat's own alerts are no reason for it to look again. */
export function newestSpokenId(context: Context): number {
  return history(context).findLast(({ role }) => role === 'user' || role === 'assistant')?.id ?? 0;
}

function newest(messages: ChatMessage[], maxChars: number): ChatMessage[] {
  let room = maxChars;
  const tooOld = messages.findLastIndex(({ text }) => (room -= Math.min(text.length, maxChars / 2)) < 0);
  return messages.slice(tooOld + 1).map((message) => ({ ...message, text: bounded(message.text, maxChars / 2) }));
}

function asText(messages: ChatMessage[]): string {
  return messages.map(({ role, text }) => `${role}: ${text}`).join('\n');
}

/** The bounded view that the heartbeat gets when it shares the conversation. */
export function conversationText(context: Context): string {
  return asText(newest(history(context), MAX_HEARTBEAT_CHARS));
}

export function conversationMessages(context: Context): ModelMessage[] {
  const { summary = [], rest = [] } = Object.groupBy(history(context), ({ role }) => (role === 'summary' ? 'summary' : 'rest'));
  return [...summary, ...newest(rest, MAX_PROMPT_CHARS)].map(({ role, text }): ModelMessage => {
    if (role === 'user') return { role, text };
    if (role === 'summary') return { role: 'user', text: `[Summary of the conversation so far]\n${text}` };
    return { role: 'assistant', text: role === 'notice' ? `[Vigil told the user]\n${text}` : text, calls: [] };
  });
}

/** Puts a summary in place of the older messages once they no longer fit in a prompt. */
export async function compact(context: Context, run: ActiveRun, model: string): Promise<void> {
  const messages = history(context);
  if (newest(messages, MAX_PROMPT_CHARS).length === messages.length) return;
  const older = messages.slice(0, -newest(messages, MAX_PROMPT_CHARS / 2).length);
  const text = asText([
    ...older.filter(({ role }) => role === 'summary'),
    ...newest(
      older.filter(({ role }) => role !== 'summary'),
      2 * MAX_PROMPT_CHARS,
    ),
  ]);
  const { message, cutOff } = await run.complete(
    {
      model,
      tools: [],
      messages: [
        { role: 'system', text: summaryInstructions },
        { role: 'user', text },
      ],
    },
    ['chat'],
  );
  const summary = readReply(message.text, cutOff, []);
  if (summary.kind !== 'text') return;
  context.store.transaction(() => {
    for (const { id } of older) context.store.conversation.remove(id);
    addMessage(context, 'summary', bounded(summary.text, MAX_NOTICE_CHARS));
  });
}
