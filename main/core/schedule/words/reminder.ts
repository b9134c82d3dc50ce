// Tells the "when" of a reminder from its text.
import { Failure } from '../../failure.ts';
import { foldInPlace } from '../../fold.ts';
import type { Span } from './clock.ts';
import { combine, leftoverWords, type Piece, type Said } from './pieces.ts';
import { findAllPieces } from './sentence.ts';
import { anyWord, looseZoneWords, narrowingWords } from './vocabulary.ts';

const asking = anyWord('remind_me(?:_for)? set_a_reminder(?:_for)? reminder: recuerdame recordarme recordame avisame');
const opening = new RegExp(`^(?:(?:please|por favor|can you|could you),? )*${asking}`);
const closing = /(?:,? please|,? por favor|알려 ?(?:줘요?|주세요|줄래)|(?:리마인드|알림) ?해 ?(?:줘요?|주세요))[.!?]? ?$/;
const connector = /^[\s,:;-]*(?:(to|de(?! que))|(that|about|of|de que|que|sobre)) |^[\s,:;]*(?:- )?/;
const joinerBefore = /(?<![a-z])(?:(?:on |at )?the|on|at|el|los|de) $/;
const needsNoJoiner = new RegExp(`^${anyWord('at in every each next this today tonight tomorrow a en cada hoy manana')}`);
const particleAfter = /^(?:쯤에?|에는?)?(?![가-힣])/;

// Beside the time, these change it in a way that is not understood.
const wordAfter = anyWord(
  narrowingWords,
  looseZoneWords,
  'starting but or and next last ago [ap]m (?!to_)[a-z]+_time (?:for|to|in)_\\d+ durante o y',
);
const qualifierAfter = new RegExp(
  `^(?:[:/]?\\d|[가-힣]| ?(?:~|- ?\\d)|[ ,]*(?:${wordAfter}|\\d+/\\d|\\d+ ?분|(?:전|부터|까지|빼고|제외)(?:에|하고)?(?![가-힣])))`,
);
const wordBefore = anyWord(narrowingWords, 'for since other last next not or and past is para');
const qualifierBefore = new RegExp(`(?:${wordBefore}|\\d/\\d+|\\d[:-]|(?<![가-힣])(?:다음|지난|내년|주말|글피|매)[가-힣]?) ?$`);
// A text that starts so is more of the time: "on Christmas at 9 to call".
const timeWord = anyWord('on in at this next every each when during after before cuando cada este el_(?:dia|proximo|fin)');
const timeLikeStart = new RegExp(`^${timeWord} .+? (?:to|that|about|que) |^(?:en|este) (?:navidad|fin)`);

interface Group extends Span {
  said: Said;
}

export async function splitSentence(sentence: string): Promise<{ said: Said; text: string }> {
  const whole = sentence.normalize('NFC').trim();
  const wholeFolded = foldInPlace(whole);
  const body = whole.slice(opening.exec(wholeFolded)?.[0].length ?? 0, closing.exec(wholeFolded)?.index).trim();
  const folded = foldInPlace(body);
  const groups = groupPieces((await findAllPieces(folded)).pieces, folded);
  const chosen = choose(groups, folded);
  for (const { start, end } of chosen) {
    const unclear = qualifierAfter.exec(folded.slice(end)) ?? qualifierBefore.exec(folded.slice(0, start));
    if (unclear)
      throw new Failure(`"${unclear[0].trim()}" beside "${body.slice(start, end)}" is not understood. Give the time and the text apart.`);
  }
  const said = combine(chosen.map((group) => group.said));
  if (!said) throw new Failure('It names two times that disagree. Give the time and the text apart.');

  const kept = [...chosen, { start: body.length }].map(({ start }, index) => body.slice(chosen[index - 1]?.end ?? 0, start).trim());
  const joined = kept.filter((words) => !/^[.,!]*$/.test(words)).join(' ');
  if (timeLikeStart.test(foldInPlace(joined)))
    throw new Failure(
      `"${joined.split(' ', 2).join(' ')}" is not understood as part of the time. Give a date, or the time and the text apart.`,
    );
  const text = joined.slice(connector.exec(foldInPlace(joined))?.[0].length ?? 0).replace(/,$/, '');
  if (!/\S/.test(text) || /^to$/i.test(text)) throw new Failure('It does not say what to remind you of.');
  return { said, text };
}

/** Joins neighbouring pieces, such as "tomorrow", "at 9". */
function groupPieces(pieces: Piece[], folded: string): Group[] {
  const groups: Group[] = [];
  for (const [index, piece] of pieces.entries()) {
    const [last, previous] = [groups.at(-1), pieces[index - 1]];
    const between = folded.slice(last?.end ?? 0, piece.start);
    // In "9시에 아침 먹기" and "at 9 morning run" the text has begun.
    const followsTime = Boolean(previous?.said.times ?? previous?.said.delay);
    const isBarePart =
      piece.said.part !== undefined && /^(?:[a-z]+ing|afternoon|night|[가-힣]+)$/.test(folded.slice(piece.start, piece.end));
    const textBegan = followsTime && (between.includes('에') || isBarePart);
    const said = last && !textBegan && leftoverWords(between) === '' ? combine([last.said, piece.said]) : null;
    if (last && said) Object.assign(last, { end: piece.end, said });
    else groups.push({ ...piece });
  }
  return groups.map(({ start, end, said }) => ({
    start: start - joinerLength(folded, start),
    end: end + (particleAfter.exec(folded.slice(end, end + 3))?.[0].length ?? 0),
    said,
  }));
}

/** The "on" of "on Friday" goes with the time, but that of "turn the oven on at 5" stays in the text. */
function joinerLength(folded: string, start: number): number {
  const length = joinerBefore.exec(folded.slice(Math.max(0, start - 12), start))?.[0].length ?? 0;
  return length === start || !needsNoJoiner.test(folded.slice(start)) ? length : 0;
}

/** The time stands first or last. Others belong to the text, as in "at 3 to prepare the 5pm meeting". */
function choose(groups: Group[], folded: string): Group[] {
  const leading = groups.find(({ start }) => start === 0);
  const trailing = groups.find((group) => group !== leading && /^[\s.!?]*$/.test(folded.slice(group.end)));
  if (leading && trailing) {
    const textIsStatement = connector.exec(folded.slice(leading.end))?.[2] !== undefined;
    if (textIsStatement || leading.said.delay || qualifierBefore.test(folded.slice(0, trailing.start))) return [leading];
    if (!leading.said.times && trailing.said.times && !namesDay(trailing.said)) return [leading, trailing];
    if (namesDay(leading.said) || !namesDay(trailing.said)) return [leading];
    if (trailing.said.repeats && !trailing.said.times) return [leading, trailing];
    throw new Failure(
      'It is not clear whether the day at the end is when to remind you. Put the day beside the time, or give the time and the text apart.',
    );
  }
  const clear = groups.filter(({ said }) => said.times ?? said.delay);
  const only = leading ?? trailing ?? (clear.length === 1 ? clear[0] : undefined);
  if (!only) throw new Failure('It does not say when. Try "in 20 minutes", "tomorrow at 9" or "every weekday at 8".');
  // "Call Ana tomorrow about the trip at 5": the time at the end lacks the very thing that stands elsewhere.
  const completes = ({ said }: Group): boolean =>
    only.said.times ? !namesDay(only.said) && namesDay(said) && said.everyMs === undefined : !only.said.delay && Boolean(said.times);
  if (only !== leading && groups.some((group) => group !== only && completes(group)))
    throw new Failure('Put the day beside the time, or give the time and the text apart.');
  return [only];
}

function namesDay({ times: _times, part: _part, zone: _zone, ...days }: Said): boolean {
  return Object.keys(days).length > 0;
}
