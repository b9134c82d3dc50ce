// The tool loop. The run's caps on requests, tokens and time end it when the model does not.
import type { Owner } from '../contract/runs.ts';
import { Failure } from '../core/failure.ts';
import type { ModelMessage, RequestedCall } from '../core/ports/models.ts';
import { isLooping, readReply, type Reply } from '../core/verdict/reply.ts';
import { findingFromText, readReport, type Verdict } from '../core/verdict/report.ts';
import { askAgainText, callReportText, okWithFindingsText, readEnoughText, reportDefinition } from './prompt.ts';
import type { RunScope, Subject } from './scope.ts';
import { parseArguments, type Toolbox } from './toolbox.ts';

const MAX_CALLS_A_REPLY = 24;
const MAX_BAD_REPORTS = 2;

export interface Turn {
  run: RunScope;
  toolbox: Toolbox;
  model: string;
  subjects: Subject[];
  messages: ModelMessage[];
}

function ownersOf({ subjects }: Turn): Owner[] {
  return subjects.map(({ owner }) => owner);
}

async function runCalls({ run, toolbox, messages }: Turn, calls: RequestedCall[]): Promise<void> {
  if (calls.length > MAX_CALLS_A_REPLY)
    throw new Failure(`The model asked for ${calls.length} tool calls at once; the limit is ${MAX_CALLS_A_REPLY}.`);
  for (const call of calls) {
    run.signal.throwIfAborted();
    messages.push({ role: 'tool', callId: call.id, text: await toolbox.call(call) });
  }
}

/** Runs until the model answers in words, for a job or the conversation. Text beside a tool call is dropped. */
export async function answer(turn: Turn, onText?: (soFar: string) => void): Promise<Exclude<Reply, { kind: 'unusable' }>> {
  const { run, toolbox, model, messages } = turn;
  for (;;) {
    let soFar = '';
    const onDelta = onText && ((delta: string): void => onText((soFar += delta)));
    const { message, cutOff } = await run.complete({ model, messages, tools: toolbox.definitions, onText: onDelta }, ownersOf(turn));
    if (message.calls.length === 0 || cutOff) {
      const reply = readReply(
        message.text,
        cutOff,
        toolbox.definitions.map(({ name }) => name),
      );
      if (reply.kind === 'unusable') throw new Failure(reply.reason);
      return reply;
    }
    onText?.('');
    messages.push(message);
    await runCalls(turn, message.calls);
  }
}

/** Plain text cannot say which check it is about, so it is the verdict of each. */
function plainVerdicts({ subjects }: Turn, reply: Reply): Map<string, Verdict> {
  if (reply.kind === 'unusable') throw new Failure(reply.reason);
  const findings = reply.kind === 'quiet' ? [] : [findingFromText(reply.kind === 'mixed' ? reply.rest : reply.text)];
  const status = reply.kind === 'quiet' ? 'ok' : 'alert';
  return new Map(subjects.map(({ id }) => [id, { status, reason: null, findings, holdsUntil: null }]));
}

/** Whether to ask once more. Words that follow a refused report are mostly an apology for it. */
function isDoubtful(reply: Reply, afterRefusal: boolean): boolean {
  if (reply.kind === 'unusable') return reply.callAsText === true;
  return reply.kind === 'mixed' || (reply.kind === 'text' && afterRefusal);
}

/** Runs until the model gives its verdicts on a beat's checks. */
export async function judge(turn: Turn, canEscalate: boolean): Promise<Map<string, Verdict>> {
  const { run, toolbox, model, messages, subjects } = turn;
  const tools = [...toolbox.definitions, reportDefinition(canEscalate)];
  let doubted: Reply | undefined;
  let badReports = 0;
  for (;;) {
    const { message, cutOff } = await run.complete({ model, messages, tools }, ownersOf(turn));
    messages.push(message);
    if (message.calls.length === 0 || cutOff) {
      if (isLooping(message.text)) throw new Failure("The model's reply was unusable: it kept repeating itself.");
      const reply = readReply(message.text, cutOff);
      // The call that it meant may have been a read, so no words can stand in for it.
      if (doubted?.kind === 'unusable') throw new Failure(doubted.reason);
      if (doubted || !isDoubtful(reply, badReports > 0)) return plainVerdicts(turn, reply);
      doubted = reply;
      messages.push({ role: 'user', text: reply.kind === 'mixed' ? askAgainText : callReportText });
      continue;
    }

    const { reports = [], others = [] } = Object.groupBy(message.calls, ({ name }) => (name === 'report' ? 'reports' : 'others'));
    const readsAgain = others.some(({ name }) => toolbox.evidence.some((read) => read.replayable && read.tool === name));
    await runCalls(turn, others);
    // Small models read in circles. This joins the last result, since some servers refuse a user's message after one.
    if (readsAgain && reports.length === 0) (messages.at(-1) as ModelMessage).text += `\n\n${readEnoughText}`;
    if (toolbox.needOwnTurn.size === subjects.length) return new Map();
    if (reports.length === 0) continue;
    try {
      if (others.some(({ name }) => !toolbox.isAction(name))) throw new Failure('It came before the results of your reads.');
      const entries = reports.flatMap((report) => parseArguments(report).checks);
      const verdicts = readReport(
        { checks: entries },
        subjects.map(({ id }) => id),
        run.zone,
      );
      // "No meetings found" often comes as a finding. Asked once more, whatever is still there is an alert.
      if (badReports === 0 && verdicts.values().some(({ saidOk }) => saidOk)) throw new Failure(okWithFindingsText);
      return verdicts;
    } catch (error) {
      if (++badReports > MAX_BAD_REPORTS) throw new Failure(`The model's report was not valid: ${run.explain(error)}`);
      for (const { id } of reports)
        messages.push({ role: 'tool', callId: id, text: `Report not accepted. ${run.explain(error)} Call report again.` });
    }
  }
}
