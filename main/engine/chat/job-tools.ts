import type { Job } from '../../contract/jobs.ts';
import { chatTool } from '../../core/chat-tools.ts';
import { Failure } from '../../core/failure.ts';
import { firstRunMs, jobOwner, repeatMsOf } from '../../core/jobs/job.ts';
import { describeJob } from '../../core/phrases/receipts.ts';
import type { Tool, ToolResult } from '../../core/ports/tools.ts';
import { actionTool } from '../../core/tool.ts';
import { endPermissions } from '../alerts/approvals.ts';
import { localNow } from '../base/index.ts';
import { addJob, editJob, findJob, removeJob } from '../jobs/manage.ts';
import type { TurnDeps } from '../turns/run.ts';
import { gravity, managing, wordsOf } from './tool-basics.ts';

export function jobTools(deps: TurnDeps, isStrangerInView: () => boolean): Tool[] {
  const words = wordsOf(deps);
  const saved = async (job: Job, before?: Job): Promise<ToolResult> => {
    const was = before && {
      name: before.name,
      text: before.text,
      schedule: before.schedule,
      enabled: before.enabled,
      untrusted: before.untrusted,
    };
    return {
      text:
        job.removedAtMs === null ? words('saved', { what: await describeJob(localNow(deps), job) }) : words('removed', { name: job.name }),
      undo: { tool: 'job_revert', args: { id: job.id, was } },
    };
  };
  return [
    actionTool({
      ...managing,
      ...chatTool('remind'),
      changesVigil: () => 'slightly',
      describe: (args) => words('remind', { when: args.when, text: args.text }),
      async run({ text, repeat, ...args }) {
        const input = { task: 'reminder', text, repeatMs: repeatMsOf(repeat), schedule: { words: args.when } } as const;
        return saved(await addJob(deps, input, isStrangerInView()));
      },
    }),
    actionTool({
      ...managing,
      ...chatTool('job_add'),
      changesVigil: ({ target }) => gravity(deps, target),
      describe: ({ name, prompt, target, ...args }) =>
        words('addJob', { name, text: prompt, when: target ? words('sentTo', { ...args, target }) : args.when }),
      run: async ({ name, target, ...args }) =>
        saved(await addJob(deps, { task: 'message', name, target, text: args.prompt, schedule: { words: args.when } })),
    }),
    actionTool({
      ...managing,
      ...chatTool('job_change'),
      changesVigil({ id, text, remove }) {
        const job = findJob(deps, id);
        // It runs with no grant, so only the user's own hand says what and when.
        if (job.task === 'command' && text !== undefined)
          throw new Failure("A job's command must be changed by the user, on the Jobs page.");
        return job.task === 'command' && !remove ? 'gravely' : gravity(deps, text === undefined ? null : job.target);
      },
      describe({ id, remove, enabled, text, ...args }) {
        const changes = [
          args.when && words('runIt', { when: args.when }),
          enabled !== undefined && words(enabled ? 'switchOn' : 'switchOff'),
          text && words('makeItSay', { text }),
        ];
        const name = deps.store.jobs.get(id)?.name ?? id;
        return words(remove ? 'removeJob' : 'changeJob', { name, changes: changes.filter(Boolean).join('; ') });
      },
      async run({ id, remove, text, enabled, ...args }) {
        const before = findJob(deps, id);
        if (remove) return saved(removeJob(deps, id), before);
        const job = await editJob(deps, id, { text, enabled, schedule: args.when === undefined ? undefined : { words: args.when } });
        if ((text ?? args.when) !== undefined) endPermissions(deps, jobOwner(job));
        return saved(job, before);
      },
    }),
    actionTool({
      ...managing,
      ...chatTool('job_revert'),
      describe: ({ id, was }) => words(was ? 'putJobBack' : 'removeJob', { name: deps.store.jobs.get(id)?.name ?? id }),
      async run({ id, was }) {
        if (!was) return { text: words('removed', { name: removeJob(deps, id).name }) };
        deps.store.jobs.update(id, { ...was, removedAtMs: null, retry: null, nextRunAtMs: firstRunMs(localNow(deps), was) });
        return { text: await describeJob(localNow(deps), findJob(deps, id)) };
      },
    }),
  ];
}
