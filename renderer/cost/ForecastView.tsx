import { Coins } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CommandInput } from '../../main/contract/commands.ts';
import { phrase } from '../../main/contract/language.ts';
import type { Forecast } from '../../main/contract/status.ts';
import { useWords } from '../bridge/status.ts';
import { TYPING_REST_MS, useQuery } from '../bridge/useQuery.ts';
import { useFormat } from '../ui/format.ts';
import { Loading } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';

const words = {
  free: phrase(
    'Forecast: no cost. Nothing here calls a model.',
    'Previsión: sin coste. Nada de esto usa un modelo.',
    '예상 비용: 없음. 모델을 호출하지 않습니다.',
  ),
  noModel: phrase(
    'Forecast: no cost. No model is set.',
    'Previsión: sin coste. No hay ningún modelo elegido.',
    '예상 비용: 없음. 설정된 모델이 없습니다.',
  ),
  monthly: phrase('Forecast: {range} a month in all', 'Previsión: {range} al mes en total', '예상 비용: 모두 합쳐 월 {range}'),
  unpriced: phrase(
    'Forecast: {range} tokens a day. This model’s price is unknown.',
    'Previsión: {range} tokens al día. Se desconoce el precio de este modelo.',
    '예상 사용량: 하루 {range} 토큰. 이 모델의 가격은 알 수 없습니다.',
  ),
  perDay: phrase(
    'Rounds of checks a day: {beats}. Job runs: {jobs}. Model requests: {requests}.',
    'Rondas de comprobaciones al día: {beats}. Tareas: {jobs}. Peticiones al modelo: {requests}.',
    '하루 기준: 점검 {beats}회, 작업 {jobs}회, 모델 요청 {requests}회.',
  ),
  bounds: phrase('The low end is when nothing changes.', 'El mínimo es cuando nada cambia.', '최솟값은 아무 변화가 없을 때입니다.'),
  capped: phrase('Your budget caps the high end.', 'Tu presupuesto limita el máximo.', '최댓값은 예산으로 제한됩니다.'),
};

/** What everything would cost, with the changes given. `quietOnError` is for forms that show the same error elsewhere. */
export function ForecastView({
  changes = {},
  quietOnError,
}: {
  changes?: CommandInput<'cost.forecast'>;
  quietOnError?: boolean;
}): ReactNode {
  const { data, error } = useQuery('cost.forecast', changes, { delayMs: TYPING_REST_MS });
  if (error) return !quietOnError && <Notice tone="warn">{error}</Notice>;
  return <div className="inset forecast">{data ? <Figures forecast={data} /> : <Loading />}</div>;
}

function Figures({ forecast }: { forecast: Forecast }): ReactNode {
  const t = useWords(words);
  const { usd, number } = useFormat();
  const { least, most } = forecast;
  const range = (low: string, high: string): string => (low === high ? low : `${low} – ${high}`);

  function headline(): string {
    if (most.requestsPerDay === 0) return t(forecast.model === null ? 'noModel' : 'free');
    if (least.usdPerMonth === null || most.usdPerMonth === null)
      return t('unpriced', { range: range(number(least.tokensPerDay), number(most.tokensPerDay)) });
    return t('monthly', { range: range(usd(least.usdPerMonth), usd(most.usdPerMonth)) });
  }

  const requests = range(number(least.requestsPerDay), number(most.requestsPerDay));
  return (
    <>
      <Coins />
      <div>
        <strong>{headline()}</strong>
        <p className="hint">
          {t('perDay', { beats: number(forecast.beatsPerDay), jobs: number(forecast.jobRunsPerDay), requests })}
          {forecast.cappedByBudget ? ` ${t('capped')}` : least.requestsPerDay < most.requestsPerDay && ` ${t('bounds')}`}
        </p>
      </div>
    </>
  );
}
