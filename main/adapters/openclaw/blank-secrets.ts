// People paste keys into notes and prompts. These are the ones that openclaw.json names, and those with a telltale shape.
import type { OpenClawFindings } from '../../core/ports/openclaw.ts';
import { isRecord } from '../home/records.ts';

const BLANK = '[secret removed]';
const secretKey = /(token|key|secret|password|passwd|authorization|cookie)$/i;
const shapes = [
  /\b(?:sk-|ghp_|gho_|github_pat_|xox[abp]-|ntn_|gsk_|hf_|AIza|AKIA)(?=[\w-]{0,200}[\dA-Z])[\w-]{16,}/g,
  /(?<!\d)\d{8,12}:[\w-]{35}/g,
  /(?<=discord(?:app)?\.com\/api\/webhooks\/|hooks\.slack\.com\/services\/)[\w/-]+/g,
  /(?<=\bBearer )(?=[\w.~+/=-]{0,200}\d)[\w.~+/=-]{16,}/g,
  /(?<=(?:api[ _-]?key|token|secret|password)["'`*]{0,3} ?[:=]["'`* ]{0,4})(?=[^\s"'`&]{0,200}\d)[^\s"'`&$*<[][^\s"'`&]{7,}/gi,
  /(?<=:\/\/[^\s/:@]{1,100}:)[^\s/@]{1,200}(?=@)/g,
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\w\s+/=]*(?:-----END [A-Z ]{0,20}PRIVATE KEY-----)?/g,
];

function secretsIn(config: unknown): string[] {
  const found = new Set<string>();
  const blocks = [config];
  for (const block of blocks) {
    for (const [key, value] of isRecord(block) || Array.isArray(block) ? Object.entries(block) : []) {
      if (typeof value !== 'string') blocks.push(value);
      else if (secretKey.test(key) && value.length >= 8 && !value.startsWith('${')) found.add(value);
    }
  }
  return [...found].sort((a, b) => b.length - a.length);
}

export function blankSecrets(found: OpenClawFindings, config: unknown): void {
  const patterns = [...secretsIn(config), ...shapes];
  const cleaned = (text: string): string => patterns.reduce<string>((rest, pattern) => rest.replaceAll(pattern, BLANK), text);
  // A job with no name is named after its prompt, here and in the report.
  for (const { input } of found.jobs) input.name = cleaned(input.name);
  found.notCarried = found.notCarried.map(cleaned);
  const blanked = (text: string, place: string): string => {
    const clean = cleaned(text);
    if (clean !== text) found.notCarried.push(`What looks like a secret in ${place}. "${BLANK}" stands in its place.`);
    return clean;
  };
  if (found.checklist) found.checklist.text = blanked(found.checklist.text, 'the checklist');
  for (const task of found.tasks) task.prompt &&= blanked(task.prompt, `the task "${task.name}"`);
  for (const note of found.notes) note.text = blanked(note.text, note.name);
  for (const { input } of found.jobs) {
    input.text = blanked(input.text, `the job "${input.name}"`);
    input.description &&= blanked(input.description, `the description of "${input.name}"`);
  }
}
