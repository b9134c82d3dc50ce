import {
  AlarmClock,
  AppWindow,
  Archive,
  Baby,
  Car,
  ChartLine,
  CloudRain,
  DatabaseBackup,
  FileDiff,
  FileText,
  Globe,
  GraduationCap,
  HardDrive,
  type LucideIcon,
  MailWarning,
  Plug,
  ScrollText,
  ShieldCheck,
  ShoppingBag,
  Sparkles,
  Star,
  Sunrise,
  Timer,
  TrendingDown,
  Users,
  Video,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { recipes } from '../../main/contract/recipes/index.ts';
import { needsModel, type Recipe } from '../../main/contract/recipes/recipe.ts';
import { hrefOf } from '../bridge/place.ts';
import { useLanguage, useWords } from '../bridge/status.ts';
import type { Settings } from '../bridge/types.ts';
import { useQuery } from '../bridge/useQuery.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { Badge, Notice } from '../ui/Notice.tsx';
import { Page, Section } from '../ui/Page.tsx';
import { toast } from '../ui/toasts.tsx';
import { pageNames } from '../ui/words.ts';
import { entriesFor } from './Needs.tsx';
import { RecipeDialog } from './RecipeDialog.tsx';
import { words } from './words.ts';

const icons: Record<string, LucideIcon> = {
  'meeting-soon': AlarmClock,
  'vip-mail': Star,
  'meeting-prep': Users,
  'urgent-mail': MailWarning,
  newsletters: Archive,
  'time-to-leave': Car,
  'kid-pickup': Baby,
  'disk-memory': HardDrive,
  'site-up': Globe,
  'page-changed': FileDiff,
  'price-drop': TrendingDown,
  'back-in-stock': ShoppingBag,
  rain: CloudRain,
  certificate: ShieldCheck,
  port: Plug,
  program: AppWindow,
  'log-errors': ScrollText,
  script: Timer,
  backup: DatabaseBackup,
  'morning-briefing': Sunrise,
  'weekly-report': FileText,
  markets: ChartLine,
  youtube: Video,
  papers: GraduationCap,
};

/** Those that need nothing more to be set up come first. */
function readyFirst(settings: Settings): Recipe[] {
  const isReady = (recipe: Recipe): boolean =>
    (!needsModel(recipe) || settings.values.model !== null) &&
    recipe.needs.every((need) => need.optional || entriesFor(settings, need).length > 0);
  return recipes.toSorted((a, b) => Number(isReady(b)) - Number(isReady(a)));
}

export function RecipesPage(): ReactNode {
  const t = useWords({ ...words, recipes: pageNames.recipes });
  const language = useLanguage();
  const announce = ({ title, jobs }: Recipe, anyNew: boolean): void =>
    toast({
      text: t(anyNew ? 'added' : 'changed', { title: title[language] }),
      link: { href: hrefOf(jobs ? 'jobs' : 'checks'), label: t('show') },
    });
  return (
    <Page title={t('recipes')}>
      <Gallery onAdded={announce} />
    </Page>
  );
}

export function Gallery({ onAdded }: { onAdded?(recipe: Recipe, anyNew: boolean): void }): ReactNode {
  const t = useWords(words);
  const language = useLanguage();
  const [open, setOpen] = useState<Recipe | null>(null);

  const tileOf = (recipe: Recipe): ReactNode => {
    const Icon = icons[recipe.id] ?? Sparkles;
    return (
      <button key={recipe.id} type="button" className="card tile" onClick={() => setOpen(recipe)}>
        <Icon />
        <span className="grow row-main">
          <span className="cluster">
            <strong>{recipe.title[language]}</strong>
            {!needsModel(recipe) && <Badge tone="good">{t('free')}</Badge>}
          </span>
          <span className="hint">{recipe.summary[language]}</span>
        </span>
      </button>
    );
  };

  return (
    <Loaded query={useQuery('settings.get', {})}>
      {({ values, ...settings }) =>
        !values ? (
          <Notice tone="bad">{t('fixSettings')}</Notice>
        ) : (
          <>
            <Section title={t('checks')} hint={t('checksHint')}>
              <div className="tiles">
                {readyFirst({ ...settings, values })
                  .filter(({ tasks }) => tasks)
                  .map(tileOf)}
              </div>
            </Section>
            <Section title={t('jobs')} hint={t('jobsHint')}>
              <div className="tiles">{recipes.filter(({ jobs }) => jobs).map(tileOf)}</div>
            </Section>
            {open && (
              <RecipeDialog
                recipe={open}
                settings={{ ...settings, values }}
                onAdded={(anyNew) => onAdded?.(open, anyNew)}
                onClose={() => setOpen(null)}
              />
            )}
          </>
        )
      }
    </Loaded>
  );
}
