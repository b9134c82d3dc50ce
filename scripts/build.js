// Bundles the app into dist/, unless it is up to date. Code behind a dynamic import becomes a chunk of its own, loaded on first use.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { asciiOnly, englishZod, lazyBuiltins, lazyChunksOf, tablesAsFiles } from './build-plugins.js';
import { ensureDependencies } from './dependencies.js';
import { licenceNotices } from './licences.js';
import { root, whenStarted } from './project.js';

const dist = path.join(root, 'dist');
const stampName = '.sources';

function sourcesDigest() {
  const inFolders = ['main', 'preload', 'renderer', 'scripts'].flatMap((folder) =>
    fs.readdirSync(path.join(root, folder), { recursive: true }).map((file) => path.join(folder, file)),
  );
  const hash = createHash('sha256');
  for (const file of [...inFolders.sort(), 'package.json', 'package-lock.json', 'tsconfig.json']) {
    const stat = fs.statSync(path.join(root, file), { throwIfNoEntry: false });
    if (stat?.isFile()) hash.update(`${file} ${stat.size} ${stat.mtimeMs}\n`);
  }
  return hash.digest('hex');
}

async function bundle(into) {
  const esbuild = await import('esbuild');
  const shared = { absWorkingDir: root, bundle: true, minify: true, metafile: true, logLevel: 'warning', plugins: [englishZod] };
  const results = await Promise.all([
    esbuild.build({
      ...shared,
      entryPoints: { index: 'main/index.ts', cli: 'main/cli/index.ts', worker: 'main/adapters/off-thread/worker.ts' },
      outdir: path.join(into, 'main'),
      platform: 'node',
      format: 'esm',
      splitting: true,
      target: 'node20',
      // Beside the code, not in it: one accented name would make V8 keep the whole file at two bytes a character.
      legalComments: 'external',
      external: ['electron', 'better-sqlite3'],
      plugins: [englishZod, lazyBuiltins, tablesAsFiles, asciiOnly],
      // Bundled CommonJS libraries still call require().
      banner: { js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);" },
    }),
    esbuild.build({
      ...shared,
      entryPoints: ['preload/index.ts'],
      outfile: path.join(into, 'preload/index.cjs'),
      format: 'cjs',
      external: ['electron'],
    }),
    esbuild.build({
      ...shared,
      entryPoints: { app: 'renderer/index.tsx', index: 'renderer/index.html' },
      outdir: path.join(into, 'renderer'),
      format: 'esm',
      splitting: true,
      loader: { '.html': 'copy', '.svg': 'file' },
      define: { 'process.env.NODE_ENV': '"production"' },
    }),
  ]);
  // The command line once more, for the user's own Node, on which one CommonJS file starts sooner than a dozen modules.
  await esbuild.build({
    ...shared,
    entryPoints: ['main/cli/index.ts'],
    outfile: path.join(into, 'main/cli.cjs'),
    platform: 'node',
    target: 'node20',
    define: { 'import.meta.dirname': '__dirname' },
    plugins: [lazyChunksOf(results[0])],
  });
  fs.writeFileSync(
    path.join(into, 'THIRD-PARTY-LICENSES.txt'),
    licenceNotices(results.flatMap(({ metafile }) => Object.keys(metafile.inputs))),
  );
}

export async function ensureBuilt() {
  const digest = sourcesDigest();
  const stamp = path.join(dist, stampName);
  const isCurrent = () => fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8') === digest;
  if (isCurrent()) return;
  console.error('Building…');
  // Built aside and moved in, so that a failed build, or two at once, leave a whole dist/.
  fs.mkdirSync(path.join(root, '.cache'), { recursive: true });
  const scratch = fs.mkdtempSync(path.join(root, '.cache/build-'));
  try {
    const staged = path.join(scratch, 'dist');
    await bundle(staged);
    fs.writeFileSync(path.join(staged, stampName), digest);
    if (isCurrent()) return;
    fs.rmSync(dist, { recursive: true, force: true });
    fs.renameSync(staged, dist);
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}

await whenStarted(import.meta, async () => {
  ensureDependencies();
  await ensureBuilt();
});
