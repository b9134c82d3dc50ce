import { phrase } from '../../main/contract/language.ts';

export const words = {
  checks: phrase('Checks', 'Comprobaciones', '점검'),
  checksHint: phrase(
    'They watch, and speak only when something needs you.',
    'Vigilan y solo hablan cuando algo te necesita.',
    '지켜보다가 필요할 때만 알려 줍니다.',
  ),
  jobs: phrase('Jobs', 'Tareas', '작업'),
  jobsHint: phrase('They do something at an exact time.', 'Hacen algo a una hora exacta.', '정해진 시각에 실행됩니다.'),
  free: phrase('Free', 'Gratis', '무료'),
  needsModel: phrase('This recipe needs a model.', 'Esta receta necesita un modelo.', '이 레시피에는 모델이 필요합니다.'),
  connect: phrase('Connect', 'Conectar', '연결'),
  connected: phrase('Connected: {names}', 'Conectado: {names}', '연결됨: {names}'),
  missing: phrase('Needed for this recipe', 'Necesario para esta receta', '이 레시피에 필요합니다'),
  helps: phrase('Optional, and makes it better', 'Opcional, y lo mejora', '선택 사항이며 있으면 더 좋습니다'),
  pair: phrase('Pair', 'Vincular', '연결 코드'),
  choose: phrase('Choose…', 'Elige…', '선택하세요'),
  alreadyWatched: phrase(
    'Your checklist already watches this: {names}. Adding it again may alert you twice.',
    'Tu lista ya vigila esto: {names}. Si lo añades otra vez, podrías recibir dos avisos.',
    '이미 체크리스트에서 지켜보고 있습니다: {names}. 다시 추가하면 알림이 두 번 올 수 있습니다.',
  ),
  changeExisting: phrase(
    'Change what I have, instead of adding more',
    'Cambiar lo que ya tengo en vez de añadir más',
    '새로 추가하지 않고 기존 점검 바꾸기',
  ),
  existing: phrase('Now: {checks}', 'Ahora: {checks}', '현재: {checks}'),
  changed: phrase('Changed: {title}', 'Cambiado: {title}', '변경했습니다: {title}'),
  writes: phrase('What it will write', 'Qué va a escribir', '추가될 내용'),
  trial: phrase('Trial run', 'Hacer una prueba', '시험 실행'),
  trialTitle: phrase(
    'Trial run: nothing was sent or changed',
    'Prueba: no se envió ni cambió nada',
    '시험 실행: 아무것도 보내거나 바꾸지 않았습니다',
  ),
  added: phrase('Added: {title}', 'Añadido: {title}', '추가했습니다: {title}'),
  show: phrase('Show', 'Ver', '보기'),
  fixSettings: phrase(
    'Fix the mistake in the settings first.',
    'Corrige primero el error de los ajustes.',
    '먼저 설정의 오류를 고쳐 주세요.',
  ),
};
