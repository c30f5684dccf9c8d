export interface SqlToken {
  /** Without its quotes. */
  text: string;
  /** Upper case for a bare word or a mark; empty for a quoted name or a string. */
  keyword: string;
  isName: boolean;
  line: number;
}

const TOKEN = new RegExp(
  [
    /(?<skipped>\s+|--[^\n]*|#[ \t][^\n]*|\/\*[^]*?(?:\*\/|$))/,
    /(?<string>'(?:\\'(?=\w)|[^'\n]){0,1000}')/,
    /(?<quoted>"[^"\n]{1,200}"|`[^`\n]{1,200}`|\[[\w ]{1,200}\])/,
    /(?<word>[A-Za-z_\u00C0-\u1FFF\u3040-\uD7FF][\w$\u00C0-\u1FFF\u3040-\uD7FF]*)/,
    /\$\w{0,30}\$|\d+|\.\.\.|[^]/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

export function tokenize(sql: string, firstLine: number): SqlToken[] {
  const tokens: SqlToken[] = [];
  let line = firstLine;
  for (const { 0: text, groups: { skipped, string, quoted, word } = {} } of sql.matchAll(TOKEN)) {
    if (skipped) line += skipped.split('\n').length - 1;
    else if (quoted) tokens.push({ text: text.slice(1, -1), keyword: '', isName: true, line });
    else tokens.push({ text, keyword: string ? '' : text.toUpperCase(), isName: !!word, line });
  }
  return tokens;
}

/** Reads a statement, or a part of one, from left to right. */
export class Cursor {
  private index = 0;

  constructor(private readonly tokens: SqlToken[]) {}

  peek(ahead = 0): SqlToken | undefined {
    return this.tokens[this.index + ahead];
  }

  /** Whether the next token is one of these. */
  at(keywords: readonly string[]): boolean {
    return keywords.includes(this.peek()?.keyword ?? '');
  }

  /** Steps over the keywords if they all come next. */
  accept(...keywords: string[]): boolean {
    const found = keywords.every((keyword, ahead) => this.peek(ahead)?.keyword === keyword);
    if (found) this.index += keywords.length;
    return found;
  }

  name(): string | undefined {
    return this.peek()?.isName ? this.tokens[this.index++]?.text : undefined;
  }

  /** The rest, up to an unmatched `)`, cut at the commas outside brackets. */
  list(): Cursor[] {
    const items: SqlToken[][] = [[]];
    let depth = 0;
    for (const token of this.tokens.slice(this.index)) {
      this.index++;
      if (token.keyword === '(') depth++;
      if (token.keyword === ')' && --depth < 0) break;
      if (token.keyword === ',' && depth === 0) items.push([]);
      else items.at(-1)?.push(token);
    }
    return items.map((item) => new Cursor(item));
  }
}
