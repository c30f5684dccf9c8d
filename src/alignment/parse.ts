import { closest, distance } from 'fastest-levenshtein';
import {
  type AlignCommand,
  commandLine,
  OVERRIDE_TOKEN,
  type Refusal,
  type AlignVerb,
} from './command.js';
import { ownLines } from '../core/own-lines.js';
import { shortened } from '../core/wording.js';

type Parsed = AlignCommand | Refusal;

/** Matches mistyped ids too. If one were read as a reason, the command would cover all blockers. */
const ID =
  /^[`*([<]{0,3}(?:comp[-_\u2010-\u2015]([\w-]*)|(?:comp)?([\da-f]{8}))[`*)\]>.:;,]{0,4}$/i;

const TOKEN_WORDS = OVERRIDE_TOKEN.split(' ');

const READERS: Record<AlignVerb, (words: string[]) => Parsed> = {
  fix: (words) => ({ verb: 'fix', ...idsAndReason(words) }),
  update: (words) => ({ verb: 'update', ...idsAndReason(words) }),
  ack: (words) => ({ verb: 'ack', ...idsAndReason(words) }),
  undo: (words) => ({ verb: 'undo', ...idsAndReason(words) }),
  ignore: readIgnore,
  quit: () => ({ verb: 'quit' }),
  check: () => ({ verb: 'check' }),
  help: () => ({ verb: 'help' }),
  plan: (words) => ({
    verb: 'plan',
    // Phones and word processors turn two hyphens into a dash.
    auction: words.some((word) => /^[-–—]{1,2}auction$/i.test(word)),
    spec: words.map((word) => word.replaceAll('`', '')).find((word) => /\.md$/i.test(word)),
  }),
  guide: (words) =>
    words.length > 0
      ? { verb: 'guide', text: words.join(' ') }
      : { reason: '`guide` needs your guidance on the same line.', instead: '/align guide TEXT' },
};

/** The commands of a comment, in order: its lines that start with `/align`, outside quotes and code. */
export function parseCommands(body: string): Parsed[] {
  if (!/\/align/i.test(body)) return [];
  // Folded text is mostly a pasted log or email, and an override must be in plain sight.
  return ownLines(body, ['details'])
    .map((line) => line.split(/\s+/))
    .filter(([first]) => first?.toLowerCase() === '/align')
    .map(([, word = 'help', ...words]) => readCommand(word, words));
}

function isVerb(word: string): word is AlignVerb {
  return Object.hasOwn(READERS, word);
}

function readCommand(word: string, words: string[]): Parsed {
  const verb = shortened(word, 40)
    .toLowerCase()
    .replace(/[.,:;!]$/, '');
  if (isVerb(verb)) return READERS[verb](words);
  const verbs = Object.keys(READERS);
  const nearest = verbs.find((known) => verb.startsWith(known)) ?? closest(verb, verbs);
  const isTypo = isVerb(nearest) && (verb.startsWith(nearest) || distance(verb, nearest) <= 2);
  return {
    reason: `\`${verb.replaceAll('`', '')}\` is not a command. The commands are ${verbs.map((known) => `\`${known}\``).join(', ')}.`,
    instead: isTypo ? commandLine(nearest, takeIds(words).ids) : commandLine('help'),
  };
}

function readIgnore(words: string[]): Parsed {
  const before = takeIds(words);
  if (!TOKEN_WORDS.every((word, index) => before.rest[index] === word)) {
    return {
      reason: `An override needs the exact words \`${OVERRIDE_TOKEN}\`.`,
      instead: commandLine('ignore', before.ids),
    };
  }
  const after = before.rest.slice(TOKEN_WORDS.length);
  if (before.ids.length === 0) return { verb: 'ignore', ...idsAndReason(after) };
  return { verb: 'ignore', ids: before.ids, reason: after.join(' ') };
}

function idsAndReason(words: string[]): { ids: string[]; reason: string } {
  const { ids, rest } = takeIds(words);
  return { ids, reason: rest.join(' ') };
}

function idsIn(word = ''): string[] {
  const matches = word
    .split(',')
    .filter(Boolean)
    .map((part) => ID.exec(part));
  return matches.every((match) => match !== null)
    ? matches.map((match) => `COMP-${(match[1] ?? match[2] ?? '').toLowerCase()}`)
    : [];
}

function takeIds(words: string[]): { ids: string[]; rest: string[] } {
  const isJoiner = (word: string, index: number): boolean =>
    /^(,|&|and)$/i.test(word) && idsIn(words[index + 1]).length > 0;
  const end = words.findIndex((word, index) => idsIn(word).length === 0 && !isJoiner(word, index));
  const taken = end === -1 ? words : words.slice(0, end);
  return {
    ids: [...new Set(taken.flatMap((word) => idsIn(word)))],
    rest: words.slice(taken.length),
  };
}
