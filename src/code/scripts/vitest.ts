const STRING = /(["'`])(?:\\.|(?!\1)[^\\\n])*\1/.source;
const TOKEN = new RegExp(String.raw`${STRING}|//.*|/\*[^]*?(?:\*/|$)|\.\.\.|\w+|\S`, 'g');
/** With one of these, the list is not the whole answer. */
const OPENS_UP = /^(\.\.\.|mergeConfig|projects|workspace|root|dir|includeSource|typecheck)$/;

/** The globs of `test.include` in Vitest's settings. Null unless they are written out. */
export function readIncludes(text: string): string[] | null {
  const tokens = (text.match(TOKEN) ?? []).filter((it) => !/^\/[/*]/.test(it));
  if (tokens.some((it) => OPENS_UP.test(it))) return null;
  const keys: string[] = [];
  const lists: string[][] = [];
  for (const [at, token] of tokens.entries()) {
    if (token === '{') keys.push(tokens[at - 2] ?? '');
    else if (token === '}') keys.pop();
    else if (token === 'include' && keys.at(-1) === 'test')
      lists.push(tokens.slice(at + 1, tokens.indexOf(']', at) + 2));
  }
  const [list = [], another] = lists;
  const shape = list.map((it) => (/^["']/.test(it) ? 's' : it)).join('');
  if (another || !/^:\[(s,?)+\][,}]$/.test(shape)) return null;
  return list.filter((it) => /^["']/.test(it)).map((it) => it.slice(1, -1).replace(/^\.\//, ''));
}
