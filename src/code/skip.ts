import { MAX_FILE_BYTES } from '../core/limits.js';

/** Says what a look-up left out, and why. In a check, it becomes a NOT_CHECKED note. */
export type Skip = (what: string, why: string) => void;

export function noGrammar(language: string): Parameters<Skip> {
  return [
    `code in ${language}`,
    'There was too little address space to load a grammar. Raise `ulimit -v`, or set `NODE_OPTIONS=--disable-wasm-trap-handler`.',
  ];
}

export function tooLarge(what: string, path: string): Parameters<Skip> {
  return [what, `\`${path}\` is not text of at most ${MAX_FILE_BYTES / 1e6} MB.`];
}

export function unreadManifest(path: string): Parameters<Skip> {
  return [`what \`${path}\` declares`, 'It does not parse, or has a form that is not read.'];
}

export function tooMany(what: string, limit: number, kind: string): Parameters<Skip> {
  return [what, `The repository has over ${limit.toLocaleString('en')} ${kind}.`];
}

export function isDependency(name: string): string {
  return `whether \`${name}\` is a dependency`;
}
