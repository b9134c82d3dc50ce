// What wakes Vigil from outside: the owner in a two-way channel, and a watch with `interval: instant`.
import { Failure } from '../../core/failure.ts';
import type { Button, Inbound } from '../../core/ports/channels.ts';
import { digest, firstLine, shorten } from '../../core/text.ts';
import { HOUR_MS, SECOND_MS } from '../../core/units.ts';
import { findItem, markDone, snooze } from '../alerts/items.ts';
import { retryDeliveriesNow } from '../alerts/outbox.ts';
import { clearProblem, raiseProblem } from '../alerts/problems.ts';
import { sendText } from '../alerts/send.ts';
import { explain, inUserWords, say, storeOrKeep, type Working } from '../base/index.ts';
import { answerApproval } from '../chat/answers.ts';
import { chat, type ChatDeps } from '../chat/turn.ts';
import { currentChecklist, lookAgain } from '../checks/checklist.ts';

/** However busy the thing that it watches, a check rests this long between looks. */
const REST_MS = { byCode: SECOND_MS, byModel: 30 * SECOND_MS };
const MAX_RECEIPT_CHARS = 400;
const pressed = {
  done: 'pressedDone',
  snooze: 'pressedSnooze',
  once: 'pressedApprove',
  always: 'pressedApprove',
  deny: 'pressedDeny',
} as const;

function inboundFor(deps: ChatDeps, name: string): Inbound {
  const { store, work } = deps;
  const answer = async (text: string, replyToItemId: number | null): Promise<void> => {
    store.facts.set('lastChannel', name);
    const words = await chat(deps, text, replyToItemId).then(
      async ({ reply, run, receipts }) => [
        run.status === 'ok' ? reply : await inUserWords(deps, run.reason ?? ''),
        // One that asks for approval goes out by itself, with its buttons.
        ...receipts.map((receipt) => receipt.itemId === null && `▸ ${shorten(receipt.text, MAX_RECEIPT_CHARS)}`),
      ],
      async (error: unknown) => [await inUserWords(deps, explain(deps, error))],
    );
    sendText(deps, name, words.filter(Boolean).join('\n\n'), { owner: 'chat', key: 'answer' });
  };
  const press = async (itemId: number, button: Button): Promise<string> => {
    if (button === 'done') markDone(deps, itemId);
    else if (button === 'snooze') snooze(deps, itemId, HOUR_MS);
    else await answerApproval(deps, itemId, button);
    // What the conversation asked for is answered where the user is.
    const { approval, body } = findItem(deps, itemId);
    if (approval?.owner === 'chat' && approval.result)
      sendText(deps, name, `${firstLine(body, 200)}\n\n${approval.result}`, { owner: 'chat', key: 'answer' });
    return say(deps, pressed[button]);
  };
  return {
    message: (text, replyToItemId) => work.track(answer(text, replyToItemId)),
    async press(itemId, button) {
      // A press that is refused is no fault of the engine's, so it is tracked as ended.
      const outcome = await work.track(press(itemId, button).catch((error: unknown) => new Failure(explain(deps, error))));
      if (outcome instanceof Failure) throw new Failure(await inUserWords(deps, outcome.message));
      return outcome;
    },
    reachable(who) {
      if (who === 'owner') store.facts.set('lastChannel', name);
      retryDeliveriesNow(deps, name);
      work.reschedule();
    },
    fault(error) {
      if (work.stopping.aborted) return;
      const problem = error && { title: say(deps, 'channelDeaf', { name }), body: explain(deps, error), fixAt: 'settings' as const };
      storeOrKeep(deps, () => (problem ? raiseProblem(deps, `listening:${name}`, problem) : clearProblem(deps, `listening:${name}`)));
      work.reschedule();
    },
  };
}

function lookSoon(deps: Working<'store' | 'clock'>, id: string): void {
  const { store, clock, work } = deps;
  if (work.stopping.aborted || store.maintenance.fault()) return;
  const last = store.checks.get(id)?.last;
  const restMs = last?.basis === 'code' || last?.basis === 'replay' ? REST_MS.byCode : REST_MS.byModel;
  const atMs = Math.min(Math.max(clock.nowMs(), (last?.atMs ?? 0) + restMs), clock.nowMs() + restMs);
  storeOrKeep(deps, () => lookAgain(deps, id, atMs));
  work.lookBy(atMs);
}

type Listen = (signal: AbortSignal) => Promise<void> | undefined;

/** Keeps one listener for each two-way channel and each instant check. */
export class Listeners {
  private readonly running = new Map<unknown, { stop: AbortController; ended: Promise<unknown> }>();
  private readonly deps: ChatDeps;
  private secretsRevision = 0;
  private hasSynced = false;

  constructor(deps: ChatDeps) {
    this.deps = deps;
  }

  /** After a channel or source was given a new secret, its listener must start again with it. */
  restart(channelNames: string[]): void {
    this.secretsRevision++;
    for (const name of channelNames) {
      this.end(this.deps.channels().get(name));
      for (const key of [`listening:${name}`, `channel:${name}`]) clearProblem(this.deps, key);
    }
  }

  sync(): void {
    const { deps } = this;
    const wanted = new Map<unknown, Listen>();
    for (const [name, channel] of deps.channels()) {
      wanted.set(channel, (signal) => {
        const inbound = inboundFor(deps, name);
        if (this.hasSynced) clearProblem(deps, `listening:${name}`);
        return channel.listen?.(inbound, signal).catch((error: Error) => (signal.aborted ? undefined : inbound.fault(error)));
      });
    }
    // A connection does not outlive sleep or a change of account. The polling behind it tells of a source that fails.
    const circumstances = [deps.work.wokeAtMs, deps.home.settings.read().revision, this.secretsRevision];
    for (const { id, watch, instant } of currentChecklist(deps).checks) {
      if (instant && watch)
        wanted.set(digest([id, watch, circumstances]), (signal) => deps.sources.listen(watch, () => lookSoon(deps, id), signal));
    }
    for (const key of this.running.keys()) if (!wanted.has(key)) this.end(key);
    for (const [key, listen] of wanted) {
      if (this.running.has(key)) continue;
      const stop = new AbortController();
      this.running.set(key, { stop, ended: Promise.allSettled([listen(stop.signal)]) });
    }
    this.hasSynced = true;
  }

  async stop(): Promise<void> {
    for (const { stop } of this.running.values()) stop.abort();
    await Promise.all(this.running.values().map(({ ended }) => ended));
  }

  private end(key: unknown): void {
    this.running.get(key)?.stop.abort();
    this.running.delete(key);
  }
}
