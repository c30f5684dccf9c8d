import { fileNameOf } from '../core/paths.js';

/** As much of a language as it takes to tell its code from comments and layout. */
interface Syntax {
  files: RegExp;
  comments: RegExp[];
  /** Line breaks and indentation mean something, except within brackets. */
  hasLayout?: true;
}

/** `//go:embed` and `#!` are instructions, and `https://` is an address. */
const SLASHES = /(?<![:\\])\/\/(?!go:).*|\/\*[^]*?(?:\*\/|$(?![^]))/;
const HASH = /(?<!\S)#(?![![]).*/;
const DASHES = /--.*/;
const MARKUP = /<!--[^]*?(?:-->|$(?![^]))|\{\/\*.*?\*\/\}/;
const DOCSTRING = /(?=["'])(?<=^[ \t]{0,80})(?<![(,=[]\s{0,200})(?:"""[^]*?"""|'''[^]*?''')/;

const SYNTAXES: Syntax[] = [
  { files: /\.pyi?$/, comments: [HASH, DOCSTRING], hasLayout: true },
  { files: /\.([jt]sx|vue|svelte|astro)$/, comments: [MARKUP, SLASHES] },
  { files: /\.(php|tf|hcl)$/, comments: [SLASHES, HASH] },
  {
    files:
      /\.([cm]?[jt]s|go|rs|java|kts?|scala|swift|dart|cs|[ch](pp)?|cc|cxx|mm?|zig|sol|s?css|less|proto|prisma|json[c5]?|arb|gradle)$/,
    comments: [SLASHES],
  },
  { files: /\.(sql|lua)$/, comments: [DASHES, SLASHES] },
  { files: /\.(html?|xml|xaml|resx|svg|plist)$/, comments: [MARKUP] },
  {
    files: /\.(rb|exs?|(ba|z)?sh|ps1|ya?ml|toml|ini|cfg|conf|g(raph)?ql|r|pl|nix|mk|po)$|file$/,
    comments: [HASH],
    hasLayout: true,
  },
];
const UNKNOWN: Syntax = { files: /^/, comments: [/(?!)/], hasLayout: true };

/** An unclosed quote, as in a lifetime or in prose, takes the rest of its line. */
const STRING = /"""[^]*?"""|`[^`]*`|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?/;
const OTHER = /\n[ \t]*(?=\S)|[\p{L}\p{N}_$]+|=>|\S/u;
/** After these, a formatter puts a long expression in parentheses. */
const BEFORE_WRAPPING = new Set(['return', '=>', '=', '&', '?', ':', 'import']);

function patternFor({ comments }: Syntax): RegExp {
  const comment = comments.map(({ source }) => source).join('|');
  return new RegExp(`(?<comment>${comment})|${STRING.source}|${OTHER.source}`, 'gmu');
}

/**
 * The words, strings and marks of a file in any language, without what a formatter or a comment
 * changes: white space, the kind of quotes, semicolons, trailing commas and wrapping parentheses.
 */
export function tokensOf(path: string, text: string): string[] {
  const name = fileNameOf(path).toLowerCase();
  const syntax = SYNTAXES.find(({ files }) => files.test(name)) ?? UNKNOWN;
  const code = text.replace(/\r\n?/g, '\n').replace(/\(([\w$]+)\)(?= =>)/g, ' $1');
  const tokens: string[] = [];
  const open: ('kept' | 'wrapping')[] = [];
  for (const { 0: token, index, groups } of code.matchAll(patternFor(syntax))) {
    if (groups?.comment !== undefined || token === ';') continue;
    if (token.startsWith('\n')) {
      if (!syntax.hasLayout || open.length > 0) continue;
      if (tokens.at(-1)?.startsWith('\n')) tokens.pop();
      if (tokens.length > 0) tokens.push(token);
    } else if ('([{'.includes(token)) {
      const wraps = code.startsWith('(\n', index) && BEFORE_WRAPPING.has(tokens.at(-1) ?? '');
      open.push(wraps ? 'wrapping' : 'kept');
      if (!wraps) tokens.push(token);
    } else if (')]}'.includes(token)) {
      if (tokens.at(-1) === ',') tokens.pop();
      if (open.pop() !== 'wrapping') tokens.push(token);
    } else tokens.push(token.replace(/^'([^"$]*)'$/, '"$1"'));
  }
  return tokens.at(-1)?.startsWith('\n') ? tokens.slice(0, -1) : tokens;
}

/** The same for two texts that differ only in comments and formatting. */
export function bareCode(path: string, text: string): string {
  return tokensOf(path, text).join(' ');
}
