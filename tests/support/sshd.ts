// A real sshd on loopback, with keys of its own, behind a cable that can be cut.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { root } from '../../scripts/project.js';
import { findElectron } from '../../scripts/runtime.js';
import { scratchFolder } from '../home/support.ts';
import { freePort, serve } from './server-process.ts';

async function cableTo(port: number) {
  const sockets = new Set<net.Socket>();
  const carries = { up: true, down: true };
  let isPlugged = true;
  const server = net.createServer((near) => {
    if (!isPlugged) return void near.destroy();
    const far = net.connect(port, '127.0.0.1');
    for (const [from, to, way] of [
      [near, far, 'up'],
      [far, near, 'down'],
    ] as const) {
      sockets.add(from);
      from.on('data', (data) => carries[way] && to.write(data));
      from.on('error', () => {}).on('close', () => to.destroy());
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  function cut() {
    isPlugged = false;
    for (const socket of sockets) socket.destroy();
  }
  onTestFinished(() => void (cut(), server.close()));
  return {
    port: server.address().port,
    cut,
    /** What is sent that way from now on is lost, and neither end knows. */
    lose: (way: 'up' | 'down') => void (carries[way] = false),
    plugIn: () => void (isPlugged = carries.up = carries.down = true),
  };
}

/** Its user has a folder of their own, and a `vigil` on their PATH that uses `vigilHome`. */
export async function startSshd(vigilHome: string) {
  const folder = scratchFolder();
  const file = (name: string) => path.join(folder, name);
  function write(name: string, text: string, mode = 0o600) {
    fs.mkdirSync(path.dirname(file(name)), { recursive: true });
    fs.writeFileSync(file(name), text, { mode });
  }
  const script = (name: string, text: string) => write(name, `#!/bin/sh\n${text}\n`, 0o700);
  for (const key of ['host', 'user']) execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', file(key)]);
  fs.copyFileSync(file('user.pub'), file('authorized_keys'));
  // As root, sshd wants this empty folder, which only its service makes.
  if (process.getuid() === 0) fs.mkdirSync('/run/sshd', { recursive: true, mode: 0o755 });

  // A Vigil that is installed on this machine must not be found.
  script('path/sh', 'exec /bin/sh "$@"');

  const port = await freePort();
  write(
    'sshd_config',
    `ListenAddress 127.0.0.1:${port}\nHostKey ${file('host')}\nAuthorizedKeysFile ${file('authorized_keys')}\nPidFile none\nStrictModes no
PasswordAuthentication no\nKbdInteractiveAuthentication no\nUsePAM ${process.getuid() === 0 ? 'yes' : 'no'}\nSetEnv HOME=${folder} PATH=${file('path')}\n`,
  );
  const args = ['-D', '-e', '-f', file('sshd_config')];
  onTestFinished(await serve({ command: '/usr/sbin/sshd', args, port, debianPackage: 'openssh-server' }));
  const cable = await cableTo(port);

  write('known_hosts', `shed ${fs.readFileSync(file('host.pub'), 'utf8')}`);
  // Whatever name is asked for, nothing but this server is dialled.
  write(
    'ssh_config',
    `HostName 127.0.0.1\nPort ${cable.port}\nHostKeyAlias shed\nIdentityFile ${file('user')}\nIdentitiesOnly yes\nIdentityAgent none
UserKnownHostsFile ${file('known_hosts')}\nRequestTTY force\n`,
  );
  // ssh finds its config by the user's account, not by HOME.
  script('client/ssh', `exec /usr/bin/ssh -F '${file('ssh_config')}' "$@"`);
  const vigil = `VIGIL_HOME='${vigilHome}' ELECTRON_RUN_AS_NODE=1 exec '${findElectron()}' '${root}/dist/main/cli.js' "$@"`;
  script('.local/bin/vigil', `printf 'Welcome to the shed\\n{ no newline'\n${vigil}`);

  return { server: `${os.userInfo().username}@shed`, PATH: `${file('client')}:${process.env.PATH}`, folder, cable, write, script };
}
