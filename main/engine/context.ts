// What every part of the engine works with.
import type { EngineEvent } from '../contract/events.ts';
import { type Language, languageOf, translator } from '../contract/language.ts';
import type { ConnectionForm, Settings } from '../contract/settings.ts';
import type { Timing } from '../core/check-timing.ts';
import { Failure, messageOf } from '../core/failure.ts';
import type { Channel, Desktop } from '../core/ports/channels.ts';
import type { Clock } from '../core/ports/clock.ts';
import type { Home } from '../core/ports/home.ts';
import type { Models } from '../core/ports/models.ts';
import type { OpenClaw } from '../core/ports/openclaw.ts';
import type { Sources } from '../core/ports/sources.ts';
import type { Store } from '../core/ports/store.ts';
import { shorten } from '../core/text.ts';
import { phrases } from './phrases.ts';
import type { ActiveRun } from './runs/active-run.ts';

export interface Ports {
  clock: Clock;
  store: Store;
  home: Home;
  models: Models;
  sources: Sources;
  channels(): ReadonlyMap<string, Channel>;
  /** Null in the daemon and in a command that opened the engine for itself. */
  desktop: Desktop | null;
  ping(signal: AbortSignal): Promise<void>;
  openClaw(): Promise<OpenClaw>;
  /** The ways to connect each kind of source and channel. */
  forms: ConnectionForm[];
  /** The computer's locale, such as `es-CO`. */
  locale(): string;
  onQuit(): void;
}

export interface Context extends Ports {
  /** What is true of this process only. */
  live: {
    started: boolean;
    suspended: boolean;
    wokeAtMs: number | null;
    runs: Map<number, ActiveRun>;
    /** Requests that hold room in the budgets, by id. Each resolves when its real cost is known. */
    booked: Map<number, PromiseWithResolvers<void>>;
    /** Puts back what the user last removed. */
    undoRemoval?(): void | Promise<void>;
    /** Channels with a delivery under way. */
    sending: Set<string>;
    /** Channels that were given a new secret, and whose listener must start again with it. */
    rekeyed: Set<string>;
    /** Healthcheck pings that failed in a row. */
    pingFailures: number;
    /** Settles, and never rejects, as each run and delivery under way ends. */
    work: Set<Promise<unknown>>;
    /** Each turn of the conversation waits for the one before. */
    chatQueue: Promise<unknown>;
    /** Why the last work in the background broke, as on a full disk. */
    fault: string | null;
    unwritableSinceMs: number | null;
    /** Records of what happened outside, which the database could not take yet. */
    unstored: (() => void)[];
    backup: { running: boolean; failedAtMs: number | null };
  };
  /** Aborts when the engine stops. */
  stopping: AbortSignal;
  emit(event: EngineEvent): void;
  /** Keeps the engine open until the work has ended, and then looks at what is due. */
  track<Result>(work: Promise<Result>): Promise<Result>;
  /** Looks at what is due now. Never call it inside a transaction. */
  reschedule(): void;
}

export function describeProblems(problems: { line: number | null; message: string }[]): string {
  return problems
    .slice(0, 10)
    .map(({ line, message }) => (line === null ? message : `Line ${line}: ${message}`))
    .join('\n');
}

export function settingsOf({ home }: Ports): Settings {
  const { values, errors } = home.settings.read();
  if (!values) throw new Failure(`Nothing runs until ${home.settings.path} is mended.\n${describeProblems(errors)}`, { needsUser: true });
  return values;
}

export function timingOf(ports: Ports): Timing {
  const { everyMs, activeHours } = settingsOf(ports).heartbeat;
  return { everyMs, activeHours, nowMs: ports.clock.nowMs(), zone: ports.clock.zone() };
}

export function userLanguage(ports: Pick<Ports, 'home' | 'locale'>): Language {
  const chosen = ports.home.settings.read().values?.language ?? 'auto';
  return chosen === 'auto' ? languageOf(ports.locale()) : chosen;
}

export function say(ports: Ports, key: keyof typeof phrases, values?: Record<string, string | number>): string {
  return translator(phrases, userLanguage(ports))(key, values);
}

export function localNow(ports: Ports): { nowMs: number; zone: string; language: Language } {
  return { nowMs: ports.clock.nowMs(), zone: ports.clock.zone(), language: userLanguage(ports) };
}

/** An error's message, fit to store and to show. */
export function explain({ home }: Ports, error: unknown): string {
  return shorten(home.secrets.redact(messageOf(error)), 1000);
}
