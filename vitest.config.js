import { defineConfig } from 'vitest/config';

const quick = ['tests/{core,home,import,desktop,fuzz}/**/*.test.ts', 'tests/scenarios/{all-clears,alert-life,acts-and-leaks,jobs}.test.ts'];
// Files share their worker's modules, which spares each a second of loading. These change them, or what the process trusts.
const apart = [
  'tests/adapters/{http-origins,proxy,mail/connection,sources/hosts,sources/child-env}.test.ts',
  'tests/{desktop/other-systems,remote/rules,simulation/simulation}.test.ts',
];
const onDesktop = ['tests/{window,e2e}/**/*.test.ts'];

export default defineConfig({
  test: {
    // Many tests wait for a server or a window, so there are more workers than CI has cores.
    maxWorkers: 4,
    isolate: false,
    setupFiles: ['tests/support/restore-env.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 100 } },
    projects: [
      { extends: true, test: { name: 'quick', include: quick, exclude: apart } },
      { extends: true, test: { name: 'apart', include: apart, isolate: true } },
      { extends: true, test: { name: 'slow', include: ['tests/**/*.test.ts'], exclude: [...quick, ...apart, ...onDesktop] } },
      {
        extends: true,
        test: {
          name: 'desktop',
          include: onDesktop,
          // The private desktop is a Linux one.
          exclude: process.platform === 'linux' ? [] : ['tests/e2e/**'],
          // Playwright now and then loses a window that opens while it attaches.
          retry: 1,
        },
      },
    ],
  },
});
