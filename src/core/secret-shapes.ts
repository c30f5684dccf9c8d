export const MASK = '***REDACTED***';

/** The password may hold a slash, unless it reads as a port and a path: `host:3000/users/@me`. */
export const URL_PASSWORD =
  /(?<=:\/\/[^\s:/]{0,200}:)[^\s/]{1,200}(?=@)|(?<=(?<!file):\/\/[^\s:/@[]{0,200}:)(?!(?:\d{1,5}|[$<{][\w{}>]+|\/)\/)[^\s@"']{1,200}(?=@)|(?<=(?:sql|postgres|mongodb|rediss?|amqps?):\/\/[^\s:/@[]{0,200}:)[^\s@"']{1,200}(?=@)/g;

const SECRET_SHAPES = [
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[^]*?(?:-----END [A-Z ]{0,50}-----|$)/g,
  /(?<![\w-])eyJ[\w-]{5,}\.[\w-]{5,}\.[\w-]*/g,
  /\b(?:gh[pousr]_|github_pat_|glpat-|pypi-AgE|dop_v1_|shp(?:at|ss)_|whsec_)[\w-]{16,}/g,
  /\b(?:npm|hf)_[A-Za-z\d]{30,}/g,
  /(?<![\w/-])(?:sk-(?:ant-|proj-|(?=[A-Za-z\d]{20}))|[sr]k_(?:live|test)_|xox[a-z]-|xapp-)[\w-]{8,}/g,
  /\b(?:A[KS]IA[A-Z\d]{16}\b|AIza[\w-]{30,}|SG\.[\w-]{16,64}\.[\w-]{16,})/g,
  /(?<=hooks\.slack\.com\/services\/)[\w/]+/g,
  URL_PASSWORD,
  /(?<=\b(?:mysql|mariadb)\w{0,10}(?: \S{1,100}){0,10} -p)\S+/g,
  /(?<=\b(?:docker login|sshpass)(?: \S{1,100}){0,4} -p |\bredis-cli(?: \S{1,100}){0,6} -a )[^\s$]\S*/g,
  /(?<=\bcurl(?: \S{1,200}){0,10} (?:-u|--user) ["']?[\w.@-]{0,100}:)[^\s$"']+/g,
  /(?<=\bauthorization["']?[:=] {0,4}["']?(?:bearer|basic|token) )[\w.~+/=-]+/gi,
  /(?<=\bbearer )(?![a-z]{1,15}(?![\w~+/=-]|\.\w))[\w.~+/=-]{8,}/gi,
];

const ASSIGNMENT =
  /((?:secret|passw(?:or)?d|passphrase|(?:_|ssh)pass|[_;]pwd|token|credentials?|_auth|(?:api|access|private|secret|signing|encryption|master|account)[_-]?key)(?:[_-][a-z\d_-]{1,30})?["']?)([ \t]{0,20}(?::=|=>|[:=])[ \t]{0,20})("[^"\n]{1,500}["…]|'[^'\n]{1,500}['…]|["']?[^\s"'`]+)/gi;

/** `--password X`, also as two items of a list of arguments. */
const OPTION =
  /((?<![\w-])--(?!no-)(?:[a-z]+-){0,3}(?:pass(?:word|wd|phrase)?|pwd|secret|token|(?:api|access|private|secret)-?key)(?: {1,20}|["'], ?))("[^"\n]{1,500}["…]|'[^'\n]{1,500}['…]|(?!-)[^\s"'`]+)/gi;

/** In "add a --password flag", the next word is no value. */
const PROSE =
  /^(?:flags?|options?|arguments?|parameters?|and|or|is|to|for|in|on|with|takes?|must|should|[a-z_]*(?:token|secret|password|key))[.,:;)]?$/i;

/** In `token = readToken()` or `password: string`, the value is code that the reader needs. */
const CODE =
  /^(?:[=:>{}[\]()<&|]|(?:token|secret|string|str|number|int|bool|boolean|bytes|any|unknown|null|none|nil|undefined|true|false|await|new)(?![\w-])|[a-z_]+(?:\.[a-z_]+)+[,;)]*$|[a-z_][\w.:]*[(<[]|[a-z_]*(?:token|secret|password|key)[,;)]+$)/i;

function maskAssignment(all: string, key: string, operator: string, value: string): string {
  if (/^["']?\$[{(A-Z]/.test(value) || value.includes(MASK)) return all;
  const quote = /^["']/.exec(value)?.[0] ?? '';
  const isShellStyle = operator === '=' && !value.startsWith('=');
  if (!quote && !isShellStyle && CODE.test(value)) return all;
  return `${key}${operator}${quote}${MASK}${quote}`;
}

function maskOption(all: string, option: string, value: string): string {
  return PROSE.test(value) || !/\w/.test(value) ? all : maskAssignment(all, option, '', value);
}

/** Masks the secrets that show by their form, or by the name that they are given to. */
export function maskSecretShapes(text: string): string {
  return SECRET_SHAPES.reduce((masked, shape) => masked.replace(shape, MASK), text)
    .replace(ASSIGNMENT, maskAssignment)
    .replace(OPTION, maskOption);
}
