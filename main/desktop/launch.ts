// What must be settled before Electron is ready.
import path from 'node:path';
import { app, Menu, protocol } from 'electron';
import { homePath } from '../core/home-path.ts';
import { appScheme, lockDown } from './lock-down.ts';
import { appRoot } from './paths.ts';

// Windows ties notifications to these two. The first is also `appId` in electron-builder.yml.
export const appId = 'app.vigil.desktop';
const toastActivatorClsid = '{6F0B1C52-3D7E-4A19-9B64-C2E85A7D41F3}';

/** A login item cannot set environment variables on every system, so it names the home with this switch. */
const homeSwitch = 'vigil-home';
/** From `vigil app --window`, which the launcher runs. At login the tray alone is wanted. */
export const windowSwitch = 'window';

export function adoptHomeSwitch(): void {
  if (app.commandLine.hasSwitch(homeSwitch)) process.env.VIGIL_HOME = app.commandLine.getSwitchValue(homeSwitch);
}

/** What starts this same copy of Vigil on this same home. */
export function startArguments(): string[] {
  return [
    ...(app.isPackaged ? [] : [appRoot]),
    ...(process.env.VIGIL_HOME ? [`--${homeSwitch}=${homePath()}`] : []),
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
}

export function prepareChromium(): void {
  app.setPath('userData', path.join(homePath(), '.chromium'));
  // A window of text and forms does not need the GPU, whose drivers would stay in memory all day.
  app.disableHardwareAcceleration();
  // Logging out ends all of the app's processes at once. Chromium would abort, mid-stop, on failing to restart the one that paints.
  app.commandLine.appendSwitch('disable-gpu-process-crash-limit');
  // The window has no network, so a process for that would only take memory.
  app.commandLine.appendSwitch('enable-features', [app.commandLine.getSwitchValue('enable-features'), 'NetworkServiceInProcess2'].join());
  Menu.setApplicationMenu(null);
  protocol.registerSchemesAsPrivileged([{ scheme: appScheme, privileges: { standard: true, secure: true } }]);
  lockDown();

  if (process.platform === 'darwin') app.dock?.hide();
  if (process.platform === 'win32') {
    // Without an installer's shortcut, Windows shows notifications only under the program's own path.
    app.setAppUserModelId(app.isPackaged ? appId : process.execPath);
    app.setToastActivatorCLSID(toastActivatorClsid);
  }
  // On a desktop that it does not know, such as Sway or i3, Chromium would not look for a keyring at all.
  if (process.platform === 'linux' && !app.commandLine.hasSwitch('password-store') && !process.env.XDG_CURRENT_DESKTOP?.includes('KDE')) {
    app.commandLine.appendSwitch('password-store', 'gnome-libsecret');
  }
}
