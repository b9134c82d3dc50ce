// What a model is shown and may use in one turn of a beat.
import { beatInstructions, checkSection, closingLine, evidenceSections, nowLine, section } from '../../agent/prompt.ts';
import type { Subject } from '../../agent/scope.ts';
import { Toolbox } from '../../agent/toolbox.ts';
import { TEXT_CHECK_ID } from '../../core/checklist/check.ts';
import type { ModelMessage } from '../../core/ports/models.ts';
import { bounded } from '../../core/text.ts';
import { conversationText } from '../chat/conversation.ts';
import type { Context } from '../context.ts';
import { knownLines } from '../inbox/findings.ts';
import { ownerOf, type Tracked } from './checklist.ts';
import { writesToOthers } from './grouping.ts';
import type { Setting, Pending } from './pending.ts';

const MAX_RULES_CHARS = 6000;

function subjectOf({ check }: Tracked): Subject {
  return { id: check.id, owner: ownerOf(check), text: check.text, watched: check.watch?.written };
}

export function buildTurn(
  context: Context,
  setting: Setting,
  group: Pending[],
  canEscalate: boolean,
): { toolbox: Toolbox; subjects: Subject[]; messages: ModelMessage[] } {
  const { run, offer } = setting;
  const subjects = group.map(subjectOf);
  const evidence = group.flatMap((one) => one.evidence);
  const outward = group.some((one) => writesToOthers(context, one));
  const conversation = setting.conversationId === null || outward ? [] : [section('conversation', '', conversationText(context))];
  const background = [...(outward ? [] : setting.notes), ...conversation];
  const rules = subjects.some(({ id }) => id === TEXT_CHECK_ID) ? '' : setting.rules;
  const text = [
    ...background,
    ...(rules ? [section('rules', 'follow these, but do no work that they list', bounded(rules, MAX_RULES_CHARS))] : []),
    ...(offer.unavailable.length > 0 ? [section('unavailable', '', offer.unavailable.join('\n'))] : []),
    ...subjects.map((subject) => checkSection(subject, knownLines(context, subject.owner))),
    ...evidenceSections(evidence, subjects),
    nowLine(context.clock.nowMs(), run.zone),
    closingLine(subjects, evidence.length > 0),
  ].join('\n');
  const toolbox = new Toolbox(run, {
    tools: offer.tools,
    subjects,
    rules,
    evidence,
    startsPrivate: background.length > 0 || group.some(({ state }) => state.sawPrivate),
    maySend: subjects.length === 1 && background.length === 0,
  });
  return {
    toolbox,
    subjects,
    messages: [
      { role: 'system', text: beatInstructions({ shared: subjects.length > 1, canEscalate }) },
      { role: 'user', text },
    ],
  };
}
