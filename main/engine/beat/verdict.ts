// Code has the last word on what a model reported.
import { hasNews } from '../../agent/evidence.ts';
import type { Toolbox } from '../../agent/toolbox.ts';
import type { Basis } from '../../contract/runs.ts';
import { type Check, EVENT_CHECK_ID } from '../../core/checklist/check.ts';
import type { Offer } from '../../core/ports/sources.ts';
import type { Verdict } from '../../core/verdict/report.ts';
import { readsMissTheTopic } from '../../core/verdict/topics.ts';
import { ownerOf } from './checklist.ts';
import { type Outcome, outcomeOf, type Trouble } from './outcome.ts';

const saysNotConnected =
  /\b(?:not|no|isn't|without)\b.{0,40}\b(?:connected|configured|set up|tools?)\b|conectad|configurad|연결되|연결된|未连接|未配置/i;

export function troubleOfReason(check: Check, reason: string): Trouble {
  return { cause: `check:${check.id}`, needsUser: saysNotConnected.test(reason) };
}

export function weigh(
  check: Check,
  verdict: Verdict | undefined,
  toolbox: Toolbox,
  { basis, offer: { unavailable, needsUser } }: { basis: Basis; offer: Offer },
): Outcome {
  const owner = ownerOf(check);
  const evidence = toolbox.evidence.filter((read) => read.owner === owner);
  const seen = { evidence, findings: verdict?.findings ?? [], hasNews: hasNews(evidence) };
  const unable = (reason: string, trouble: Trouble = { cause: `check:${check.id}` }): Outcome =>
    outcomeOf(check, { status: 'unable', basis, reason }, { ...seen, trouble });

  const fault = toolbox.faultOf(owner);
  const failedTool = evidence.find((read) => read.error)?.tool;
  if (fault) return unable(fault.message, { cause: failedTool ? `tool:${failedTool}` : `check:${check.id}`, ...fault.traits });
  if (!verdict) return unable('The model left this check out of its report.');
  // The check may have needed the very tools that are missing, and the model cannot know.
  if (unavailable.length > 0 && verdict.status !== 'none') return unable(unavailable.join('\n'), { cause: 'tool:unavailable', needsUser });
  if (verdict.status === 'escalate') return unable(verdict.reason ?? 'The model passed the check on instead of doing it.');
  if (verdict.status === 'unable') {
    const reason = verdict.reason ?? 'The model could not do this check, and gave no reason.';
    return unable(reason, troubleOfReason(check, reason));
  }
  const isNote = check.id === EVENT_CHECK_ID;
  if (verdict.status === 'none' && check.origin === 'task' && !isNote)
    return unable('The model took this task for a rule, and did not do it.');
  const sawNothingOfIt =
    evidence.length === 0 ||
    readsMissTheTopic(
      check.text,
      evidence.map(({ tool }) => tool),
    );
  const readNothing = verdict.status === 'ok' && sawNothingOfIt && !isNote && !toolbox.hasActed(owner);
  return outcomeOf(check, { status: verdict.status, basis: readNothing ? 'unread' : basis }, seen);
}
