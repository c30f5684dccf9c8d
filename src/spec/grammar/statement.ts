import { isProgram } from '../../core/paths.js';
import type { CitedCode, CitedLines } from '../spec.js';
import type { FileName } from '../words/file-name.js';
import { isMark, type NameToken, phraseOf, type Token } from '../words/token.js';
import { citedCode, citedLines, symbolName } from './citations.js';
import { type Clause, clausesOf } from './clauses.js';
import { companies, endsOfLists } from './company.js';
import { stanceInOtherLanguages } from './other-languages.js';
import { placedCode } from './placed-code.js';
import type { Sentence } from './sentences.js';
import { type SentenceContext, stanceOfName } from './stance.js';
import type { Stance } from './stances.js';

/** How many tokens after a name can still be a remark on it. */
const REMARK_TOKENS = 12;
/** How many tokens to either side count as beside it. */
const NEAR = 4;
/** Nobody cites a line or a function of a file that is still to be written. */
const WITH_CITATION: Partial<Record<Stance, Stance>> = {
  mention: 'cite',
  touch: 'edit',
  list: 'edit',
};

/** A name with what its sentence says of it. */
export interface Mention {
  name: FileName;
  line: number;
  stance: Stance;
  /** It leads its line without a label, as in a list of files. */
  isEntry: boolean;
  citedLines: CitedLines | null;
  citedCode: CitedCode[];
}

export interface Statement {
  mentions: Mention[];
  /** Names of code that the sentence adds. */
  newNames: string[];
}

export function readSentence({ tokens, withdrawn }: Sentence, context: SentenceContext): Statement {
  const statement: Statement = { mentions: [], newNames: [] };
  if (tokens.every(({ kind }) => kind === 'word' || kind === 'mark')) return statement;
  const clauses = clausesOf(tokens);
  const companyOf = companies(tokens, clauses);
  const listEnds = endsOfLists(tokens);
  const isAside = withdrawn || isMark(tokens.at(-1), '?');
  const phraseAfter = (at: number): string => phraseOf(tokens.slice(at + 1, at + REMARK_TOKENS));

  for (const [at, clause] of clauses) {
    const token = tokens[at];
    const isFirst = statement.mentions.length === 0;
    const elsewise = (): Stance | null => stanceInOtherLanguages(phraseNear(tokens, at, isFirst));
    if (token?.kind === 'name') {
      const stance = stanceOfName({
        isCode: token.name.paths.every(isProgram),
        clause,
        hedged: isAside || at <= clause.hedgedUntil,
        company: companyOf(clause),
        before: phraseOf(tokens.slice(Math.max(0, at - NEAR), at)),
        after: phraseAfter(at),
        afterList: phraseAfter(listEnds.get(at) ?? at),
        inherited: context.inherited,
        isTask: context.isTask,
        elsewise,
      });
      statement.mentions.push({
        isEntry: clause.isHead && clause.label === null,
        ...mentionOf(tokens, at, token, stance, placedCode(tokens, clauses, at)),
      });
    } else if (token?.kind === 'code') {
      for (const name of token.names) {
        statement.mentions.push(plainMention(name, token.line, 'aside'));
      }
      const name = symbolName(token.text);
      if (name !== null && isIntroduced(clause, phraseAfter(at), elsewise())) {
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

export function plainMention(name: FileName, line: number, stance: Stance): Mention {
  return { name, line, stance, isEntry: false, citedLines: null, citedCode: [] };
}

function mentionOf(
  tokens: readonly Token[],
  at: number,
  token: NameToken,
  stance: Stance,
  placed: CitedCode[],
): Omit<Mention, 'isEntry'> {
  const lines = citedLines(tokens, at, token);
  const beside = placed.length > 0 ? null : citedCode(tokens, at, token);
  return {
    name: inFolderBeside(token.name, tokens.slice(at + 1, at + 5)),
    line: token.line,
    stance: lines || placed.length > 0 ? (WITH_CITATION[stance] ?? stance) : stance,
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

function isIntroduced(clause: Clause, after: string, elsewise: Stance | null): boolean {
  const { verb, relation, cue } = clause;
  if (cue === 'new' || cue === 'output' || elsewise === 'touch') return true;
  if (/^[(—:] new\b/.test(after)) return true;
  if (verb === 'create' || verb === 'add' || verb === 'write' || verb === 'extract') {
    return relation !== 'in' && relation !== 'to';
  }
  return verb !== null && (relation === 'to' || relation === 'with');
}
