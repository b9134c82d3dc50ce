// Text travels in rich text blocks. Slack parses nothing inside them: a mention is an element of its own, and Vigil writes none.
import { Failure } from '../../core/failure.ts';
import { shorten } from '../../core/text.ts';
import { requiredSecret } from '../entry.ts';
import { type Answer, callService } from '../http/service.ts';
import { incomingWebhook } from './incoming-webhook.ts';
import { messageText } from './text/message.ts';
import { split } from './text/split.ts';
import { isOrdinaryLink, type Stretch, textOf, withLinksSpelledOut } from './text/styled.ts';

const service = 'Slack';
const MAX_CHARS = 3000;
const MAX_BLOCK_CHARS = 12_000;
const MAX_PREVIEW_CHARS = 300;

const adviceByCode: [RegExp, string][] = [
  [/^(no_service|no_active_hooks|no_team|invalid_token)/, 'The webhook was removed, or its URL is wrong. Copy it again from Slack.'],
  [/^channel_(is_archived|not_found)/, 'Its channel is archived or gone. Add a webhook for another channel.'],
  [/^(action_prohibited|posting_to_general)/, 'An administrator does not allow this webhook to post there.'],
];

function elementsOf({ text, bold, italic, struck, code, url }: Stretch): object[] {
  const style = bold || italic || struck || code === 'inline' ? { bold, italic, strike: struck, code: code === 'inline' } : undefined;
  if (url) return [{ type: 'link', url, text, style }];
  // Nor does Slack find addresses in rich text.
  const pieces = code ? [text] : text.split(/(https?:\/\/[^\s<>]*[^\s<>.,:;!?"')\]])/).filter(Boolean);
  return pieces.map((piece) =>
    !code && isOrdinaryLink(piece) ? { type: 'link', url: piece, style } : { type: 'text', text: piece, style },
  );
}

function blocksOf(part: Stretch[]): object[] {
  const sections: { type: string; elements: object[] }[] = [];
  for (const stretch of part) {
    const type = stretch.code === 'block' ? 'rich_text_preformatted' : 'rich_text_section';
    if (sections.at(-1)?.type !== type) sections.push({ type, elements: [] });
    sections.at(-1)?.elements.push(...elementsOf(stretch));
  }
  return [{ type: 'rich_text', elements: sections }];
}

/** What a notification shows. Slack does parse this one, so `<!here>` is escaped, and a zero-width space breaks `@here`. */
function previewOf(part: Stretch[]): string {
  const text = shorten(textOf(part), MAX_PREVIEW_CHARS);
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('@', '@\u200b');
}

/** Slack answers with one word, such as "ok" or "no_service". */
function failureOf({ ok, status, text, refusal }: Answer<unknown>): Failure {
  const code = /^[a-z_]{1,40}$/.exec(text.trim())?.[0];
  if (ok || (!code && status < 429))
    return new Failure('That address is not a Slack webhook. Copy the URL under Incoming Webhooks.', { needsUser: true });
  const advice = adviceByCode.find(([codes]) => codes.test(code ?? ''))?.[1];
  // A message that Slack cannot take must not hold up the next.
  return refusal(advice ? `${code}. ${advice}` : code, status === 400 && !advice ? {} : undefined);
}

export const slack = incomingWebhook({
  service,
  help: {
    en: 'At api.slack.com/apps, create an app, switch on Incoming Webhooks, add one for a channel, and copy its URL.',
    es: 'En api.slack.com/apps, crea una app, activa Incoming Webhooks, añade uno para un canal y copia su URL.',
    ko: 'api.slack.com/apps에서 앱을 만들고 Incoming Webhooks를 켠 뒤, 채널에 웹훅을 추가하고 URL을 복사하세요.',
  },
  placeholder: 'https://hooks.slack.com/services/…',
  open: (entry) => ({
    async split(message) {
      const text = withLinksSpelledOut(await messageText(message), isOrdinaryLink);
      const fits = (part: Stretch[]): boolean => JSON.stringify(blocksOf(part)).length <= MAX_BLOCK_CHARS;
      return split(text, { maxChars: MAX_CHARS, fits }).map((part) =>
        JSON.stringify({ text: previewOf(part), blocks: blocksOf(part), mrkdwn: false, unfurl_links: false, unfurl_media: false }),
      );
    },

    async send(json, { recipient, signal }) {
      if (recipient !== null)
        throw new Failure(`A Slack webhook posts to one channel. To reach "${recipient}", add a channel for it.`, { needsUser: true });
      const answer = await callService({ service, url: await requiredSecret(entry, 'url'), json, signal });
      if (!answer.ok || answer.text.trim() !== 'ok') throw failureOf(answer);
    },

    // Slack judges the address before the message, and posts no empty one.
    async probe(signal) {
      const answer = await callService({ service, url: await requiredSecret(entry, 'url'), json: '{}', signal });
      if (answer.status !== 400 || !/^(no_text|invalid_payload|missing_text)/.test(answer.text)) throw failureOf(answer);
      return 'Slack answers at that address. Only a test message shows whether it may post.';
    },
  }),
});
