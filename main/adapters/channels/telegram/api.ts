import { Failure, type FailureTraits } from '../../../core/failure.ts';
import type { Entry } from '../../../core/ports/connections.ts';
import { SECOND_MS } from '../../../core/units.ts';
import { requiredSecret } from '../../entry.ts';
import { callService } from '../../http/service.ts';
import type { Config } from './config.ts';
import type { Memory } from './state.ts';

export interface Message {
  message_id: number;
  chat: { id: number; type: 'private' | 'group' | 'supergroup' | 'channel' };
  from?: { id: number };
  text?: string;
  message_thread_id?: number;
  is_topic_message?: boolean;
  reply_to_message?: { message_id: number };
  forward_origin?: object;
  via_bot?: object;
  sender_chat?: object;
}

export interface Press {
  id: string;
  from: { id: number };
  message?: Pick<Message, 'message_id' | 'chat'>;
  data?: string;
}

export interface Update {
  update_id: number;
  message?: Message;
  callback_query?: Press;
}

interface Body<Result> {
  ok: boolean;
  result: Result;
  description: string;
  parameters: { retry_after?: number; migrate_to_chat_id?: number };
}

type Parameters = { chat_id?: number | string } & Record<string, unknown>;
export type Api = <Result>(method: string, parameters: Parameters, signal: AbortSignal, timeoutMs?: number) => Promise<Result>;

const badToken = 'The bot token is wrong or was revoked. Get it again from @BotFather.';
const advice: Record<number, string> = {
  401: badToken,
  404: badToken,
  409: 'Another program receives this bot’s messages. Stop it, or give Vigil a bot of its own.',
};

export function apiOf(entry: Entry<Config>, memory: Memory): Api {
  return async function api<Result>(method: string, parameters: Parameters, signal: AbortSignal, timeoutMs?: number): Promise<Result> {
    const token = await requiredSecret(entry, 'token');
    const botId = /^(\d+):[\w-]+$/.exec(token)?.[1];
    if (!botId)
      throw new Failure('That is not a Telegram bot token. It looks like 123456789:AA…, and comes from @BotFather.', { needsUser: true });
    if (memory.read().botId !== botId) memory.change({ botId, offset: null, sent: [] });

    // The offset is added here, once it is known to belong to this token.
    const { movedChats, offset } = memory.read();
    const chatId = movedChats[String(parameters.chat_id)] ?? parameters.chat_id;
    const json = JSON.stringify({ ...parameters, chat_id: chatId, ...(method === 'getUpdates' && offset !== null && { offset }) });
    const url = (entry.config.baseUrl ?? 'https://api.telegram.org').replace(/\/*$/, `/bot${token}/${method}`);
    const { body, status, ok, refusal } = await callService<Body<Result>>({
      service: 'Telegram',
      url,
      json,
      secrets: [token],
      signal,
      timeoutMs,
    });
    if (body.ok) return body.result as Result;

    const { retry_after: waitSeconds, migrate_to_chat_id: movedTo } = body.parameters ?? {};
    if (movedTo && chatId === parameters.chat_id) {
      memory.change({ movedChats: { ...movedChats, [String(chatId)]: movedTo } });
      return api(method, parameters, signal, timeoutMs);
    }
    let traits: FailureTraits | undefined;
    if (waitSeconds) traits = { transient: true, retryAfterMs: waitSeconds * SECOND_MS };
    else if (status === 409) traits = { needsUser: true };
    // A page from a proxy or a hotel's network, not from Telegram.
    else if (ok || body.ok === undefined) traits = { transient: true };
    throw refusal([body.description, body.ok === false && advice[status]].filter(Boolean).join(' – '), traits);
  };
}
