import { maskRandomText } from './entropy.js';
import { compilePattern } from './pattern.js';

export type Redact = (text: string) => string;

const MASK = '***REDACTED***';

/** Masking a shorter value would shred ordinary text. */
const MIN_SECRET_LENGTH = 6;

const SECRET_VARIABLE =
  /(^|_)(TOKEN|SECRET|PASSWORD|PASSWD|PASS|CREDENTIALS?|(API|ACCESS|PRIVATE|SECRET)_?KEY)$/i;

const SECRET_SHAPES = [
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[^]*?(?:-----END [A-Z ]{0,50}-----|$)/g,
  /(?<![\w-])eyJ[\w-]{5,}\.[\w-]{5,}\.[\w-]*/g,
  /\b(?:gh[pousr]_|github_pat_|glpat-|pypi-AgE|dop_v1_|shp(?:at|ss)_|whsec_)[\w-]{16,}/g,
  /\b(?:npm|hf)_[A-Za-z\d]{30,}/g,
  /(?<![\w/-])(?:sk-(?:ant-|proj-|(?=[A-Za-z\d]{20}))|[sr]k_(?:live|test)_|xox[a-z]-|xapp-)[\w-]{8,}/g,
  /\b(?:A[KS]IA[A-Z\d]{16}\b|AIza[\w-]{30,}|SG\.[\w-]{16,64}\.[\w-]{16,})/g,
  /(?<=hooks\.slack\.com\/services\/)[\w/]+/g,
  /(?<=:\/\/[^\s:/@]{0,200}:)[^\s/]{1,200}(?=@)/g,
  /(?<=\bauthorization["']?[:=] {0,4}["']?(?:bearer|basic|token) )[\w.~+/=-]+/gi,
  /(?<=\bbearer )(?![a-z]{1,15}(?![\w~+/=-]|\.\w))[\w.~+/=-]{8,}/gi,
];

const ASSIGNMENT =
  /((?:secret|passw(?:or)?d|passphrase|_pass|_pwd|token|credentials?|_auth|(?:api|access|private|secret|signing|encryption)[_-]?key)(?:[_-][a-z\d_-]{1,30})?["']?)([ \t]{0,20}(?::=|=>|[:=])[ \t]{0,20})("[^"\n]{1,500}"|'[^'\n]{1,500}'|["']?[^\s"'`]+)/gi;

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

/** The values of the variables whose names say that they are secret. */
export function secretsIn(env: Record<string, string | undefined>): string[] {
  return Object.entries(env).flatMap(([name, value = '']) =>
    SECRET_VARIABLE.test(name.replaceAll('-', '_')) && value.length >= 8 ? [value] : [],
  );
}

export function createRedactor(known: { secrets: string[]; patterns: string[] }): Redact {
  const values = known.secrets
    .map((secret) => secret.trim())
    .filter((secret) => secret.length >= MIN_SECRET_LENGTH)
    .flatMap((secret) => [secret, Buffer.from(secret).toString('base64')])
    .sort((one, other) => other.length - one.length);
  const patterns = [
    ...known.patterns.map((pattern) => compilePattern(pattern, 'gm')),
    ...SECRET_SHAPES,
  ];
  return (text) => {
    let masked = text;
    for (const value of values) masked = masked.replaceAll(value, MASK);
    for (const pattern of patterns) masked = masked.replace(pattern, (found) => found && MASK);
    return maskRandomText(masked.replace(ASSIGNMENT, maskAssignment), MASK);
  };
}
