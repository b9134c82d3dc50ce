import { useEffect, useState } from 'react';
import type { CommandInput, CommandName, CommandResult } from '../../main/contract/commands.ts';
import { call, messageOf } from './call.ts';

export interface Query<Data> {
  /** The last answer. Until the next one comes, it may be the answer to an earlier input. */
  data: Data | undefined;
  error: string | null;
  retry(): void;
}

interface Options {
  /** Waits for typing to rest before asking. */
  delayMs?: number;
  /** False asks once, and not again when the engine reports a change. */
  live?: boolean;
}

const REFRESH_MS = 30_000;
export const TYPING_REST_MS = 250;

/** Keeps a command's result up to date. A null input asks nothing. */
export function useQuery<Name extends CommandName>(
  name: Name,
  input: CommandInput<Name> | null,
  options: Options = {},
): Query<CommandResult<Name>> {
  const { delayMs = 0, live = true } = options;
  const inputJson = JSON.stringify(input);
  const [attempt, setAttempt] = useState(0);
  const [answer, setAnswer] = useState<{ inputJson?: string; data?: CommandResult<Name>; error?: string }>({});

  useEffect(() => {
    if (inputJson === 'null') return;
    let wanted = true;
    const ask = oneAtATime(async () => {
      if (!wanted) return;
      try {
        const data = await call(name, JSON.parse(inputJson) as CommandInput<Name>);
        if (wanted) setAnswer({ inputJson, data });
      } catch (error) {
        if (wanted)
          setAnswer((last) => ({ inputJson, data: last.inputJson === inputJson ? last.data : undefined, error: messageOf(error) }));
      }
    });
    const first = setTimeout(ask, delayMs);
    const stop = live ? onChange(ask) : null;
    return () => {
      wanted = false;
      clearTimeout(first);
      stop?.();
    };
  }, [name, inputJson, delayMs, live, attempt]);

  const retry = (): void => setAttempt(attempt + 1);
  if (input === null) return { data: undefined, error: null, retry };
  return { data: answer.data, error: answer.error ?? null, retry };
}

/** Calls back when the engine reports a change, and now and then besides: the clock alone can make a beat overdue. */
export function onChange(callback: () => void): () => void {
  const timer = setInterval(callback, REFRESH_MS);
  const unsubscribe = window.vigil.subscribe((event) => event.type === 'changed' && callback());
  return () => {
    clearInterval(timer);
    unsubscribe();
  };
}

/** A burst of calls while the work is under way makes it run once more, not once for each. */
export function oneAtATime(work: () => Promise<void>): () => void {
  let running = false;
  let owed = false;
  const start = (): void => {
    owed = running;
    if (running) return;
    running = true;
    void work().finally(() => {
      running = false;
      if (owed) start();
    });
  };
  return start;
}
