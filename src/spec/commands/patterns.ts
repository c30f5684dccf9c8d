/**
 * One alternative of a regular expression, as the plain text in it. A spec's patterns are never
 * run: dialects differ, and one can take for ever.
 */
export interface Alternative {
  /** Whatever matches has all of these. */
  pieces: string[];
  /** Its first piece starts the match's line or name, and its last piece ends it. */
  isAtStart: boolean;
  isAtEnd: boolean;
  /** Whatever has this text matches. Null if there is no such text. */
  literal: string | null;
}

export type Syntax = 'fixed' | 'basic' | 'extended';

const ATOM = /(\\.|\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|.)((?:[*+?]|\{[\d,]*\})*)/g;
/** `^Test(A|B)$` */
const ONE_GROUP = /^([^()|]*)(?<!\\)\(([\w|]+)\)(?![*+?{])([^()|]*)$/;
/** A variable of the shell, a placeholder, or an escape that takes the characters after it. */
const UNREADABLE = /\$[\w{(]|<[\w -]+>|\.\.\.|…|\\[xupPQ\d]/;

/** In the basic syntax, these have their meaning only after a backslash. */
function asExtended(pattern: string): string {
  return pattern.replace(/\\.|[|(){}+?]/g, (it) =>
    it.length === 1 ? `\\${it}` : it.replace(/\\(?=[|(){}+?])/, ''),
  );
}

/** The character that an atom stands for, if it is one and stands there once. */
function characterOf([, atom = '', repeated]: RegExpMatchArray): string | null {
  return repeated || /^(\\[\w<>]|[[.^$])/.test(atom) ? null : atom.replace(/^\\/, '');
}

function alternativeOf(atoms: RegExpMatchArray[]): Alternative {
  const characters = atoms.map(characterOf);
  const withDots = atoms.map((it, at) => (it[0] === '.' ? '.' : characters[at]));
  const pieces = characters.map((it) => it ?? '\n').join('');
  return {
    pieces: pieces.split('\n').filter(Boolean),
    isAtStart: atoms[0]?.[0] === '^' && characters[1] !== null,
    isAtEnd: atoms.at(-1)?.[0] === '$' && characters.at(-2) !== null,
    literal: withDots.includes(null) ? null : withDots.join(''),
  };
}

/** Null if it cannot be read, or may match anything. */
export function alternativesOf(pattern: string, syntax: Syntax): Alternative[] | null {
  if (pattern === '' || UNREADABLE.test(pattern)) return null;
  if (syntax === 'fixed')
    return [{ pieces: [pattern], isAtStart: false, isAtEnd: false, literal: pattern }];
  const flat = (syntax === 'basic' ? asExtended(pattern) : pattern).replace(
    ONE_GROUP,
    (_, before: string, group: string, after: string) =>
      before + group.replaceAll('|', () => `${after}|${before}`) + after,
  );
  const branches: RegExpMatchArray[][] = [[]];
  for (const atom of flat.matchAll(ATOM)) {
    if (atom[1] === '(') return null;
    if (atom[0] === '|') branches.push([]);
    else branches.at(-1)?.push(atom);
  }
  const alternatives = branches.map(alternativeOf);
  return alternatives.every(({ pieces }) => pieces.length > 0) ? alternatives : null;
}
