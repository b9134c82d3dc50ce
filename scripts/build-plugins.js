// The esbuild plugins that keep unused code from loading at start, and from staying in memory all day.
import fs from 'node:fs';
import { isBuiltin } from 'node:module';
import { basename, resolve } from 'node:path';

/** zod's namespace holds its messages in every language, a quarter of the code that loads at start. Only the English ones are used. */
export const englishZod = {
  name: 'english-zod',
  setup(build) {
    build.onLoad({ filter: /zod[/\\]v4[/\\]locales[/\\]index\.js$/ }, () => ({ contents: "export { default as en } from './en.js';" }));
  },
};

/** `import` reads every export of a built-in module, so `node:http` loads a WebSocket client. `require` reads only what is used. */
export const lazyBuiltins = {
  name: 'lazy-builtins',
  setup(build) {
    build.onResolve({ filter: /^[a-z]/ }, ({ path, kind }) =>
      kind === 'import-statement' && (isBuiltin(path) || path === 'electron') ? { path, namespace: 'builtin' } : null,
    );
    build.onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({ contents: `module.exports = require(${JSON.stringify(path)});` }));
  },
};

/** The mail libraries each bundle iconv-lite, whose tables are half their size. As files, they are read when a mail needs one. */
export const tablesAsFiles = {
  name: 'tables-as-files',
  setup(build) {
    build.onLoad({ filter: /iconv-lite[/\\]encodings[/\\]tables[/\\].*\.json$/ }, ({ path }) => ({
      contents: fs.readFileSync(path),
      loader: 'copy',
    }));
  },
};

/** Writes each character outside ASCII as `\uXXXX`, which means the same in a regular expression. */
export const escapeNonAscii = (code) =>
  code.replace(/\\\p{ASCII}|\\?(\P{ASCII})/gu, (escape, character) =>
    character ? character.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`) : escape,
  );

/**
 * One character outside Latin-1 makes V8 keep a whole file at two bytes a character. esbuild escapes them, except in tagged templates,
 * which it is told to turn into strings, and in regular expressions.
 */
export const asciiOnly = {
  name: 'ascii-only',
  setup(build) {
    build.initialOptions.supported = { 'template-literal': false };
    build.onEnd(({ metafile }) => {
      for (const output of Object.keys(metafile?.outputs ?? {})) {
        const file = resolve(build.initialOptions.absWorkingDir, output);
        fs.writeFileSync(file, escapeNonAscii(fs.readFileSync(file, 'utf8')));
      }
    });
  },
};

/** Sends each dynamic import to the chunk that an earlier build, into the same folder, made for it. */
export const lazyChunksOf = ({ metafile }) => ({
  name: 'lazy-chunks',
  setup(build) {
    const chunks = Object.entries(metafile.outputs).filter(([, { entryPoint }]) => entryPoint);
    build.onResolve({ filter: /./ }, async ({ path, kind, resolveDir }) => {
      if (kind !== 'dynamic-import' || isBuiltin(path)) return null;
      const source = await build.resolve(path, { kind: 'import-statement', resolveDir });
      const [chunk] = chunks.find(([, { entryPoint }]) => resolve(build.initialOptions.absWorkingDir, entryPoint) === source.path);
      return { path: `./${basename(chunk)}`, external: true };
    });
  },
});
