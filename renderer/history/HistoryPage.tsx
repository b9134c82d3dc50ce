import { History, SearchX } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { runKinds, runStatuses } from '../../main/contract/runs.ts';
import { go, hrefOf } from '../bridge/place.ts';
import { useWords } from '../bridge/status.ts';
import { Button } from '../ui/Button.tsx';
import { BareSelect } from '../ui/fields.tsx';
import { LoadFailure, Loading } from '../ui/Loaded.tsx';
import { Empty, Page } from '../ui/Page.tsx';
import { pageNames } from '../ui/words.ts';
import { outcomeNames } from './RunBadge.tsx';
import { RunList } from './RunList.tsx';
import { RunStory } from './RunStory.tsx';
import { type Filter, useRuns } from './useRuns.ts';
import { kindNames, words } from './words.ts';

/** `detail` is a run's id, or `job:ID` for one job's runs. The filters and the scroll position outlive a look at a run. */
export function HistoryPage({ detail = '' }: { detail?: string }): ReactNode {
  const t = useWords({ ...words, ...outcomeNames, ...kindNames, history: pageNames.history });
  const [filter, setFilter] = useState<Filter>({});
  const scrolledPx = useRef(0);
  const runId = /^\d+$/.test(detail) ? Number(detail) : null;
  const jobId = runId === null ? /^job:(.+)$/.exec(detail)?.[1] : filter.jobId;
  if (jobId !== filter.jobId) setFilter({ jobId });
  const { runs, error, loadOlder, refresh } = useRuns({ ...filter, search: filter.search?.trim() || undefined });

  if (runId !== null) return <RunStory key={runId} id={runId} backHref={hrefOf('history', jobId && `job:${jobId}`)} />;

  function change(changes: Filter): void {
    scrolledPx.current = 0;
    setFilter({ ...filter, ...changes });
  }
  const showAll = (
    <Button
      onClick={() => {
        setFilter({});
        go('history');
      }}
    >
      {t('showAll')}
    </Button>
  );
  const bar = (
    <>
      <input
        className="grow"
        type="search"
        maxLength={200}
        aria-label={t('search')}
        placeholder={t('search')}
        value={filter.search ?? ''}
        onChange={({ target }) => change({ search: target.value })}
      />
      <BareSelect
        aria-label={t('kind')}
        value={filter.kind ?? ''}
        options={[['', t('anyKind')], ...runKinds.map((kind) => [kind, t(kind)] as const)]}
        onChange={(kind) => change({ kind: kind || undefined })}
      />
      <BareSelect
        aria-label={t('result')}
        value={filter.status ?? ''}
        options={[['', t('anyResult')], ...runStatuses.map((status) => [status, t(status)] as const)]}
        onChange={(status) => change({ status: status || undefined })}
      />
    </>
  );
  const empty = Object.values(filter).some(Boolean) ? (
    <Empty icon={SearchX} title={t('noMatchTitle')} hint={t('noMatchHint')}>
      {showAll}
    </Empty>
  ) : (
    <Empty icon={History} title={t('emptyTitle')} hint={t('emptyHint')} />
  );

  return (
    <Page title={jobId && runs?.[0] ? `${t('history')} · ${runs[0].title}` : t('history')} actions={jobId && showAll} bar={bar} fill>
      {error && <LoadFailure message={error} retry={refresh} />}
      {!runs && !error && <Loading />}
      {runs?.length === 0 && empty}
      {!!runs?.length && <RunList key={JSON.stringify(filter)} runs={runs} onNearEnd={loadOlder} scrolledPx={scrolledPx} />}
    </Page>
  );
}
