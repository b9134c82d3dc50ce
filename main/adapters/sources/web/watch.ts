import type { WatchOptions } from '../../../core/checklist/watch.ts';
import { Failure } from '../../../core/failure.ts';
import type { Reading, SourceHost } from '../../../core/ports/sources.ts';
import type { ToolContext } from '../../../core/ports/tools.ts';
import { digest } from '../../../core/text.ts';
import { isSuccess } from '../../http/status.ts';
import { parseJson } from '../../json.ts';
import { whyNoAnswer } from '../hosts/offline.ts';
import { hasPatterns } from '../narrow/keep.ts';
import { jsonFields, needsOnly, readingOf } from '../reading.ts';
import { documentOf } from './document.ts';
import { download, type Download, privacyOf, TIMEOUT_MS, TOO_LARGE } from './download.ts';
import type { Origins } from './origins.ts';
import { replyFailure } from './youtube.ts';

/** No site may answer with this, only a network that stands in its way. */
const NETWORK_SIGN_IN_STATUS = 511;

type UrlWatch = { url: string } & WatchOptions;

export const replyFields = ({ status, ms }: Pick<Download, 'status' | 'ms'>): Record<string, number> => ({
  status,
  httpStatus: status,
  ms,
});

const needsOnlyStatus = (context: ToolContext): boolean => needsOnly(context, ['status', 'httpStatus', 'ms']);
const mayBeJsonObject = (start: Uint8Array): boolean => /^\s*(\{|$)/.test(new TextDecoder().decode(start.subarray(0, 100)));

async function readingOfReply(reply: Download, watch: UrlWatch, context: ToolContext, host: SourceHost): Promise<Reading> {
  const { signal } = context;
  const site = new URL(reply.url).host;
  const ownFields = (): Record<string, unknown> => (reply.text.trimStart().startsWith('{') ? jsonFields(parseJson(reply.text)) : {});
  if (!isSuccess(reply)) {
    // An error page is not offered as `text`: that it lacks "Sold out" does not mean "in stock".
    const fault = replyFailure(reply).message;
    const own = ownFields();
    // A health page says "DOWN" with a 503. A number must not hide the HTTP status.
    const word = typeof own.status === 'string' && /\p{L}/u.test(own.status) && { status: own.status };
    return { text: fault, fields: { ...own, ...replyFields(reply), ...word }, fault };
  }
  if (needsOnlyStatus(context)) return { text: `${site} answered ${reply.status}.`, fields: { ...replyFields(reply), ...ownFields() } };
  if (reply.isCut) {
    // Nor is half a page.
    const fault = `The page from ${site} ${TOO_LARGE}. Watch a smaller address, or only its status.`;
    return { text: fault, fields: replyFields(reply), fault, gaps: [{ reason: fault }] };
  }
  const document = await documentOf(reply, { part: 'whole', select: watch.select, signal }, host);
  if (document === null) return { text: `Not text. Digest: ${digest(reply.text)}`, fields: replyFields(reply) };
  const reading = await readingOf(document.text, watch, signal);
  // That an empty page lacks "Sold out" does not mean "in stock" either.
  const isPage = watch.select === undefined && /^\s*</.test(reply.text);
  if (isPage && (document.text.trim() === '' || (watch.match === undefined && reading.text === ''))) {
    const fault = `The page from ${site} has no text to judge. It may need JavaScript, or "ignore" may drop all of it.`;
    return { text: fault, fields: replyFields(reply), fault };
  }
  const brief = document.brief !== undefined && !hasPatterns(watch) && { text: document.brief, whole: document.text };
  return { ...reading, ...brief, fields: { ...replyFields(reply), ...reading.fields } };
}

export async function watchUrl(watch: UrlWatch, context: ToolContext, origins: Origins, host: SourceHost): Promise<Reading> {
  let reply: Download;
  try {
    // JSON may have a `status` of its own, whatever type it is served as.
    reply = await download(watch.url, context, origins, needsOnlyStatus(context) ? mayBeJsonObject : undefined);
  } catch (error) {
    const fault = whyNoAnswer(error, new URL(watch.url).hostname, context.signal);
    // No answer is the slowest answer, however soon the refusal came.
    return { text: fault, fields: replyFields({ status: 0, ms: TIMEOUT_MS }), unreachable: true, fault };
  }
  if (reply.status === NETWORK_SIGN_IN_STATUS)
    throw new Failure(`The answer for ${new URL(watch.url).host} was 511: this network wants you to sign in first.`, {
      unreachable: true,
      transient: true,
    });
  return { ...(await readingOfReply(reply, watch, context, host)), ...privacyOf(reply) };
}
