// Form fields that several kinds of source share.
import type { Phrase } from '../../contract/language.ts';
import type { FormField } from '../../contract/settings.ts';

export const brand = (name: string): Phrase => ({ en: name, es: name, ko: name });

export const descriptionField: FormField = {
  key: 'description',
  type: 'text',
  optional: true,
  label: { en: 'What it is for', es: 'Para qué sirve', ko: '용도' },
  help: { en: 'The model sees this and the name.', es: 'El modelo ve esto y el nombre.', ko: '모델은 이 설명과 이름을 봅니다.' },
};

export const apiKeyField: FormField = { key: 'apiKey', type: 'secret', label: { en: 'API key', es: 'Clave de API', ko: 'API 키' } };
