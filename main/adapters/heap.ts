import { SECOND_MS } from '../core/units.ts';

const SWEEP_MS = 4 * SECOND_MS;
const smallFlags = [
  // V8 answers a burst of work by enlarging its heap, which a process that then rests never gets back.
  '--semi-space-growth-factor=1 --optimize-for-size',
  // Its top compiler stays in memory once used, and the HTTP parser alone would call it in. The quicker compilers stay on.
  '--no-turbofan --no-wasm-tier-up --no-wasm-dynamic-tiering',
  // A function that once ran often would otherwise keep its compiled code for good.
  '--flush-baseline-code',
];

const setFlags = (flags: string): void => process.getBuiltinModule('node:v8').setFlagsFromString(flags);

/** Comes before the engine loads, which is work enough to call in the top compiler. Node's own modules load more slowly after it. */
export function keepHeapSmall(): void {
  setFlags(smallFlags.join(' '));
}

/** Gives back at once what V8 would take minutes to, compiled code included. What is still in use is compiled again when it next runs. */
export function trimHeap(): void {
  // Node holds a copy of each module's compiled code until it has written it.
  process.getBuiltinModule('node:module').flushCompileCache();
  // A collection that is asked for drops compiled code only under this flag.
  setFlags('--stress-flush-code');
  collectAll();
  setFlags('--no-stress-flush-code');
  // The pages that it frees are swept into a pool, which only a later collection hands back.
  setTimeout(collectAll, SWEEP_MS).unref();
}

function collectAll(): void {
  setFlags('--expose-gc');
  const collect = process.getBuiltinModule('node:vm').runInNewContext('gc') as NodeJS.GCFunction;
  collect({ type: 'major', execution: 'sync', flavor: 'last-resort' });
}
