// One turn of the conversation.
import { answer } from '../../agent/loop.ts';
import { chatInstructions, nowLine } from '../../agent/prompt.ts';
import { Toolbox } from '../../agent/toolbox.ts';
import type { Run } from '../../contract/runs.ts';
import { Failure } from '../../core/failure.ts';
import type { ModelMessage } from '../../core/ports/models.ts';
import { bounded, firstLine } from '../../core/text.ts';
import { withoutReasoning } from '../../core/verdict/reply.ts';
import { workspaceNotes } from '../runs/workspace-notes.ts';
import { moveCursors } from '../runs/cursors.ts';
import { type Context, say, settingsOf } from '../context.ts';
import { ActiveRun, recordRun } from '../runs/active-run.ts';
import { offeredTools } from '../runs/offered-tools.ts';
import { addMessage, compact, conversationMessages, history } from './conversation.ts';
import { chatTools } from './tools.ts';

const TIMEOUT_SECONDS = 300;

async function respond(
  context: Context,
  run: ActiveRun,
  model: string,
  text: string,
  replyToItemId: number | null,
): Promise<{ reply: string; toolbox: Toolbox }> {
  // Without a summary the prompt is bounded all the same, so a failure here must not cost the answer.
  await compact(context, run, model).catch(() => undefined);
  const earlier = conversationMessages(context);
  const ownWords = history(context)
    .filter(({ role }) => role === 'user')
    .map((message) => message.text);
  addMessage(context, 'user', text);
  context.emit({ type: 'changed' });

  const { tools } = await offeredTools(context, run.signal);
  const quoted = replyToItemId === null ? undefined : context.store.items.get(replyToItemId);
  const notes = workspaceNotes(context);
  const messages: ModelMessage[] = [
    { role: 'system', text: [chatInstructions, ...notes, nowLine(context.clock.nowMs(), run.zone)].join('\n') },
    ...earlier,
    ...(quoted
      ? [
          {
            role: 'assistant' as const,
            text: `[Vigil told the user, who now replies to this]\n${bounded(`${quoted.title}\n${quoted.body}`, 4000)}`,
            calls: [],
          },
        ]
      : []),
    { role: 'user', text },
  ];
  const subjects = [{ id: 'chat', owner: 'chat' as const, text }];
  const toolbox = new Toolbox(run, {
    tools: [...tools, ...chatTools(context)],
    subjects,
    rules: ownWords.join('\n'),
    evidence: [],
    maySend: true,
    startsPrivate: earlier.length > 0 || notes.length > 0 || quoted !== undefined,
  });
  const onText = (soFar: string): void => context.emit({ type: 'chat-progress', runId: run.row.id, text: withoutReasoning(soFar) });
  const reply = await answer({ run, toolbox, model, subjects, messages }, onText);
  return { reply: reply.kind === 'quiet' ? say(context, 'quiet') : reply.text, toolbox };
}

function takeChatTurn(context: Context, text: string, replyToItemId: number | null): Promise<{ reply: string; run: Run }> {
  const settings = settingsOf(context);
  const model = settings.model ?? settings.heartbeat.model;
  if (model === null) throw new Failure(say(context, 'noModel'), { needsUser: true });
  context.stopping.throwIfAborted();
  const run = new ActiveRun(context, recordRun(context, { kind: 'chat', title: firstLine(text, 100), manual: true }), {
    timeoutSeconds: TIMEOUT_SECONDS,
  });
  return run.perform(() =>
    respond(context, run, model, text, replyToItemId).then(
      ({ reply, toolbox }) =>
        context.store.transaction(() => {
          addMessage(context, 'assistant', reply);
          moveCursors(context, toolbox.evidence);
          return { reply, run: run.finish({ status: 'ok', output: reply }) };
        }),
      (error: unknown) => ({
        reply: '',
        run: run.finish({ status: run.interruption ? 'interrupted' : 'failed', reason: run.explain(error) }),
      }),
    ),
  );
}

export function chat(context: Context, text: string, replyToItemId: number | null = null): Promise<{ reply: string; run: Run }> {
  const turn = context.live.chatQueue.then(() => takeChatTurn(context, text, replyToItemId));
  context.live.chatQueue = turn.catch(() => undefined);
  return turn;
}
