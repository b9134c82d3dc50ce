import os from 'node:os';
import { Failure } from '../../../core/failure.ts';
import type { Reading, SourceHost } from '../../../core/ports/sources.ts';
import type { ToolContext } from '../../../core/ports/tools.ts';
import { digest } from '../../../core/text.ts';
import { isLoopback } from '../../http/loopback.ts';
import { NoAnswer } from '../../http/no-answer.ts';
import type { Reply } from '../../http/request.ts';
import { isSuccess, statusFailure } from '../../http/status.ts';
import { parseJson } from '../../json.ts';
import { jsonFields, readingOf } from '../reading.ts';
import { documentText } from './document.ts';
import { download } from './download.ts';

/** Whether a request with no answer says more about this computer than about the site. No third party is asked. */
export function seemsOffline(hostname: string, code: string, interfaces: ReturnType<typeof os.networkInterfaces>): boolean {
  if (isLoopback(hostname)) return false;
  if (['ENETUNREACH', 'ENETDOWN', 'EAI_AGAIN', 'EADDRNOTAVAIL'].includes(code)) return true;
  // An interface gives itself a link-local address even when it is connected to nothing.
  return !Object.values(interfaces)
    .flat()
    .some((found) => found && !found.internal && !/^(fe80:|169\.254\.)/i.test(found.address));
}

const statusFields = (status: number): Record<string, number> => ({ status, httpStatus: status });

export async function watchUrl(url: string, context: ToolContext, host: SourceHost): Promise<Reading> {
  let reply: Reply;
  try {
    reply = await download(url, context);
  } catch (error) {
    if (!(error instanceof NoAnswer) || context.signal.aborted) throw error;
    if (seemsOffline(new URL(url).hostname, error.code, os.networkInterfaces())) {
      throw new Failure(`${error.message} This computer seems to be offline.`, { unreachable: true, transient: true });
    }
    return { text: error.message, fields: statusFields(0), unreachable: true, fault: error.message };
  }
  if (!isSuccess(reply)) {
    // An error page is not offered as `text`: that it lacks "Sold out" does not mean "in stock".
    const fault = statusFailure(reply).message;
    const json = parseJson(reply.text);
    return { text: fault, fields: { ...(!Array.isArray(json) && jsonFields(json)), ...statusFields(reply.status) }, fault };
  }
  const content = await documentText(reply, 'whole', host);
  if (content === null) return { text: `Not text. Digest: ${digest(reply.text)}`, fields: statusFields(reply.status) };
  const { text, fields } = readingOf(content);
  return { text, fields: { ...statusFields(reply.status), ...fields } };
}
