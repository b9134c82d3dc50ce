import { EventEmitter, once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { setImmediate } from 'node:timers/promises';
import type { Answer } from '../../contract/events.ts';
import { Failure, messageOf } from '../../core/failure.ts';
import { SECOND_MS } from '../../core/units.ts';
import { runFolder, socketFile, withAddress } from './address.ts';
import { ATTACH_TRAY, type Greeting, linesFrom, MAX_REQUEST_CHARS, send, VERSION } from './protocol.ts';
import { whenRemoved } from './removal.ts';

export interface Service {
  role: Greeting['role'];
  handle(name: string, input: unknown): Promise<unknown>;
  /** Talks with a tray until it leaves. */
  attend?(socket: net.Socket, lines: AsyncIterable<string>, hello: unknown): Promise<void>;
}

export interface Server {
  /** Resolves once no client is connected. */
  idle(): Promise<void>;
  stopListening(): void;
  dropClients(): Promise<void>;
}

export const answerOf = (work: Promise<unknown>): Promise<Answer> =>
  work.then(
    (value) => ({ ok: true, value }),
    (error: unknown) => ({ ok: false, message: messageOf(error) }),
  );

function requestIn(line: string): { name: string; input: unknown } | null {
  try {
    const { name, input } = JSON.parse(line) as { name: unknown; input: unknown };
    return typeof name === 'string' ? { name, input } : null;
  } catch {
    return null;
  }
}

async function converse(socket: net.Socket, { role, handle, attend }: Service): Promise<void> {
  const lines = linesFrom(socket, MAX_REQUEST_CHARS);
  send(socket, { pid: process.pid, role, version: VERSION } satisfies Greeting);
  try {
    for await (const line of lines) {
      const request = requestIn(line);
      if (!request) send(socket, { ok: false, message: 'A request is one line of JSON, with a "name" and an "input".' });
      else if (request.name === ATTACH_TRAY && attend) await attend(socket, lines, request.input);
      else send(socket, await answerOf(handle(request.name, request.input)));
    }
  } catch (error) {
    send(socket, { ok: false, message: messageOf(error) });
  }
  // What is still being sent is thrown away, so that the client gets to read the refusal.
  socket.resume().end();
}

/** The caller holds the home's lock, so any socket that is there already is stale. */
async function listen(homePath: string, onClient: (socket: net.Socket) => void): Promise<net.Server> {
  const server = net.createServer();
  try {
    // Not recursive: a home that was deleted must not come back empty.
    if (!fs.existsSync(runFolder(homePath))) fs.mkdirSync(runFolder(homePath), { mode: 0o700 });
    fs.chmodSync(runFolder(homePath), 0o700);
    fs.rmSync(socketFile(homePath), { force: true, recursive: true });
    if (process.platform === 'win32') await (await import('./pipe.ts')).listenOnPipe(server, homePath, onClient);
    else await withAddress(homePath, (address) => once(server.on('connection', onClient).listen(address), 'listening'));
    fs.chmodSync(socketFile(homePath), 0o600);
    return server;
  } catch (error) {
    server.close();
    throw new Failure(`No socket could be opened in ${homePath} (${messageOf(error)}). Set VIGIL_HOME to a folder on a local disk.`);
  }
}

export async function serve(homePath: string, service: Service): Promise<Server> {
  const clients = new Set<net.Socket>();
  const events = new EventEmitter();
  let close = (): void => {};
  let stopped = false;

  async function open(): Promise<void> {
    const server = await listen(homePath, (socket) => {
      clients.add(socket);
      socket.on('close', () => clients.delete(socket) && events.emit('left'));
      void converse(socket, service);
    });
    const stopWatching = whenRemoved(socketFile(homePath), reopenSoon);
    close = () => {
      close = () => {};
      stopWatching();
      server.close();
    };
    if (stopped) close();
  }

  /** Not at once, because the whole home may be on its way out. */
  function reopenSoon(): void {
    close();
    setTimeout(() => stopped || open().catch(reopenSoon), SECOND_MS).unref();
  }

  await open();
  return {
    async idle() {
      while (clients.size > 0) await once(events, 'left');
    },
    stopListening() {
      stopped = true;
      close();
      fs.rmSync(socketFile(homePath), { force: true });
    },
    async dropClients() {
      // The last answers, such as the one to `quit`, are still on their way.
      await setImmediate();
      for (const socket of clients) socket.destroySoon();
    },
  };
}
