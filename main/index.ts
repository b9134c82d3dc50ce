// The tray app: what starts, in order.
import { app } from 'electron';
import { followSystemProxy } from './adapters/http/proxy.ts';
import type { CommandName } from './contract/commands.ts';
import type { ServerChoice } from './contract/server.ts';
import { homePath } from './core/home-path.ts';
import { applyAppMenu } from './desktop/app-menu.ts';
import { serveBridge } from './desktop/bridge.ts';
import { cacheCompiledCode } from './desktop/compile-cache.ts';
import { Hosting } from './desktop/hosting.ts';
import { keyringSwitch, openKeyringAndExit } from './desktop/keyring-prompt.ts';
import { adoptHomeSwitch, prepareChromium, windowSwitch } from './desktop/launch.ts';
import { failToStart, stopOnQuit } from './desktop/lifetime.ts';
import { askToNotify, Notifier } from './desktop/notifier.ts';
import { followPower } from './desktop/power.ts';
import { Remote } from './desktop/remote.ts';
import { adoptShellEnvironment } from './desktop/shell-environment.ts';
import { systemProxy } from './desktop/system-proxy.ts';
import { MainWindow } from './desktop/window.ts';

const window = new MainWindow();
const remote = new Remote(window);
const notifier = new Notifier(remote);

async function answerWindow(hosting: Hosting, name: string, input: unknown): Promise<unknown> {
  if (name === 'server.get') return { server: remote.server } satisfies ServerChoice;
  if (name === 'server.set') return hosting.choose(input as ServerChoice).catch(remote.refuse);
  return remote.call(name as CommandName, input as never);
}

function openWindowAtFirstStart(): void {
  let isFirstStatus = true;
  remote.watch((sight) => {
    if (!('status' in sight)) return;
    if (isFirstStatus && sight.status.firstStart) window.open();
    isFirstStatus = false;
  });
}

async function start(): Promise<void> {
  adoptHomeSwitch();
  prepareChromium();
  if (app.commandLine.hasSwitch(keyringSwitch)) return openKeyringAndExit();
  await Promise.all([app.whenReady(), adoptShellEnvironment()]);
  cacheCompiledCode();
  askToNotify();
  followSystemProxy(systemProxy);

  const hosting = new Hosting(homePath(), window, remote, notifier);
  stopOnQuit(() => hosting.stop());
  serveBridge((name, input) => answerWindow(hosting, name, input), window);
  await hosting.start();
  followPower(remote);
  applyAppMenu(remote);
  if (app.commandLine.hasSwitch(windowSwitch)) window.open();
  else openWindowAtFirstStart();
}

// Not awaited: Electron becomes ready only once this module has finished loading.
start().catch((error: unknown) => failToStart(error, notifier));
