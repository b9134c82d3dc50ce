// What Slack and Discord share: a secret address that posts to one channel, which other people read unless the user says otherwise.
import { z } from 'zod';
import type { ConnectionForm } from '../../contract/settings.ts';
import type { ChannelKind } from '../../core/ports/channels.ts';
import { optionalAddress, optionalText } from './fields.ts';

const schema = z.looseObject({ url: optionalAddress, urlEnv: optionalText, shared: z.boolean().optional() });

type Kind = ChannelKind<z.infer<typeof schema>>;

interface IncomingWebhook {
  service: string;
  help: ConnectionForm['help'];
  placeholder: string;
  open(...args: Parameters<Kind['open']>): Omit<ReturnType<Kind['open']>, 'recipients' | 'isPrivate'>;
}

export function incomingWebhook({ service, help, placeholder, open }: IncomingWebhook): Kind {
  const kind = service.toLowerCase();
  const urlLabel = { en: 'Webhook URL', es: 'URL del webhook', ko: '웹훅 URL' };
  const form: ConnectionForm = {
    id: kind,
    section: 'channels',
    kind,
    label: { en: service, es: service, ko: service },
    help,
    values: {},
    fields: [{ key: 'url', type: 'secret', format: 'address', label: urlLabel, placeholder }],
  };
  // A form of its own, because a switch that is not set shows as off, and `shared` is on unless set.
  const privateForm: ConnectionForm = {
    ...form,
    id: `${kind}-private`,
    label: { en: `${service}, read only by you`, es: `${service}, solo para ti`, ko: `${service} (나만 읽음)` },
    values: { shared: false },
  };
  return {
    kind,
    schema,
    forms: [form, privateForm],
    secretFields: ['url'],
    open: (entry, host) => ({
      ...open(entry, host),
      recipients: () => [],
      isPrivate: (recipient) => recipient === null && entry.config.shared === false,
    }),
  };
}
