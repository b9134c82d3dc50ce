const smallFlags = [
  // V8 answers a burst of work by enlarging its heap, which a process that then rests never gets back.
  '--semi-space-growth-factor=1 --optimize-for-size',
  // Its top compiler stays in memory once used, and the HTTP parser alone would call it in. The quicker compilers stay on.
  '--no-turbofan --no-wasm-tier-up --no-wasm-dynamic-tiering',
];

export function keepHeapSmall(): void {
  process.getBuiltinModule('node:v8').setFlagsFromString(smallFlags.join(' '));
}

/** Gives back at once what V8 would take minutes to, compiled code that has gone unused included. */
export function trimHeap(): void {
  process.getBuiltinModule('node:v8').setFlagsFromString('--expose-gc');
  (process.getBuiltinModule('node:vm').runInNewContext('gc') as NodeJS.GCFunction)({
    type: 'major',
    execution: 'sync',
    flavor: 'last-resort',
  });
}
