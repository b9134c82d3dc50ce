import type { Evidence } from '../../agent/evidence.ts';
import type { Context } from '../context.ts';

/** Marks the news as seen. Only a run that has ended well may. */
export function moveCursors({ store }: Context, evidence: Evidence[]): void {
  for (const { owner, cursorKey, result } of evidence)
    if (cursorKey !== null && result?.news) store.cursors.set(owner, cursorKey, result.news.cursor);
}
