// What did this look establish? An all-clear is proved, or it is not one.
import type { Basis, CheckResult } from '../../contract/runs.ts';
import type { Finding } from '../alerts/finding.ts';
import type { Gap } from '../ports/tools.ts';
import type { Report } from './report.ts';

/** Checks whose faults have the same cause share one problem. */
export interface Fault extends Gap {
  cause: 'model' | 'no-model' | 'budget' | 'bug' | 'check' | `tool:${string}` | `source:${string}`;
}

export interface LookFacts {
  basis: Basis;
  /** What the model said, now or at the look that still stands, or what code made of a watch. A fault where there is none. */
  report: Pick<Report, 'status' | 'reason'> | Fault;
  /** They count whatever else went wrong. */
  findings: Finding[];
  /** Reads that failed or were partial, text that was not shown, and calls that gave no result. */
  gaps?: Fault[];
  /** What the check names and was not read. */
  unread?: { name: string; lacking?: boolean }[];
  /** Why the model said that it need not. */
  excuse?: string | null;
  readNothing?: boolean;
  /** Only text outside a task can be a mere rule. */
  mayBeRules?: boolean;
  awaitsApproval?: boolean;
  hasBacklog?: boolean;
}

export interface Verdict extends Pick<CheckResult, 'status' | 'basis' | 'reason'> {
  findings: Finding[];
  fault: Fault | null;
  /** What it leaves out is no longer true. */
  complete: boolean;
}

/** Several as one, led by the one that only the user can fix. */
export function joinGaps<One extends Gap>(gaps: One[]): One | undefined {
  const leader = gaps.find(({ traits }) => traits?.needsUser) ?? gaps[0];
  return leader && { ...leader, reason: [...new Set([leader, ...gaps].map(({ reason }) => reason))].slice(0, 3).join('\n') };
}

function faultOf({ report, gaps = [], unread = [], excuse, findings, readNothing, mayBeRules }: LookFacts): Fault | null {
  if ('cause' in report) return report;
  const gap = joinGaps(gaps);
  if (gap) return gap;
  const own = (reason: string): Fault => ({ cause: 'check', reason, traits: { needsUser: unread.some(({ lacking }) => lacking) } });
  if (report.status === 'unable') return own(report.reason ?? 'The model could not do this check, and gave no reason.');
  if (report.status === 'escalate') return own(report.reason ?? 'The model passed the check on instead of doing it.');
  if (report.status === 'none' && !mayBeRules) return own('The model took this task for a rule, and did not do it.');
  if (unread.length === 0 || excuse || (readNothing && findings.length > 0)) return null;
  return own(`The model did not read ${unread.map(({ name }) => name).join(', ')}.`);
}

export function conclude(facts: LookFacts): Verdict {
  const { report, findings, basis, unread = [], excuse, readNothing, awaitsApproval, hasBacklog } = facts;
  const fault = faultOf(facts);
  if (fault || 'cause' in report) {
    const gaveNoVerdict = fault?.cause === 'model' || fault?.cause === 'bug';
    return { status: gaveNoVerdict ? 'failed' : 'unable', basis, reason: fault?.reason ?? null, findings, fault, complete: false };
  }
  const open = awaitsApproval ? 'waiting' : hasBacklog ? 'unconfirmed' : null;
  const status = findings.length > 0 ? 'alert' : (open ?? (report.status === 'none' ? 'none' : 'ok'));
  return {
    status,
    basis: readNothing && (status === 'ok' || (status === 'alert' && unread.length > 0)) ? 'unread' : basis,
    reason: unread.length > 0 && excuse ? `Not read: ${unread.map(({ name }) => name).join(', ')}. ${excuse}` : report.reason,
    findings,
    fault: null,
    complete: !hasBacklog,
  };
}

export function isSound({ status }: Pick<CheckResult, 'status'>): boolean {
  return status !== 'unable' && status !== 'failed';
}
