import type { SettingsView } from '../../contract/settings.ts';
import { isUntouchedStarter, starterChecklist } from '../../core/checklist/starter.ts';
import { Failure } from '../../core/failure.ts';
import { hasDesktop, type Takes } from '../../core/ports/all.ts';
import type { SettingsChange } from '../../core/ports/home.ts';
import { assertSecretFormats } from '../../core/secret-formats.ts';
import { SECOND_MS } from '../../core/units.ts';
import { allTargets, type InboxDeps, routeOf, unknownTarget } from '../alerts/routing.ts';
import { keepingFirstStart, say, userLanguage, withDeadline } from '../base/index.ts';
import { retryFailuresNow } from '../scheduler/upkeep.ts';
import { doctor, testConnection } from './doctor.ts';
import { type CommandDeps, done, type Handlers } from './handlers.ts';
import { offerUndo } from './undo.ts';

async function settingsView(deps: CommandDeps): Promise<SettingsView> {
  const { settings, secrets } = deps.home;
  const { errors, warnings } = settings.read();
  return {
    path: settings.path,
    values: settings.withoutSecrets(),
    errors,
    warnings,
    secretsSet: secrets.idsSet(),
    keyringAvailable: await secrets.hasKeyring(),
    forms: deps.forms,
    presets: deps.models.presets,
    targets: allTargets(deps),
  };
}

interface Edit {
  changes: SettingsChange[];
  secrets: Record<string, string | null>;
}

/** A checklist that nobody has edited follows the language. */
function translateStarter(deps: Takes<'home' | 'locale'>): void {
  const { checklist } = deps.home;
  try {
    const { text, revision, missing } = checklist.read();
    if (!missing && isUntouchedStarter(text)) checklist.write(starterChecklist(userLanguage(deps)), revision);
  } catch (error) {
    // A file that cannot be read or written is no reason to refuse a language.
    if (!(error instanceof Failure)) throw error;
  }
}

async function applyEdit(deps: CommandDeps, { changes, secrets }: Edit): Promise<void> {
  const { home } = deps;
  const storesSecret = Object.values(secrets).some((value) => value !== null);
  const storeSecrets = async (): Promise<void> => {
    for (const [id, value] of Object.entries(secrets)) await home.secrets.set(id, value);
  };
  // Neither half is left behind by the other's refusal: no keyring stops the edit, and a bad edit stops the secrets.
  if (storesSecret && !(await home.secrets.keyringAvailable())) await storeSecrets();
  if (changes.length > 0) await keepingFirstStart(deps, () => home.settings.edit(changes));
  await storeSecrets();
  if (changes.some(({ path }) => path[0] === 'language')) translateStarter(deps);
  const rekeyed = [...deps.channels().keys()].filter((name) => Object.keys(secrets).some((id) => id.startsWith(`channels.${name}.`)));
  if (Object.keys(secrets).length > 0) deps.listeners.restart(rekeyed);
  if (storesSecret) retryFailuresNow(deps);
}

/** A secret that the keyring will not give up is not put back. */
async function inverseOf({ home }: Takes<'home'>, { changes, secrets }: Edit): Promise<Edit> {
  const stored = await Promise.all(Object.keys(secrets).map(async (id) => [id, await home.secrets.get(id, {}).catch(() => null)] as const));
  return {
    changes: changes.map(({ path }) => ({ path, value: home.settings.written(path) ?? null })),
    secrets: Object.fromEntries(stored.filter(([, value]) => value !== null)),
  };
}

/** Alerts go back to the default place when their channel is removed. */
function targetReset(deps: InboxDeps, { changes }: Edit): SettingsChange[] {
  const channel = routeOf(deps, deps.home.settings.read().values?.heartbeat.target ?? 'none')?.channel;
  const removed = changes.some(({ path, value }) => value === null && path.length === 2 && path[0] === 'channels' && path[1] === channel);
  return removed ? [{ path: ['heartbeat', 'target'], value: null }] : [];
}

export const settingsCommands = {
  'settings.get': settingsView,
  async 'settings.set'(deps, asked) {
    const { forms, home } = deps;
    const channels = home.settings.read().values?.channels ?? {};
    assertSecretFormats(asked, { forms, channels, secretsSet: home.secrets.idsSet(), language: userLanguage(deps) });
    const edit = { ...asked, changes: [...targetReset(deps, asked), ...asked.changes] };
    const inverse = edit.undoable ? await inverseOf(deps, edit) : null;
    await applyEdit(deps, edit);
    if (inverse) offerUndo(deps.undo, () => applyEdit(deps, inverse));
    return settingsView(deps);
  },
  async 'removal.undo'({ undo }) {
    if (!undo.undoRemoval) throw new Failure('There is nothing to undo.');
    await undo.undoRemoval();
    return done();
  },
  'connection.test': (deps, { area, name }) => testConnection(deps, area, name),
  async doctor(deps) {
    const results = await doctor(deps);
    return { ok: results.every(({ ok }) => ok), results };
  },
  'models.discover': async (deps) => ({
    servers: await withDeadline(deps, { limitMs: 15 * SECOND_MS, what: 'A local server' }, (signal) => deps.models.discover(signal)),
  }),
  'mcp.tools': async (deps, { name }) => ({
    tools: await withDeadline(deps, { limitMs: 120 * SECOND_MS, what: name }, (signal) => deps.sources.catalog(name, signal)),
  }),
  'channel.pair'(deps, { name }) {
    const channel = deps.channels().get(name);
    if (!channel) throw unknownTarget(deps, name);
    if (!channel.pair) throw new Failure(`"${name}" only sends, so it needs no pairing.`);
    return channel.pair();
  },
  'firstStart.finish': ({ store }) => done(store.facts.set('firstStart', 'done')),
  async 'notification.test'(deps) {
    if (!deps.desktop || !hasDesktop(deps)) throw new Failure('Notifications need the tray app. Start it with "vigil app".');
    return done(
      await deps.desktop.notify({ title: say(deps, 'testTitle'), body: say(deps, 'testBody'), urgent: false, itemId: null, buttons: [] }),
    );
  },
  loginItem: async (deps, { enabled }) => ({
    available: hasDesktop(deps),
    enabled: hasDesktop(deps) && (await deps.desktop?.loginItem(enabled)) === true,
  }),
} satisfies Partial<Handlers>;
