import type { Settings } from '../../contract/settings.ts';
import { Failure, messageOf, traitsOf } from '../../core/failure.ts';
import type { Secrets } from '../../core/ports/home.ts';
import type { Models } from '../../core/ports/models.ts';
import { MINUTE_MS, SECOND_MS } from '../../core/units.ts';
import { endpointOf, keyOf } from './endpoint.ts';
import { localPresets, presets } from './presets.ts';
import { costUsd } from './prices.ts';
import type { Limits } from './transport.ts';

// A model that thinks, or runs on a laptop, can be silent for minutes. The run's own deadline usually comes first.
const REPLY_LIMITS: Limits = { silenceMs: 4 * MINUTE_MS, replyBytes: 16 * 1024 * 1024 };
const DISCOVERY_DEADLINE_MS = 3 * SECOND_MS;

export function openModels({ settings, secrets }: { settings: () => Settings | null; secrets: Secrets }, limits = REPLY_LIMITS): Models {
  return {
    presets,
    assertKnownProvider: (model) => void endpointOf(model, settings()),

    async complete(request) {
      const endpoint = endpointOf(request.model, settings());
      const key = await keyOf(endpoint, settings(), secrets);
      const { complete } = await import('./client.ts');
      try {
        return await complete({ endpoint, key, signal: request.signal, limits }, request);
      } catch (error) {
        const redacted = secrets.redact(messageOf(error));
        throw redacted === messageOf(error) ? error : new Failure(redacted, traitsOf(error));
      }
    },

    async costUsd(model, tokens) {
      try {
        return await costUsd(endpointOf(model, settings()), tokens);
      } catch {
        // An unknown provider, or counts that the price list rejects.
        return null;
      }
    },

    async discover(signal) {
      const { listModels } = await import('./client.ts');
      const deadline = AbortSignal.any([signal, AbortSignal.timeout(DISCOVERY_DEADLINE_MS)]);
      const answers = await Promise.allSettled(
        localPresets.map(async ({ id }) => {
          const endpoint = endpointOf(`${id}/any`, settings());
          const models = await listModels({ endpoint, key: await keyOf(endpoint, settings(), secrets), signal: deadline, limits });
          return { provider: id, baseUrl: endpoint.baseUrl, models };
        }),
      );
      return answers.flatMap((answer) => (answer.status === 'fulfilled' ? [answer.value] : []));
    },
  };
}
