import { useState } from 'react';
import type { ProviderPreset } from '../../../main/contract/settings.ts';
import { call } from '../../bridge/call.ts';
import { useWords } from '../../bridge/status.ts';
import type { Settings, SettingsChange } from '../../bridge/types.ts';
import { joinEdits, type Secret, secretEdit } from '../edits.ts';
import { words } from './words.ts';

export const CUSTOM_PROVIDER = 'custom';

interface Fields {
  /** Empty for no model. */
  provider: string;
  baseUrl: string;
  key: string;
  model: string;
  cheapModel: string;
}

export interface ModelDraft extends Fields {
  preset: ProviderPreset | undefined;
  secret: Secret;
  unsaved: boolean;
  /** The key was given for another server, so saving forgets it. */
  movesHost: boolean;
  /** `provider/model`, once both are there. */
  fullName: string | null;
  change(changes: Partial<Fields>): void;
  choose(provider: string, found?: Partial<Fields>): void;
  save(): Promise<void>;
}

function nameAt(provider: string, fullName: string | null): string | undefined {
  return fullName?.startsWith(`${provider}/`) ? fullName.slice(provider.length + 1) : undefined;
}

function fieldsFor(provider: string, { values, presets }: Settings): Fields {
  const preset = presets.find(({ id }) => id === provider);
  const inUse = nameAt(provider, values.model);
  return {
    provider,
    baseUrl: values.providers[provider]?.baseUrl ?? preset?.baseUrl ?? '',
    key: '',
    model: inUse ?? preset?.suggestedModel ?? '',
    cheapModel: (inUse ? nameAt(provider, values.heartbeat.model) : preset?.suggestedCheapModel) ?? '',
  };
}

export function useModelDraft(settings: Settings): ModelDraft {
  const t = useWords(words);
  const { values } = settings;
  const [edited, setEdited] = useState<Fields | null>(null);
  const inForce = fieldsFor(values.model?.split('/')[0] ?? '', settings);
  const fields = edited ?? inForce;
  const { provider } = fields;
  const secret = {
    id: `providers.${provider}.apiKey`,
    path: ['providers', provider, 'apiKey'],
    variable: values.providers[provider]?.apiKeyEnv,
  };
  const savedUrl = fieldsFor(provider, settings).baseUrl;
  const hasKey = secret.variable !== undefined || settings.secretsSet.includes(secret.id);
  const movesHost = hasKey && URL.parse(fields.baseUrl)?.hostname !== URL.parse(savedUrl)?.hostname;
  const qualified = (name: string): string | null => (provider && name.trim() ? `${provider}/${name.trim()}` : null);

  async function save(): Promise<void> {
    if (!edited) return;
    if (provider && !fields.baseUrl.trim()) throw new Error(t('needAddress'));
    if (provider && !fields.model.trim()) throw new Error(t('needName'));
    const changes: SettingsChange[] = [{ path: ['model'], value: qualified(fields.model) }];
    // A heartbeat model from another provider, written by hand, is left alone until this field is changed.
    if (!provider || fields.cheapModel !== inForce.cheapModel || provider !== inForce.provider) {
      changes.push({ path: ['heartbeat', 'model'], value: qualified(fields.cheapModel) });
    }
    if (fields.baseUrl !== savedUrl) changes.push({ path: ['providers', provider, 'baseUrl'], value: fields.baseUrl.trim() });
    const forgetKey = {
      changes: secret.variable ? [{ path: ['providers', provider, 'apiKeyEnv'], value: null }] : [],
      secrets: { [secret.id]: null },
    };
    await call('settings.set', joinEdits([{ changes }, movesHost ? forgetKey : {}, secretEdit(settings, secret, fields.key)]));
    setEdited(null);
  }

  return {
    ...fields,
    preset: settings.presets.find(({ id }) => id === provider),
    secret,
    movesHost,
    unsaved: edited !== null,
    fullName: qualified(fields.model),
    change: (changes) => setEdited({ ...fields, ...changes }),
    choose: (chosen, found) => setEdited({ ...fieldsFor(chosen, settings), ...found }),
    save,
  };
}
