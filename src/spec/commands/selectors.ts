import { CARGO_VALUED_FLAGS, NO_REAL_TEST } from '../../vocabulary/commands.js';
import { TEST_RUNNERS, type TestRunner } from '../../vocabulary/tools.js';
import { isLiteral, readArguments, valuesOf } from './arguments.js';
import { programOf } from './launchers.js';
import { type Alternative, alternativesOf } from './patterns.js';

/** A name, or part of one. */
export interface NamePart {
  text: string;
  isAtStart: boolean;
  isAtEnd: boolean;
}

/** The argument by which a test runner picks tests. */
export interface Selector {
  text: string;
  runner: TestRunner;
  /** The files or folders that it picks from. None for the whole repository. */
  within: string[];
  /** It picks nothing unless the tests have every part of one of these. */
  alternatives: NamePart[][];
}

/** `*` is any text, and every other sign stands between two names. */
function partsOf(wildcard: string): NamePart[] {
  return Array.from(wildcard.replace(/\[.*/, '').matchAll(/\w+/g), ({ 0: text, index }) => ({
    text,
    isAtStart: !/[*?]|[^ -~]/.test(wildcard.charAt(index - 1)),
    isAtEnd: !/[*?]|[^ -~]/.test(wildcard.charAt(index + text.length)),
  }));
}

function partsOfPattern({ pieces, isAtStart, isAtEnd }: Alternative): NamePart[] {
  return partsOf(`${isAtStart ? '' : '*'}${pieces.join('*')}${isAtEnd ? '' : '*'}`);
}

function ofPytest(args: string[]): Selector[] {
  return args.flatMap((word, at) => {
    const [file = '', ...names] = word.split('::');
    if (names.length === 0 || !isLiteral(file) || args[at - 1] === '--deselect') return [];
    const text = names.join('::');
    return { text, runner: TEST_RUNNERS.pytest, within: [file], alternatives: [partsOf(text)] };
  });
}

function ofGo(args: string[]): Selector[] {
  const text = valuesOf(args, '-run', '--run').at(-1);
  if (text === undefined || args.some((it) => /^--?(bench|fuzz|C)\b/.test(it))) return [];
  const packages = args
    .filter((it) => /^\.(\/|$)/.test(it))
    .map((it) => it.replace(/\/\.{3}$/, ''));
  // After a slash come subtests, whose names are made as the test runs.
  const tests = alternativesOf(text.replace(/\/[^|]*/g, ''), 'extended') ?? [];
  const within = packages.every((it) => it !== '.' && isLiteral(it)) ? packages : [];
  return [{ text, runner: TEST_RUNNERS.go, within, alternatives: tests.map(partsOfPattern) }];
}

function ofCargo(args: string[]): Selector[] {
  const { words, has } = readArguments(args, [...CARGO_VALUED_FLAGS]);
  const [text = '', another] = words;
  // One plain word, or a second, is as often the sentence going on.
  if (!/^[\w:]*[_:][\w:]*$/.test(text) || another !== undefined || has('--doc')) return [];
  return [{ text, runner: TEST_RUNNERS.cargo, within: [], alternatives: [partsOf(`*${text}*`)] }];
}

function ofJvm(patterns: string[]): Selector[] {
  const picked = patterns.flatMap((it) => it.split(',')).filter((it) => !it.startsWith('!'));
  // `Cart#a+b` picks either method.
  const alternatives = picked.map((it) => partsOf(it.replace(/#.*\+.*|\.(java|class)$/, '')));
  return [{ text: patterns.join(' '), runner: TEST_RUNNERS.jvm, within: [], alternatives }];
}

/** Traits and exclusions may pick any test. */
function ofDotnet(text: string): Selector {
  const partsOfTerm = (term: string): NamePart[] =>
    partsOf(
      `*${/^(?:(?:FullyQualified|Class)?Name ?[~=] ?)?([\w.]+)$/i.exec(term.trim())?.[1] ?? ''}*`,
    );
  const alternatives = text.split('|').map((it) => it.split('&').flatMap(partsOfTerm));
  return { text, runner: TEST_RUNNERS.dotnet, within: [], alternatives };
}

/** Pest makes a method's name of a sentence, with `_` for each space. */
function ofPhpunit(text: string): Selector {
  const pattern = text.replace(/^\/(.*)\/\w*$/, '$1').replace(/[#@].*| with data set.*/, '');
  const alternatives = (alternativesOf(pattern, 'extended') ?? []).map(({ pieces }) =>
    partsOf(`*${pieces.join('*').replace(/\W|_/g, '*')}*`),
  );
  return { text, runner: TEST_RUNNERS.phpunit, within: [], alternatives };
}

function ofProgram([program, ...args]: string[]): Selector[] {
  if (program === 'pytest') return ofPytest(args);
  if (program === 'mvn') return ofJvm(valuesOf(args, '-Dtest', '-Dit.test'));
  if (program === 'gradle') return ofJvm(valuesOf(args, '--tests'));
  if (program === 'phpunit' || program === 'pest' || (args[0] === 'artisan' && args[1] === 'test'))
    return valuesOf(args, '--filter').map(ofPhpunit);
  if (args[0] !== 'test') return [];
  if (program === 'dotnet') return valuesOf(args, '--filter').map(ofDotnet);
  if (program === 'cargo') return ofCargo(args.slice(1));
  return program === 'go' ? ofGo(args) : [];
}

/** Those that name tests, and are no placeholders. */
export function selectorsOf(command: string[]): Selector[] {
  return ofProgram(programOf(command).words).filter(
    ({ text, alternatives }) =>
      !/\$[\w{(]|[<{%…]|\.\.\./.test(text) &&
      !NO_REAL_TEST.test(text) &&
      alternatives.length > 0 &&
      alternatives.every((parts) => parts.length > 0),
  );
}
