import type { CheckResult, ToolCall } from '../contract/runs.ts';
import type { Finding } from './verdict/report.ts';

export interface RememberedRead extends ToolCall {
  fingerprint: string;
  allowPrivateAddress: boolean;
  /** It was made for another check of the same turn. The model saw it, so a change in it ends the verdict. */
  borrowed: boolean;
}

/** The last verdict with what it rests on, which stands for as long as none of that changes. */
export interface Standing {
  /** A digest of the check's text, its rules, the tools on offer and the model. */
  premise: string;
  /** The newest message of the conversation that the model saw. */
  conversationId: number | null;
  reads: RememberedRead[];
  /** When reads that served one alert, or that fail, are forgotten, and the model starts afresh. */
  readsExpireAtMs: number | null;
  status: 'ok' | 'alert' | 'unable' | 'none';
  reason: string | null;
  findings: Finding[];
  /** 0 when the verdict may not stand, and only its reads are of use. */
  holdsUntilAtMs: number;
  /** The early look that the model asked for. */
  lookAtMs: number | null;
  /** The recent runs whose findings count against the limit for looks with no cause. */
  uncausedRunIds?: number[];
}

export interface WatchMemory {
  /** A digest of the entry, so that an edit starts afresh. */
  entry: string;
  fingerprint: string;
  text: string;
  wasTrue: boolean;
}

/** What is remembered about a check between beats. */
export interface CheckState {
  id: string;
  firstSeenAtMs: number;
  /** The scheduled instant of its last run. The next one counts from here. */
  scheduledAtMs: number | null;
  /** An early look, at a time that the text, the model or a source named. */
  lookAtMs: number | null;
  /** While it is failing, this takes the place of its schedule. */
  retryAtMs: number | null;
  /** The run that has claimed it. */
  runId: number | null;
  crashes: number;
  failures: number;
  unreadLooks: number;
  /** The inbox problem that it keeps open. */
  problemKey: string | null;
  last: CheckResult | null;
  standing: Standing | null;
  watch: WatchMemory | null;
  /** It writes to other people, so it never shares a turn. */
  alone: boolean;
  /** Its findings may hold private data. */
  sawPrivate: boolean;
}

export function newCheckState(id: string, nowMs: number): CheckState {
  return {
    id,
    firstSeenAtMs: nowMs,
    scheduledAtMs: null,
    lookAtMs: null,
    retryAtMs: null,
    runId: null,
    crashes: 0,
    failures: 0,
    unreadLooks: 0,
    problemKey: null,
    last: null,
    standing: null,
    watch: null,
    alone: false,
    sawPrivate: false,
  };
}
