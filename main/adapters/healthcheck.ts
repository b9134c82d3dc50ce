import type { Settings } from '../contract/settings.ts';
import type { Secrets } from '../core/ports/home.ts';
import { callService } from './http/service.ts';

/** Gives the ping that tells an outside monitor that Vigil is alive. It does nothing while no address is set. */
export function openHealthcheck(deps: { settings: () => Settings | null; secrets: Secrets }): (signal: AbortSignal) => Promise<void> {
  return async (signal) => {
    const healthcheck = deps.settings()?.healthcheck;
    const url = await deps.secrets.get('healthcheck.url', { written: healthcheck?.url, envName: healthcheck?.urlEnv });
    if (!url) return;
    const answer = await callService({ service: 'the healthcheck service', url: url.trim(), signal });
    if (!answer.ok) throw answer.refusal();
  };
}
