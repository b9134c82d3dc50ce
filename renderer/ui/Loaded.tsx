import type { ReactNode } from 'react';
import { useWords } from '../bridge/status.ts';
import type { Query } from '../bridge/useQuery.ts';
import { Button, Spinner } from './Button.tsx';
import { Notice } from './Notice.tsx';
import { common } from './words.ts';

export function Loading(): ReactNode {
  const t = useWords(common);
  return (
    <p className="loading hint cluster" role="status">
      <Spinner />
      {t('loading')}
    </p>
  );
}

export function LoadFailure({ message, retry }: { message: string; retry(): void }): ReactNode {
  const t = useWords(common);
  return (
    <Notice tone="bad" actions={<Button onClick={retry}>{t('retry')}</Button>}>
      {t('couldNotLoad')} {message}
    </Notice>
  );
}

/** Shows a query's data once it is there. Data already shown stays, under the error, when a refresh fails. */
export function Loaded<Data>({ query, children }: { query: Query<Data>; children(data: Data): ReactNode }): ReactNode {
  return (
    <>
      {query.error && <LoadFailure message={query.error} retry={query.retry} />}
      {query.data === undefined ? !query.error && <Loading /> : children(query.data)}
    </>
  );
}
