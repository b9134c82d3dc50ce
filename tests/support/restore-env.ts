// The next file runs in the same process.
import { afterAll, vi } from 'vitest';

afterAll(() => void vi.unstubAllEnvs());
