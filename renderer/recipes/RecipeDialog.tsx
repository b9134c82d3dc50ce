import { FlaskConical } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import type { CommandInput } from '../../main/contract/commands.ts';
import {
  type Answers,
  build,
  type Built,
  initialAnswers,
  inLanguage,
  needsModel,
  type Recipe,
  type RecipeField,
} from '../../main/contract/recipes/recipe.ts';
import { call } from '../bridge/call.ts';
import { useLanguage, useWords } from '../bridge/status.ts';
import type { Settings } from '../bridge/types.ts';
import { useAction } from '../bridge/useAction.ts';
import { useQuery } from '../bridge/useQuery.ts';
import { ForecastView } from '../cost/ForecastView.tsx';
import { NeedsModel } from '../settings/model/NeedsModel.tsx';
import { Button } from '../ui/Button.tsx';
import { CancelRun } from '../ui/CancelRun.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Select, SwitchField, TextField } from '../ui/fields.tsx';
import { ErrorNotice, Notice } from '../ui/Notice.tsx';
import { common } from '../ui/words.ts';
import { entriesFor, NeedRow } from './Needs.tsx';
import { runTrials, TrialResults } from './Trial.tsx';
import { words } from './words.ts';

interface Props {
  recipe: Recipe;
  settings: Settings;
  onAdded(): void;
  onClose(): void;
}

/** A grant outlives its check, so a new check of the same name may have one already. */
async function setGrant(grant: CommandInput<'grants.add'>, granted: boolean): Promise<void> {
  if (granted) return void (await call('grants.add', grant));
  const { grants } = await call('grants.list', {});
  const old = grants.find(({ owner, tool, scope }) => owner === grant.owner && tool === grant.tool && scope === grant.scope);
  if (old) await call('grants.revoke', { id: old.id });
}

export function RecipeDialog({ recipe, settings, onAdded, onClose }: Props): ReactNode {
  const t = useWords({ ...words, ...common });
  const language = useLanguage();
  const [answers, setAnswers] = useState<Answers>(() => initialAnswers(recipe, language));
  const [granting, setGranting] = useState(true);
  const checks = useQuery('checklist.preview', {}, { live: false }).data?.checks;
  const built = build(
    recipe,
    answers,
    language,
    checks?.map(({ id }) => id),
  );
  // A second press after a failure must not add again what the first one did.
  const added = useRef(new Set<string | undefined>());

  const add = useAction(async () => {
    for (const task of built.tasks.filter(({ name }) => !added.current.has(name))) {
      // Before the check exists, since its first beat may start at once.
      if (recipe.grant) await setGrant({ owner: `check:${task.name}`, tool: recipe.grant.tool, scope: recipe.grant.scope }, granting);
      await call('checklist.add', task);
      added.current.add(task.name);
    }
    for (const job of built.jobs.filter(({ name }) => !added.current.has(name))) added.current.add((await call('jobs.add', job)).name);
    onAdded();
    onClose();
  });
  const trial = useAction(() => runTrials(built));

  const hasModel = Boolean(settings.values.model ?? settings.values.heartbeat.model);
  const ready =
    checks && (hasModel || !needsModel(recipe)) && recipe.needs.every((need) => need.optional || entriesFor(settings, need).length > 0);
  const answered = recipe.fields.every(({ key, optional }) => optional || answers[key]?.trim());
  const channels = recipe.needs.filter(({ section }) => section === 'channels').flatMap((need) => entriesFor(settings, need));
  const targets = settings.targets.filter((target) => channels.some(({ name }) => name === target.split(':')[0]));
  const twins = checks?.filter(({ watch }) => watch && built.tasks.some((task) => task.watch === watch)) ?? [];
  const extra = (
    <>
      <Button
        icon={FlaskConical}
        busy={trial.busy}
        disabled={!ready || !answered}
        onClick={({ currentTarget }) => currentTarget.form?.reportValidity() && trial.run()}
      >
        {t('trial')}
      </Button>
      {trial.busy && <CancelRun kind="chat" />}
    </>
  );

  return (
    <Dialog
      title={recipe.title[language]}
      onClose={onClose}
      extra={extra}
      submit={{ label: t('add'), action: add, disabled: !ready || !answered }}
    >
      <p className="muted">{recipe.summary[language]}</p>
      {needsModel(recipe) && <NeedsModel message={t('needsModel')} />}
      {recipe.needs.length > 0 && (
        <ul className="card rows">
          {recipe.needs.map((need) => (
            <NeedRow key={need.label.en} settings={settings} need={need} />
          ))}
        </ul>
      )}
      <div className="answers">
        {recipe.fields.map((field) => (
          <Answer
            key={field.key}
            field={field}
            targets={targets}
            value={answers[field.key] ?? ''}
            onChange={(value) => setAnswers({ ...answers, [field.key]: value })}
          />
        ))}
      </div>
      {recipe.grant && <SwitchField label={recipe.grant.label[language]} checked={granting} onChange={setGranting} />}
      {twins.length > 0 && <Notice>{t('alreadyWatched', { names: twins.map(({ id }) => id).join(', ') })}</Notice>}
      {answered && <Written built={built} />}
      {answered && <ForecastView changes={{ addTasks: built.tasks, addJobs: built.jobs }} />}
      <ErrorNotice message={trial.error} />
      {trial.result && <TrialResults trials={trial.result} />}
    </Dialog>
  );
}

function Answer({
  field,
  targets,
  ...bound
}: {
  field: RecipeField;
  targets: string[];
  value: string;
  onChange(value: string): void;
}): ReactNode {
  const t = useWords(words);
  const language = useLanguage();
  const { type, optional, placeholder, max, choices = {} } = field;
  const props = { label: field.label[language], hint: field.hint?.[language], optional, ...bound };
  if (type === 'channel') return <Select {...props} options={[['', t('choose')], ...targets.map((target) => [target, target] as const)]} />;
  if (type === 'choice')
    return <Select {...props} options={Object.entries(choices).map(([value, label]) => [value, inLanguage(label, language)])} />;
  // People leave out https://.
  const completeAddress = (): unknown =>
    /^[^\s/]+\.[^\s/]+(\/|$)/.test(bound.value.trim()) && bound.onChange(`https://${bound.value.trim()}`);
  return (
    <TextField
      {...props}
      {...{ type, placeholder }}
      {...(type === 'number' && { min: 0, max, step: 'any' })}
      {...(type === 'url' && { onBlur: completeAddress })}
      required={!optional}
    />
  );
}

function Written({ built: { tasks, jobs } }: { built: Built }): ReactNode {
  const t = useWords(words);
  const texts = [
    ...tasks.map((task) =>
      Object.entries(task)
        .map(([key, value]) => `${key}: ${value}`)
        .join('\n'),
    ),
    ...jobs.map(({ name, schedule, text }) => `${name} (${schedule.cron})\n${text}`),
  ];
  return (
    <details>
      <summary>{t('writes')}</summary>
      <p className="code">{texts.join('\n\n')}</p>
    </details>
  );
}
