import { partsOfName } from './words.js';

/** How surely a name holds a secret: as `dbPassword`, as `PASSWORD_ADMIN`, or as `cacheKey`. */
export type Secrecy = 'sure' | 'likely' | 'possible';

/** Spares most names the splitting into words. */
const HINT =
  /pass|pw|pswd|secret|token|cred|key|auth|contrase|_pat$|a(?:pi|ccess)|salt|pepper|session|cookie|jwt|login/i;

// These match a name's words in lower case, with spaces between them.
const SECRET =
  /(?:pass ?(?:w(?:or)?d|wort|phrase|code)|pswd|secret[eo]?|token|credentials?|creds|contrase(?:n| )a|(?:api|access|priv(?:ate)?|secret|signing|encryption|master|account|app(?:lication)?|auth|service|db|database|client|licen[sc]e|hmac|ssh) ?key)\b/;
/** As a first word, these mostly mean something else: `pass_count`. */
const SHORT =
  /(?: |^(?=\w+(?: \d+)?$))(?:db|ssh|key|store|smtp|ftp|mail|user|admin|root|require)?(?:pass|pwd?)\b/;
const LAST_WORD = new RegExp(
  `(?:${SECRET.source}|${SHORT.source})(?: (?:\\d+|base|value|prod|dev|test))?$`,
);
const POSSIBLE = /\b(?:key|auth|access|api|salt|pepper|session|cookie|jwt|login)\b/;
/** `DB_PASSWORD_FILE` says where a secret is, and holds none. */
const ABOUT_A_SECRET =
  / (?:file|path|dir|ur[il]|endpoint|route|name|id|type|kind|user(?:name)?|field|header|prefix|param|label|error|pattern|regex|env|var|count|length|size|limit|ttl|expiry|ms|seconds)$/;
/** `npm_config__auth` and `GH_PAT`, but not `useAuth`. */
const SUFFIX = /_(?:auth|AUTH|PAT)$/;

/** Null for a name that speaks of no secret. */
export function secrecyOf(name: string): Secrecy | null {
  if (!HINT.test(name) || name === 'PWD') return null;
  const words = partsOfName(name).join(' ');
  if (LAST_WORD.test(words) || SUFFIX.test(name)) return 'sure';
  if (!SECRET.test(words) && !SHORT.test(words)) return POSSIBLE.test(words) ? 'possible' : null;
  return ABOUT_A_SECRET.test(words) ? 'possible' : 'likely';
}
