import type { Evidence } from '../../agent/evidence.ts';
import type { Offer } from '../../core/ports/sources.ts';
import type { ActiveRun } from '../runs/active-run.ts';
import type { Tracked } from './checklist.ts';
import type { Outcome } from './outcome.ts';

/** What all the turns of one beat have in common. */
export interface Setting {
  run: ActiveRun;
  offer: Offer;
  rules: string;
  /** The model that detects. */
  model: string | null;
  /** The workspace's notes, when `lightContext` is off. */
  notes: string[];
  conversationId: number | null;
  hasNote: boolean;
}

/** A check that code could not settle. */
export interface Pending extends Tracked {
  evidence: Evidence[];
  /** It has no reads to replay, as when it is new or was edited. */
  afresh?: boolean;
  /** For a watch: what its reading has decided already. */
  watched?: Pick<Outcome, 'memory' | 'edge' | 'hasNews' | 'lookAtMs'>;
}
