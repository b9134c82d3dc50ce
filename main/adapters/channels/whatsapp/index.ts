// WhatsApp's Cloud API. Outside the 24 hours after the recipient last wrote, it may accept free text and report the loss only
// to a webhook, which Vigil cannot receive. So every message goes in a template, unless `freeText` is set.
import { z } from 'zod';
import { Failure } from '../../../core/failure.ts';
import type { ChannelKind } from '../../../core/ports/channels.ts';
import type { Entry } from '../../../core/ports/connections.ts';
import { MINUTE_MS } from '../../../core/units.ts';
import { requiredSecret } from '../../entry.ts';
import { type Answer, callService } from '../../http/service.ts';
import { optionalAddress, optionalText } from '../fields.ts';
import { messageText } from '../text/message.ts';
import { split } from '../text/split.ts';
import { marked, type Stretch, withLinksSpelledOut } from '../text/styled.ts';
import { form } from './form.ts';

// A template's body holds 1,024 characters, its own words included.
const MAX_CHARS = 900;
const WINDOW_CLOSED = 131047;
const rateLimitCodes = [4, 80007, 130429, 131048, 131056];
const passingCodes = [1, 2, 131000, 131016, 131057, 133004];
const advice: Record<number, string> = {
  190: 'The access token is wrong or has expired. Use a system user’s permanent token.',
  131030: 'A test number can write only to the recipients listed in the Meta app.',
  132000: 'The template must have exactly one variable, {{1}}, in its body.',
  132001: 'No approved template has that name and language. Check template and templateLanguage.',
};

const phonePattern = /^\+?(?:[ ().-]*\d){7,15}$/;
const phone = z.string().regex(phonePattern, 'must be a phone number with its country code, such as "+1 202 555 0100"');
const schema = z.looseObject({
  token: optionalText,
  tokenEnv: optionalText,
  phoneNumberId: z.union([z.string().regex(/^\d+$/, 'must be the digits that Meta shows as "Phone number ID"'), z.int().positive()]),
  to: phone,
  contacts: z.record(z.string(), phone).optional(),
  template: z.string({ error: 'is needed: the name of an approved template with one variable' }).min(1),
  templateLanguage: optionalText,
  freeText: z.boolean().optional(),
  baseUrl: optionalAddress,
});
type Config = z.infer<typeof schema>;

interface Body {
  messages: { id: string; message_status?: string }[];
  display_phone_number: string;
  error: { code: number; message: string; error_data?: { details?: string } };
}

function rendered(part: Stretch[]): string {
  return part
    .map(({ text, bold, italic, struck, code }) => {
      if (code) return text.includes('`') ? text : marked(text, ['```']);
      return marked(text, [struck ? '~' : '', bold ? '*' : '', italic ? '_' : '']);
    })
    .join('');
}

/** A template's variable may hold no line break, no tab and no long run of spaces. */
function onOneLine(text: string): string {
  return text.replace(/\s{4,}|\s*[\t\n\r]\s*/g, (space) => (/[\n\r]/.test(space) ? ' ↵ ' : ' '));
}

/** Without the plus, WhatsApp puts the sender's own country code in front. */
function numberOf({ to, contacts = {} }: Config, recipient: string | null): string | null {
  const written = recipient === null ? to : Object.hasOwn(contacts, recipient) ? contacts[recipient] : recipient;
  return written && phonePattern.test(written) ? `+${written.replace(/\D/g, '')}` : null;
}

async function ask(entry: Entry<Config>, path: string, signal: AbortSignal, message?: object): Promise<Answer<Body>> {
  const token = await requiredSecret(entry, 'token');
  const url = (entry.config.baseUrl ?? 'https://graph.facebook.com/v23.0').replace(/\/*$/, `/${entry.config.phoneNumberId}${path}`);
  const json = message && JSON.stringify({ messaging_product: 'whatsapp', recipient_type: 'individual', ...message });
  return callService<Body>({ service: 'WhatsApp', url, json, headers: { authorization: `Bearer ${token}` }, secrets: [token], signal });
}

/** The Cloud API's own code tells the cause. Its HTTP status is 400 for nearly all of them. */
function failureOf({ body: { error }, refusal }: Answer<Body>): Failure {
  if (!error) return refusal();
  const detail = [error.message, advice[error.code] ?? error.error_data?.details].filter(Boolean).join(' – ');
  if (rateLimitCodes.includes(error.code)) return refusal(detail, { transient: true, retryAfterMs: MINUTE_MS });
  return refusal(detail, passingCodes.includes(error.code) ? { transient: true } : undefined);
}

async function sendText(entry: Entry<Config>, to: string, text: string, signal: AbortSignal): Promise<Answer<Body>> {
  const { freeText, template: name, templateLanguage: code = 'en_US' } = entry.config;
  if (freeText) {
    const answer = await ask(entry, '/messages', signal, { to, type: 'text', text: { body: text, preview_url: false } });
    if (answer.body.error?.code !== WINDOW_CLOSED) return answer;
  }
  const components = [{ type: 'body', parameters: [{ type: 'text', text: onOneLine(text) }] }];
  return ask(entry, '/messages', signal, { to, type: 'template', template: { name, language: { code }, components } });
}

export const whatsapp: ChannelKind<Config> = {
  kind: 'whatsapp',
  schema,
  forms: [form],
  secretFields: ['token'],
  open: (entry) => ({
    recipients: () => Object.keys(entry.config.contacts ?? {}),
    isPrivate: (recipient) => numberOf(entry.config, recipient) === numberOf(entry.config, null),

    async split(message) {
      const fits = (part: Stretch[]): boolean => onOneLine(rendered(part)).length <= MAX_CHARS;
      return split(withLinksSpelledOut(await messageText(message)), { maxChars: MAX_CHARS, fits }).map(rendered);
    },

    async send(text, { recipient, signal }) {
      const to = numberOf(entry.config, recipient);
      if (!to)
        throw new Failure(`"${recipient}" is neither a contact nor a phone number. WhatsApp groups cannot be reached.`, {
          needsUser: true,
        });
      const answer = await sendText(entry, to, text, signal);
      if (!answer.ok) throw failureOf(answer);
      const [sent] = answer.body.messages ?? [];
      if (!sent) throw answer.refusal('The answer names no message.', {});
      if ((sent.message_status ?? 'accepted') === 'accepted') return;
      throw answer.refusal(
        `The message is held back (${sent.message_status}) and may never arrive. See the template in WhatsApp Manager.`,
        { needsUser: true },
      );
    },

    async probe(signal) {
      const answer = await ask(entry, '?fields=display_phone_number', signal);
      if (!answer.ok || !answer.body.display_phone_number) throw failureOf(answer);
      return `The token works for ${answer.body.display_phone_number}. Only a test message shows whether the template does.`;
    },
  }),
};
