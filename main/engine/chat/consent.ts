// Which of the conversation's actions need no approval.
import type { ActionRequest } from '../../agent/scope.ts';
import { parseChecklist } from '../../core/checklist/parse.ts';
import type { Context } from '../context.ts';
import { reachesOthers } from '../delivery/routing.ts';
import { findJob } from '../jobs/manage.ts';
import { replaceOnce } from './checklist-tools.ts';

const managingToolNames = new Set(['remind', 'job_add', 'job_change', 'check_add', 'checklist_edit', 'pause']);

function changesWhatOthersGet(context: Context, { tool, args }: ActionRequest): boolean {
  const isOutward = (target: unknown): boolean => typeof target === 'string' && reachesOthers(context, target);
  if (tool.name === 'job_change') return args.text !== undefined && isOutward(findJob(context, String(args.id)).target);
  if (tool.name !== 'checklist_edit') return isOutward(args.target);
  const outwardIn = (text: string): string[] =>
    parseChecklist(text).checks.flatMap((check) => (isOutward(check.target) ? JSON.stringify([check.target, check.text, check.say]) : []));
  const { text } = context.home.checklist.read();
  const before = new Set(outwardIn(text));
  return outwardIn(replaceOnce(text, String(args.find), String(args.replace))).some((check) => !before.has(check));
}

/** The user's own request needs no approval. One that may be a stranger's does, and so do new words for other people. */
export function chatMayUse(context: Context, request: ActionRequest): boolean {
  if (request.tool.name === 'remind') return true;
  return managingToolNames.has(request.tool.name) && !request.mayBePlanted && !changesWhatOthersGet(context, request);
}
