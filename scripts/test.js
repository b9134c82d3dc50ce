// Sets up what the tests need, and runs them. Arguments go to vitest.
import path from 'node:path';
import { ensureBuilt } from './build.js';
import { exitAfterRunning } from './electron-node.js';
import { root, whenStarted } from './project.js';
import { ensureTools } from './setup.js';

await whenStarted(import.meta, async () => {
  const args = process.argv.slice(2);
  const electron = ensureTools({ forTests: true });
  // A chosen test that needs the built app calls ensureBuilt itself, so the others need not wait for it.
  if (args.length === 0) await ensureBuilt();
  // Hundreds of processes load the same code.
  process.env.NODE_COMPILE_CACHE ??= path.join(root, '.cache/compiled');
  exitAfterRunning(electron, ['node_modules/vitest/vitest.mjs', 'run', ...args]);
});
