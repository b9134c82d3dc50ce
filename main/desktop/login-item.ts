import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { app } from 'electron';
import { homePath } from '../core/home-path.ts';
import { digest } from '../core/text.ts';
import { appId, startArguments } from './launch.ts';
import { autostartEntry, isSwitchedOff, launchAgent } from './login-files.ts';

function byFile(file: string, content: string, enabled?: boolean): boolean {
  if (enabled === false) fs.rmSync(file, { force: true });
  if (enabled) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
  }
  return fs.existsSync(file) && !isSwitchedOff(fs.readFileSync(file, 'utf8'));
}

export async function loginItem(enabled?: boolean): Promise<boolean> {
  const args = startArguments();
  const command = [process.execPath, ...args];
  // Each home has an item of its own.
  const suffix = process.env.VIGIL_HOME ? `-${digest(homePath()).slice(0, 8)}` : '';
  const name = `${appId}${suffix}`;

  if (process.platform === 'linux') {
    return byFile(path.join(app.getPath('appData'), 'autostart', `vigil${suffix}.desktop`), autostartEntry(command), enabled);
  }
  if (process.platform === 'win32') {
    // Electron quotes what it writes, but reads the path to look up as a command line, which ends at a space.
    if (enabled !== undefined) app.setLoginItemSettings({ openAtLogin: enabled, name, args });
    return app.getLoginItemSettings({ path: `"${process.execPath}"` }).launchItems.some((item) => item.name === name && item.enabled);
  }
  // A login item of macOS takes no arguments.
  if (args.length > 0) return byFile(path.join(os.homedir(), 'Library/LaunchAgents', `${name}.plist`), launchAgent(name, command), enabled);
  if (enabled !== undefined) app.setLoginItemSettings({ openAtLogin: enabled });
  return app.getLoginItemSettings().openAtLogin;
}
