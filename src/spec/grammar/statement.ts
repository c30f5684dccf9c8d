import { isSourceCode } from '../../core/file-kinds.js';
import { OUTPUTS } from '../../vocabulary/english.js';
import type { CitedCode, CitedLines } from '../spec.js';
import type { FileName } from '../words/file-name.js';
import { isMark, type NameToken, phraseOf, type Token } from '../words/token.js';
import { citedCode, citedLines, symbolName } from './citations.js';
import { type Clause, clausesOf } from './clauses.js';
import { isAsideLabel } from './labels.js';
import { endsOfLists, otherArgumentsOf } from './other-arguments.js';
import { stanceInOtherLanguages } from './other-languages.js';
import { placedCode } from './placed-code.js';
import { decisiveRemark } from './remarks.js';
import type { Sentence } from './sentences.js';
import { readName, type SentenceContext } from './stance.js';
import { quoted, type Reading, type Stance } from './stances.js';
import { symbolAt, type SymbolMention } from './symbols.js';

/** How many tokens after a name can still be a remark on it. */
const REMARK_TOKENS = 12;
/** How many tokens to either side count as beside it. */
const NEAR = 4;
const MAKES_FILES = /\b(touch|mkdir|mv|cp|rsync|tee|clone|init|new|create|generate)\b|>/;
/** Nobody cites a line or a function of a file that is still to be written. */
const WITH_CITATION: Partial<Record<Stance, Stance>> = {
  mention: 'cite',
  touch: 'edit',
  list: 'edit',
};

/** A name with what its sentence says of it. */
export interface Mention extends Reading {
  name: FileName;
  line: number;
  /** It leads its line without a label, as in a list of files. */
  isEntry: boolean;
  addsTo?: true;
  citedLines: CitedLines | null;
  citedCode: CitedCode[];
}

export interface Statement {
  mentions: Mention[];
  symbols: SymbolMention[];
  /** Names of code that the sentence adds. */
  newNames: string[];
  /** Code that is negated, conditional or an example, with the cue that says so. */
  doubted: { line: number; text: string; cue: string }[];
}

export function statementOf(mentions: Mention[] = []): Statement {
  return { mentions, symbols: [], newNames: [], doubted: [] };
}

function doubtOf(
  { tokens, withdrawn }: Sentence,
  { hedge, negation, label }: Clause,
  at: number,
): string | null {
  if (withdrawn) return 'text that is struck through or in a comment';
  if (isMark(tokens.at(-1), '?')) return 'a question';
  if (negation !== null) return `the word "${negation}"`;
  if (hedge && at <= hedge.until) return `the word "${hedge.word}"`;
  return label !== null && isAsideLabel(label) ? `the label ${quoted(label)}` : null;
}

export function readSentence(sentence: Sentence, context: SentenceContext): Statement {
  const { tokens } = sentence;
  const statement = statementOf();
  if (tokens.every(({ kind }) => kind === 'word' || kind === 'mark')) return statement;
  const clauses = clausesOf(tokens);
  const othersOf = otherArgumentsOf(tokens, clauses);
  const listEnds = endsOfLists(tokens);
  const phraseAfter = (at: number): string => phraseOf(tokens.slice(at + 1, at + REMARK_TOKENS));

  for (const [at, clause] of clauses) {
    const token = tokens[at];
    const isFirst = statement.mentions.length === 0;
    const doubt = doubtOf(sentence, clause, at);
    const after = phraseAfter(at);
    const inOtherLanguage = (): Stance | null =>
      stanceInOtherLanguages(phraseNear(tokens, at, isFirst));
    if (token?.kind === 'name') {
      const reading = readName({
        isCode: token.name.paths.every(isSourceCode),
        clause,
        doubt,
        others: othersOf(clause),
        before: phraseOf(tokens.slice(Math.max(0, at - NEAR), at)),
        after,
        afterList: phraseAfter(listEnds.get(at) ?? at),
        inherited: context.inherited,
        isTask: context.isTask,
        inOtherLanguage,
      });
      const isAddedTo = clause.verb === 'add' && clause.governs && clause.relation === 'to';
      const opensWithIn = at === 1 && tokens[0]?.text === 'in';
      statement.mentions.push({
        isEntry: clause.isHead && clause.label === null,
        ...((isAddedTo || opensWithIn) && { addsTo: true }),
        ...mentionOf(tokens, at, token, reading, placedCode(tokens, clauses, at)),
      });
    } else if (token?.kind === 'code') {
      const { line, text, names } = token;
      const cue =
        doubt ?? (decisiveRemark(after) === 'aside' ? `the remark ${quoted(after)}` : null);
      if (cue !== null) statement.doubted.push({ line, text, cue });
      else statement.symbols.push(...symbolAt(tokens, at, clause));
      statement.mentions.push(...names.map((name) => mentionInCommand(name, line, text)));
      const name = symbolName(text);
      if (
        name !== null &&
        tokens[at - 1]?.text !== 'existing' &&
        isIntroduced(clause, after, inOtherLanguage())
      ) {
        statement.newNames.push(name);
      }
    }
  }
  return statement;
}

/** A verb of another language stands beside its name, or at either end of a sentence about one file. */
function phraseNear(tokens: readonly Token[], at: number, isFirst: boolean): string {
  const near = tokens.slice(Math.max(0, at - NEAR), at + NEAR);
  return phraseOf(isFirst ? [...tokens.slice(0, 2 * NEAR), ...near, ...tokens.slice(-1)] : near);
}

export function plainMention(name: FileName, line: number, reading: Reading): Mention {
  return { name, line, ...reading, isEntry: false, citedLines: null, citedCode: [] };
}

export function mentionInCommand(name: FileName, line: number, command: string): Mention {
  const stance = MAKES_FILES.test(command) ? 'sketch' : 'aside';
  return plainMention(name, line, { stance, cue: 'a command' });
}

function mentionOf(
  tokens: readonly Token[],
  at: number,
  token: NameToken,
  reading: Reading,
  placed: CitedCode[],
): Omit<Mention, 'isEntry'> {
  const lines = citedLines(tokens, at, token);
  const beside = placed.length > 0 ? null : citedCode(tokens, at, token);
  const cited = (lines !== null || placed.length > 0) && WITH_CITATION[reading.stance];
  return {
    ...(cited ? { stance: cited, cue: 'the line or code that is cited with it' } : reading),
    name: inFolderBeside(token.name, tokens.slice(at + 1, at + 5)),
    line: token.line,
    citedLines: lines,
    citedCode: beside ? [beside] : placed,
  };
}

/** "`Cart.tsx` (src/ui/)" and "`Cart.tsx` in `src/ui/`" name one file. */
function inFolderBeside(name: FileName, following: Token[]): FileName {
  const folder = following.find((token) => token.kind === 'name')?.name;
  if (folder?.shape !== 'folder') return name;
  const isBeside = /^(\( (in )?§ \)|(file )?(in|under) (the )?§)/.test(phraseOf(following));
  const [prefix] = isBeside ? folder.paths : [];
  if (prefix === undefined || name.paths.some((path) => path.includes('/'))) return name;
  return { ...name, form: 'tree', paths: name.paths.map((path) => prefix + path) };
}

function isIntroduced(clause: Clause, after: string, inOtherLanguage: Stance | null): boolean {
  const { verb, relation, cue, label } = clause;
  if (cue === 'new' || cue === 'output' || inOtherLanguage === 'touch') return true;
  if (OUTPUTS.has(label ?? '')) return true;
  if (/^[(—:] new\b/.test(after)) return true;
  if (verb === 'create' || verb === 'add' || verb === 'write' || verb === 'extract') {
    return relation !== 'in' && relation !== 'to';
  }
  return verb !== null && (relation === 'to' || relation === 'with');
}
