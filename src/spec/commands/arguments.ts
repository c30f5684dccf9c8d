import { parseArgs, type ParseArgsConfig } from 'node:util';

/** Placeholders, variables, globs and paths that leave the folder cannot be looked up. */
const LITERAL = /^(?!.*(\.\.|\bpath\/to\b|xxx|\b(foo|your|my)[\W_]))(\.\/)?[\w@.][\w@./-]*$/i;

export function isLiteral(word: string): boolean {
  return LITERAL.test(word);
}

interface CommandArguments {
  words: string[];
  flag: (...names: string[]) => string | undefined;
  has: (...names: string[]) => boolean;
}

/** A tool's own arguments. What follows `--` is for the script or program that it starts. */
export function ownArguments(args: string[]): string[] {
  return args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
}

/** `valued` names the flags that take a value. */
export function readArguments(args: string[], valued: string[]): CommandArguments {
  const options: ParseArgsConfig['options'] = Object.fromEntries(
    valued.map((name) => [name, { type: 'string' }]),
  );
  const own = ownArguments(args);
  const { values, positionals } = parseArgs({ args: own, options, strict: false });
  return {
    words: positionals,
    flag: (...names) => names.map((name) => values[name]).find((it) => typeof it === 'string'),
    has: (...names) => own.some((word) => names.includes(word)),
  };
}

/** Every value of these flags. They are given with their dashes, since `-pl` and `-run` have only one. */
export function valuesOf(args: string[], ...flags: string[]): string[] {
  return args.flatMap((word, at) => {
    const flag = flags.find((it) => word === it || word.startsWith(`${it}=`));
    if (flag === undefined) return [];
    return word === flag ? (args[at + 1] ?? []) : word.slice(flag.length + 1);
  });
}
