// What a model's plain-text answer means.
import { distance } from 'fastest-levenshtein';

export type Reply =
  | { kind: 'quiet' }
  | { kind: 'text'; text: string }
  /** A quiet token beside other words. `text` is the whole, and `rest` is without the token. */
  | { kind: 'mixed'; text: string; rest: string }
  | { kind: 'unusable'; reason: string; callAsText?: true };

const reasoningTag = '(?:think|thinking|thought|reasoning)';
// "No reply from the server" and no_reply@example.com are news, so inside other text only the exact tokens count.
const tokenInText =
  /[*`_~]{0,3}(?:[Hh][Ee][Aa][Rr][Tt][Bb][Ee][Aa][Tt]\\?_[Oo][Kk]|HEARTBEAT[ -]?OK|NO\\?_REPLY)(?![A-Za-z@])[*`_~]{0,3}[.!]?/g;
const toolCallForms = [
  /<\/?(?:tool_calls?|function_calls?|invoke|tool_use|tool_code)\b|<function[=>]|<report>|<[|｜][^>]{1,40}[|｜]>|\[TOOL_CALLS?\]|```tool_/,
  /"(?:name|tool)"\s*:\s*"[\w.-]+"\s*,\s*"(?:arguments|args|parameters|input)"\s*:/,
  // What the model was sent, said back.
  /<\/?tool_(?:response|result)\b|<check id=|<\/result>/,
  // As in a program: `web_get({…})`, `[web_get(url="…")]`.
  /^\[?\w+\(\s*(?:\{|\w+\s*=)/,
];
const reportForms = [
  // The whole, or one entry of it, as JSON.
  /\{\s*"checks"\s*:|\{\s*"id"\s*:\s*"[^"]+"\s*,\s*"status"\s*:\s*"(?:ok|alert|unable|escalate|none)"/,
  // As YAML or a list. An alert may well quote some other thing's id and status.
  /^(?:checks:\s+- id:|[ *-]*check (?:id\b|"))[^]{0,300}?\bstatus\**:[ *"]*(?:ok|alert|unable|escalate|none)\b/im,
];
const quotedCode = /```[^]*?```|`[^`\n]+`/g;

/** A tag that the text only speaks of, in backticks or unclosed in mid-line, is left alone. */
export function withoutReasoning(text: string): string {
  const [opening, closing] = [`<${reasoningTag}>`, `</${reasoningTag}>`];
  // Some servers put the opening tag in the prompt, so that only the closing one arrives.
  const openedByServer = `^(?:(?!${opening})[^])*${closing}(?<!\`${closing}(?=\`))`;
  return text
    .replace(/\[(\/?THINK)\]/g, '<$1>')
    .replace(new RegExp(`(?<=^|\\n)[ \\t]*${opening}[^]*?(?:${closing}|$)|(?<!\`)${opening}[^]*?${closing}`, 'gi'), '')
    .replace(new RegExp(openedByServer, 'i'), '')
    .replace(/<\/?final>/gi, '')
    .trim();
}

function isQuietToken(text: string): boolean {
  const letters = text
    .replace(/<\/?(?:b|i|p|em|strong|code|pre)>|```\w*\n/gi, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
  if (/^(?:heartbeatok|noreply)+$|^(?:status|result|verdict)heartbeatok$|^heartbeato$|^norepl$/.test(letters)) return true;
  const stem = /^(.{5,20}?)ok(?:ay|k)?$/.exec(letters)?.[1];
  // "HEARTBEAT_NOK" is one letter away, and means the opposite.
  if (stem === undefined || /n(?:ot?)?$/.test(stem)) return false;
  return distance(stem, 'heartbeat') <= 2 || /^(?:heart|beat)+$/.test(stem);
}

/** Text that keeps repeating itself has few distinct stretches. */
export function isLooping(text: string): boolean {
  const stretchChars = 12;
  const sample = text.slice(-4000).replace(/\s+/g, ' ');
  if (sample.length < 200) return false;
  const stretches = new Set(Array.from({ length: sample.length - stretchChars }, (_, start) => sample.slice(start, start + stretchChars)));
  return stretches.size / sample.length < 0.12;
}

/**
 * Give `toolNames` for a job's result or an answer. Those may look like a beat's report, and may quote code,
 * which passes for a tool call only when it names one of the tools.
 */
export function readReply(rawText: string, cutOff: boolean, toolNames?: string[]): Reply {
  const text = withoutReasoning(rawText);
  const unquoted = toolNames ? text.replace(quotedCode, (code) => (toolNames.some((name) => code.includes(name)) ? code : '…')) : text;
  if (cutOff) return { kind: 'unusable', reason: "The model's reply was cut off." };
  if (!/[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(text))
    return { kind: 'unusable', reason: 'The model ended with an empty reply, so it gave no verdict.' };
  if ([...toolCallForms, ...(toolNames ? [] : reportForms)].some((form) => form.test(unquoted)))
    return { kind: 'unusable', reason: 'The model wrote a tool call as text. It may not support tools.', callAsText: true };
  if (isQuietToken(text)) return { kind: 'quiet' };
  const rest = text.replace(tokenInText, '').trim();
  return rest === text ? { kind: 'text', text } : { kind: 'mixed', text, rest };
}
