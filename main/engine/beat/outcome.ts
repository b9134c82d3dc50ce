import type { Evidence } from '../../agent/evidence.ts';
import type { CheckResult } from '../../contract/runs.ts';
import type { CheckState } from '../../core/check-state.ts';
import type { Check } from '../../core/checklist/check.ts';
import type { FailureTraits } from '../../core/failure.ts';
import type { Edge } from '../../core/finding-rules.ts';
import type { Finding } from '../../core/verdict/report.ts';
import type { Look } from '../inbox/findings.ts';

export interface Trouble extends FailureTraits {
  /** Checks with the same cause share one problem. */
  cause: 'model' | 'no-model' | 'budget' | `tool:${string}` | `check:${string}`;
}

/** All that a beat learned about one check. Nothing of it is stored until the beat commits. */
export interface Outcome {
  check: Check;
  result: CheckResult;
  findings: Finding[];
  /** The findings were not looked at, so they stay as they are. */
  untouched: boolean;
  hasNews: boolean;
  stateChanged: boolean;
  edge: Edge;
  mayNotify: Look['mayNotify'];
  uncausedRunIds?: number[];
  evidence: Evidence[];
  lookAtMs: number | null;
  memory: Partial<Pick<CheckState, 'standing' | 'watch' | 'alone' | 'sawPrivate'>>;
  trouble: Trouble | null;
}

export function outcomeOf(
  check: Check,
  result: Pick<CheckResult, 'status' | 'basis'> & Partial<CheckResult>,
  more: Partial<Outcome> = {},
): Outcome {
  return {
    check,
    findings: [],
    untouched: false,
    hasNews: false,
    stateChanged: false,
    edge: null,
    mayNotify: { usual: true, urgent: true },
    evidence: [],
    lookAtMs: null,
    memory: {},
    trouble: null,
    result: { id: check.id, reason: null, holdsUntilAtMs: null, ...result },
    ...more,
  };
}

export function isSound({ status }: CheckResult): boolean {
  return status !== 'unable' && status !== 'failed';
}
