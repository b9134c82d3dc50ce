// What a job's model is shown, and what the user hears of the reads that failed.
import type { Gap } from '../ports/tools.ts';
import { nowLine, section } from '../prompt.ts';
import type { Moment } from '../schedule/now.ts';
import { bounded } from '../text.ts';

const MAX_LAST_RESULT_CHARS = 4000;

export function jobPrompt(
  text: string,
  { standing, own, lastResult, unavailable }: { standing: string[]; own: string[]; lastResult: string; unavailable: Gap[] },
  { nowMs, zone }: Moment,
): string {
  return [
    ...standing,
    ...section('previous', 'result of this job', bounded(lastResult, MAX_LAST_RESULT_CHARS)),
    ...own,
    ...section('unavailable', '', unavailable.map(({ reason }) => reason).join('\n')),
    nowLine(nowMs, zone),
    text,
  ].join('\n');
}
