import { secrecyOf } from './secret-names.js';
import { maskLines } from './secret-shapes.js';
import { isCode, isSecretValue, readsAsSentence, type SecretName } from './secret-values.js';

/** Where a value starts and ends in the text. */
type Range = [start: number, end: number];

/** One way to give a value to a name, which ends at `at`. */
type Form = (text: string, at: number, name: SecretName) => Range[];

/** No form looks further along a line than this, which keeps the time linear. */
const REACH = 200;

const NAME = /[\p{L}_][\p{L}\d_-]*(?:\.key\b)?/gu;

function sticky(...parts: (RegExp | string)[]): RegExp {
  return new RegExp(parts.map((it) => (typeof it === 'string' ? it : it.source)).join(''), 'diy');
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function endOf(match: RegExpExecArray): number {
  return match.index + match[0].length;
}

/** The end of `"name"`, `['name']`, `name[32]` or `**name**`. */
const CLOSE = /(?:\\?["']|\*\*)?(?:\[\w{0,20}\]|\])?[?!]?/;
const SPACE = /[ \t]{0,40}/;
/** A formatter moves a long value to the next line, which in a diff starts with a sign. */
const BREAK = /[ \t]{0,40}(?:\r?\n[-+]?[ \t]{0,80})?/;
/** `: str`, ` string`, ` As String`, ` VARCHAR(20)`, or C#'s ` { get; set; }`. */
const TYPE =
  /(?: ?: ?(?:[\w.:&'?*|<> ]|\[[^\n=]{0,60}\]){1,60}?| (?:As )?(?:\*?string|\[\]byte|text|n?(?:var)?char2?(?:\(\w+\))?)| \{[\w; ]{1,40}\})?/;
/** What turns a string into a value of the right type. */
const WRAPPER =
  /(?:(?:new )?(?:Secret\w{0,10}|String|str|bytes|\[\]byte|Some|Buffer|Field)(?:(?:\.|::)(?:from|new|of))?\((?:default=)?){0,2}/;
/** With a prefix such as `b` or `@`. A string that was cut ends with its line. */
const STRING = sticky(
  /(?:[bruflN@]{1,2}#?)?/,
  /(?:("""|''')([^]{1,2000}?)\1|\\"((?:[^\\\n]|\\[^"\n])*)|"((?:[^"\\\n]|\\.)*)|'((?:[^'\\\n]|\\.|'')*)|(?<= )`(?! )([^`\n]*)`)/,
);
/** In `"password=" + value`, the quote ends a string, and code follows. */
const AFTER_A_STRING = /^(?: ?[+.,] | ?[+.]\$?[a-z]+[+.(-]|[,;)\]}]+(?:\s|$)|\)\.)/;
const BARE = /[^\s"'`]+/y;

function stringAt(text: string, at: number): Range[] {
  const range = matchAt(STRING, text, at)?.indices?.slice(2).find(Boolean);
  return range && !AFTER_A_STRING.test(text.slice(...range)) ? [range] : [];
}

/** A string that follows `lead`. `fits` judges what stands before the name. */
function stringAfter(lead: RegExp, fits = /(?:)/): Form {
  return (text, at, { before }) => {
    const match = fits.test(before) ? matchAt(lead, text, at) : null;
    return match ? stringAt(text, endOf(match)) : [];
  };
}

/** The groups of `pattern`. */
function captured(pattern: RegExp, fits = /(?:)/): Form {
  return (text, at, { before }) =>
    (fits.test(before) &&
      matchAt(pattern, text, at)
        ?.indices?.slice(1)
        .filter((it) => it !== undefined)) ||
    [];
}

const OPERATOR = sticky(CLOSE, '(', SPACE, /(?::=|\?=|=>|:(?!:)(?:\*\*(?= ))?|=(?!=))/, SPACE, ')');
const STARTS_LINE = /^[-+#\s]*(?:export )?[\w.]*$/;
const WORDS_TO_LINE_END = /\w+(?: \w[^\s,;()]{0,40}){1,8}(?=\r?$)/my;

/** As in `.env`, YAML, INI, a URL's query or a log. */
const unquoted: Form = (text, at, name) => {
  const match = matchAt(OPERATOR, text, at);
  if (!match) return [];
  const [operator = '', start] = [match[1], endOf(match)];
  const [rest = ''] = text.slice(start, start + REACH).split(/\r?\n/, 1);
  const [word = ''] = rest.split(/[\s"'`]/, 1);
  // A test runner's `PASS: name`, or "first pass: read".
  const isOtherPass =
    name.text === 'PASS' || (name.text === 'pass' && /[a-z] $/i.test(name.before));
  const isArrow = operator.includes('=>') && !/["']/.test(match[0]);
  if (
    (isOtherPass && operator !== '=') ||
    isArrow ||
    !isSecretValue(name, word) ||
    isCode(name, operator, rest)
  )
    return [];
  if (matchAt(STRING, text, start)) return [];
  const phrase = STARTS_LINE.test(name.before) ? matchAt(WORDS_TO_LINE_END, text, start) : null;
  const value = phrase && !readsAsSentence(phrase[0]) ? phrase : matchAt(BARE, text, start);
  return value ? [[start, endOf(value)]] : [];
};

const BLOCK_START = /: [|>][-+]?\r?(?=\n)/y;
const INDENTED_LINE = /\r?\n([-+]?[ \t]+)(\S.*)/dy;

/** YAML's `password: |`, with the value on the lines below. */
const block: Form = (text, at, { before }) => {
  const ranges: Range[] = [];
  let match = matchAt(BLOCK_START, text, at);
  while (match && ranges.length < REACH) {
    match = matchAt(INDENTED_LINE, text, endOf(match));
    const range = match?.indices?.[2];
    if (!range || (match?.[1] ?? '').length <= before.length) break;
    ranges.push(range);
  }
  return ranges;
};

const OPTION = /(?<![\w-])--$/;
const OPTION_GAP = / {1,20}(?!-)|["'], ?/y;

/** `--password X`, also as two items of a list. In "add a --password flag", the next word is no value. */
const option: Form = (text, at, { before, secrecy, text: name }) => {
  const isOption = OPTION.test(before) && secrecy === 'sure' && !name.startsWith('no-');
  const gap = isOption ? matchAt(OPTION_GAP, text, at) : null;
  if (!gap) return [];
  if (matchAt(STRING, text, endOf(gap))) return stringAt(text, endOf(gap));
  const word = matchAt(BARE, text, endOf(gap));
  return word && /\w/.test(word[0]) && !readsAsSentence(word[0].replace(/[.,:;)]$/, ''))
    ? [[word.index, endOf(word)]]
    : [];
};

const VALUE_LINE = /\r?\n[-+]?[ \t]{0,80}value: ([^\r\n]+)/;

const FORMS: Form[] = [
  // password: str = "…", but not `shown ? "password" : "text"`
  stringAfter(sticky(CLOSE, TYPE, SPACE, /(?::=|(?:\|\||\?\??)?=|<-)/, BREAK, WRAPPER)),
  stringAfter(
    sticky(CLOSE, SPACE, /(?:=>|:(?:\*\*)?)/, BREAK, WRAPPER),
    /(?<!\? ["']?[\w.]*|case ["']?[\w.]*)$/,
  ),
  // password == "…", env.PASSWORD || "…"
  stringAfter(sticky(/(?<!token)/, CLOSE, SPACE, /[!=]==?/, SPACE)),
  stringAfter(sticky(CLOSE, /\)? (?:\|\||\?\?|\?:|or)/, BREAK)),
  // setPassword("…"), getenv("PASSWORD", "…")
  stringAfter(sticky(/(?<=\b(?:set|with)\w{1,40}|\.password)\(/)),
  stringAfter(sticky(/["'], ?(?:default=)?(?=["'][^\n"']{1,200}["']\))/), /\w\(["'][\w.]*$/),
  // #define PASSWORD "…", WITH PASSWORD '…', and the line `password "…"`
  stringAfter(sticky(/ {1,40}/), /(?:^[-+\s]*(?:@|#define )?|\b(?:WITH|ENCRYPTED|LOGIN) )$/),
  // The password is `…`
  stringAfter(sticky(/(?<=password|passphrase|secret) (?:is|was):? /)),
  // key="Password" value="…", variable "password" { default = "…" }
  stringAfter(sticky(/["'],?/, BREAK, /["']?value["']? ?[=:] ?/)),
  stringAfter(sticky(/" \{[^{}]{0,200}?\bdefault/, SPACE, '= ')),
  // <password>…</password>, <key>Password</key><string>…
  captured(sticky(/(?: [^<>\n]{0,80})?>(?:<!\[CDATA\[)?([^<\n]+)<\//), /<(?:[\w.]+[:.])?$/),
  captured(sticky(/<\/key>/, BREAK, /<string>([^<\n]+)/)),
  // ${PASSWORD:-…}
  captured(sticky(/:[-=]?(?!\d{1,3}\})([^\s{}?]{1,200})\}/), /\$\{[\w.]*$/),
  // Kubernetes' `name: PASSWORD` above its `value:`, of which a diff has two.
  captured(sticky(/["']?/, VALUE_LINE, '(?:', VALUE_LINE, ')?'), /\bname: ["']?$/),
  // Docker's `ENV PASSWORD …`, .netrc and redis.conf
  captured(sticky(/ ([^\s=]+)/), /(?:^[-+ ]?ENV|\bmachine \S+ login \S+) $/),
  captured(sticky(/(?<=requirepass) (\S+)/), /^[-+ ]?$/),
  option,
  block,
  unquoted,
];

function lineUpTo(text: string, at: number): string {
  const near = text.slice(Math.max(0, at - REACH / 2), at);
  return near.slice(near.lastIndexOf('\n') + 1);
}

function secretsOf(text: string, at: number, name: SecretName): Range[] {
  for (const form of FORMS) {
    const ranges = form(text, at, name);
    if (ranges.length > 0) return ranges.filter((it) => isSecretValue(name, text.slice(...it)));
  }
  return [];
}

/** Masks the values that are given to names of secrets, in code, settings, diffs and logs. */
export function maskAssignments(text: string): string {
  let masked = '';
  let done = 0;
  for (const { 0: word, index } of text.matchAll(NAME)) {
    const secrecy = index < done ? null : secrecyOf(word.slice(-REACH));
    if (secrecy === null) continue;
    const name = { text: word, secrecy, before: lineUpTo(text, index) };
    for (const [start, end] of secretsOf(text, index + word.length, name)) {
      masked += text.slice(done, start) + maskLines(text.slice(start, end));
      done = end;
    }
  }
  return masked + text.slice(done);
}
