import { Failure } from '../../core/failure.ts';
import { SECOND_MS } from '../../core/units.ts';
import { requiredSecret } from '../entry.ts';
import { addressOf, callService } from '../http/service.ts';
import { incomingWebhook } from './incoming-webhook.ts';
import { isRecovery, messageText } from './text/message.ts';
import { split } from './text/split.ts';
import { isOrdinaryLink, marked, type Stretch, withLinksSpelledOut } from './text/styled.ts';

const service = 'Discord';
const MAX_CHARS = 2000;
const SUPPRESS_EMBEDS = 1 << 2;
const SUPPRESS_NOTIFICATIONS = 1 << 12;
// Starts a stored part that makes no sound. No text can, since its backslashes are doubled.
const QUIET_MARK = '\\quiet ';

/** Discord takes an address whole, so a backslash inside one would break it. */
function escaped(text: string): string {
  return text
    .replace(/https?:\/\/[^\s<]*[^\s<.,:;"')\]]|[\\*_~|`[<]/g, (match) => (match.length === 1 ? `\\${match}` : match))
    .replace(/^( *)(#{1,3} |-#? |>)/gm, '$1\\$2')
    .replace(/^( *\d+)\. /gm, '$1\\. ');
}

function rendered(part: Stretch[]): string {
  return part
    .map(({ text, bold, italic, struck, code, url }) => {
      // Nothing can be escaped inside code, so a zero-width space keeps backticks from closing it.
      if (code === 'block') return `\`\`\`\n${text.replace(/`(?=`)/g, '`\u200b')}\n\`\`\``;
      if (code) return text.includes('`') ? `\`\` ${text.replace(/`(?=`)/g, '`\u200b')} \`\`` : `\`${text}\``;
      const words = marked(escaped(text), [struck ? '~~' : '', bold ? '**' : '', italic ? '*' : '']);
      return url ? `[${words.replaceAll(']', '\\]')}](${url.replaceAll('(', '%28').replaceAll(')', '%29')})` : words;
    })
    .join('');
}

interface Body {
  id: string;
  name: string;
  channel_id: string;
  message: string;
  retry_after: number;
}

async function ask(url: string, signal: AbortSignal, json?: string): Promise<Partial<Body>> {
  const { ok, status, body, refusal } = await callService<Body>({ service, url, json, signal });
  if (ok && body.id) return body;
  if (ok) throw new Failure('That address is not a Discord webhook. Copy the webhook’s URL, not the channel’s link.', { needsUser: true });
  if (status === 429 && body.retry_after)
    throw refusal(body.message, { transient: true, retryAfterMs: Math.ceil(body.retry_after * SECOND_MS) });
  if (status === 401 || status === 404) throw refusal('The webhook was deleted, or its URL is wrong. Copy it again from Discord.');
  throw refusal(body.message);
}

/** A webhook belongs to one channel. A recipient is that channel's id, or the id of a thread in it. */
async function threadOf(recipient: string, url: string, signal: AbortSignal): Promise<string | null> {
  const id = /^(?:channel:|thread:)?(\d+)$/.exec(recipient)?.[1];
  if (!id)
    throw new Failure(`A Discord webhook posts to its own channel or a thread in it, so it cannot reach "${recipient}".`, {
      needsUser: true,
    });
  return (await ask(url, signal)).channel_id === id ? null : id;
}

export const discord = incomingWebhook({
  service,
  help: {
    en: 'In Discord, open the channel’s settings, then Integrations, Webhooks, New Webhook, and copy its URL.',
    es: 'En Discord, abre los ajustes del canal, luego Integraciones, Webhooks, Nuevo webhook, y copia su URL.',
    ko: 'Discord의 채널 설정에서 연동, 웹후크, 새 웹후크를 차례로 선택하고 URL을 복사하세요.',
  },
  placeholder: 'https://discord.com/api/webhooks/…',
  open: (entry) => ({
    async split(message) {
      const text = withLinksSpelledOut(await messageText(message), isOrdinaryLink);
      const mark = isRecovery(message.item) ? QUIET_MARK : '';
      return split(text, { maxChars: MAX_CHARS, fits: (part) => rendered(part).length <= MAX_CHARS }).map((part) => mark + rendered(part));
    },

    async send(part, { recipient, signal }) {
      const quiet = part.startsWith(QUIET_MARK);
      const content = quiet ? part.slice(QUIET_MARK.length) : part;
      const flags = SUPPRESS_EMBEDS | (quiet ? SUPPRESS_NOTIFICATIONS : 0);
      const url = addressOf(service, await requiredSecret(entry, 'url'));
      const thread = recipient === null ? null : await threadOf(recipient, url.href, signal);
      if (thread) url.searchParams.set('thread_id', thread);
      // Without `wait`, Discord reports success for a message that it then fails to save.
      url.searchParams.set('wait', 'true');
      await ask(url.href, signal, JSON.stringify({ content, allowed_mentions: { parse: [] }, flags }));
    },

    async probe(signal) {
      const { id, name } = await ask(await requiredSecret(entry, 'url'), signal);
      return `The webhook "${name ?? id}" exists.`;
    },
  }),
});
