import { type Command, Option } from 'commander';
import type { CommandResult } from '../../contract/commands.ts';
import { Failure, messageOf } from '../../core/failure.ts';
import { homePath } from '../../core/home-path.ts';
import { connect, hostVigil, keepHeapSmall, openLocal, remoteParts, showRunningApp, whenLauncherIsGone } from '../../host.ts';
import { needElectronNode, runTrayApp } from '../electron.ts';
import { HOME_LOST_EXIT_CODE } from '../service-files.ts';
import { stopInTime, stopRequests } from '../stopping.ts';
import type { Terminal } from '../terminal.ts';
import { complain, lines, localTime, section, table } from '../text.ts';
import { spend } from '../views.ts';
import { addServiceCommands } from './service.ts';

function statusText(status: CommandResult<'status'>): string {
  const { running, pid, nextJob, activeRuns } = status;
  const facts = [
    ['Running', running ? `yes, process ${pid}` : 'no. Start it with `vigil app` or `vigil daemon`'],
    ['Last beat', localTime(status.lastBeatAt)],
    ['Next beat', `${localTime(status.nextBeatAt)}${status.overdue ? ' (overdue)' : ''}`],
    ...(nextJob ? [['Next job', `${localTime(nextJob.at)}, ${nextJob.name}`]] : []),
    ...activeRuns.map(({ id, title }) => ['Under way', `run ${id}, ${title}`]),
    ['Inbox', `${status.openItems} open, ${status.unreadItems} unread`],
    ['Today', spend(status.today)],
    ['Home', status.home],
  ];
  return lines(status.headline, `\n${table(facts)}`, section('Warnings', status.warnings.join('\n')));
}

async function app(switches: string[], { remote, local, window }: { remote?: string; local?: true; window?: true }): Promise<void> {
  const hasScreen =
    process.env.DISPLAY || process.env.WAYLAND_DISPLAY || switches.some((each) => /^--(headless|ozone-platform)/.test(each));
  if (process.platform === 'linux' && !hasScreen)
    throw new Failure('There is no desktop here for the tray. `vigil daemon` runs Vigil without one.');
  if (remote !== undefined || local) {
    (await remoteParts.choice()).chooseServer(homePath(), remote ?? null);
    if (await showRunningApp(homePath())) return complain(`The running tray now shows the Vigil on ${remote ?? 'this computer'}.`);
  }
  await runTrayApp(window ? [...switches, '--window'] : switches);
}

async function daemon(): Promise<void> {
  await needElectronNode();
  const home = homePath();
  // Until the engine is open, there is nothing to stop cleanly.
  let stop = (): void => process.exit(0);
  whenLauncherIsGone(() => stop());
  const { Trays } = await remoteParts.trays();
  const trays = new Trays();
  keepHeapSmall();
  const engine = await hostVigil(
    {
      homePath: home,
      role: 'daemon',
      open: () => openLocal({ homePath: home, desktop: trays, onQuit: () => stop() }),
      attend: (...conversation) => trays.attend(...conversation),
      onHomeLost({ message }) {
        complain(message);
        process.exit(HOME_LOST_EXIT_CODE);
      },
    },
    { onDiskFull: () => complain(`The disk is full, so nothing is being watched. Vigil will start as soon as there is room in ${home}.`) },
  );
  const { signal, request } = stopRequests();
  stop = request;
  // One stray fault in a library must not end the watch.
  process.on('uncaughtException', (error) => complain(error.stack ?? messageOf(error)));
  engine.start();
  complain(`Vigil is running on ${home} (process ${process.pid}).`);
  await signal;
  await stopInTime(engine.stop);
}

async function quit(terminal: Terminal): Promise<void> {
  const link = await connect(homePath());
  const stopped = link !== null && link.role !== 'command';
  if (stopped) await link.request('quit', {}).then(link.ended);
  link?.close();
  terminal.print({ stopped }, () => (stopped ? 'Vigil has stopped.' : 'Vigil is not running.'));
}

export function addLifetimeCommands(program: Command, terminal: Terminal): void {
  program.commandsGroup('Running Vigil:');
  program
    .command('app')
    .description('run the tray app, in the foreground')
    .argument('[switches...]', 'passed on to Electron')
    .option('--window', 'open the window too')
    .option('--remote <user@host>', 'from now on, show the Vigil that runs there, over ssh')
    .addOption(new Option('--local', 'from now on, run on this computer again').conflicts('remote'))
    .allowUnknownOption()
    .action(app);
  program.command('daemon').description('run without a desktop, in the foreground').action(daemon);
  addServiceCommands(program.command('service').description('run the daemon under systemd, from boot on'), terminal);
  program
    .command('relay', { hidden: true })
    .description('join standard input and output to the daemon; `vigil app --remote` runs it over ssh')
    .action(async () => (await remoteParts.relay()).relay(homePath()));
  program
    .command('quit')
    .description('stop the app or the daemon')
    .action(() => quit(terminal));
  program
    .command('status')
    .description("state, next beat and today's spend; fails when something is overdue")
    .action(async () => terminal.failIf((await terminal.show('status', {}, statusText)).overdue));
  program
    .command('pause')
    .description('pause for a while')
    .argument('[until]', 'a duration such as 2h, "morning" or "resumed"', 'resumed')
    .action(async (until: string) => void (await terminal.show('pause', { until }, ({ headline }) => headline)));
  program
    .command('resume')
    .description('end a pause')
    .action(async () => void (await terminal.show('resume', {}, ({ headline }) => headline)));
}
