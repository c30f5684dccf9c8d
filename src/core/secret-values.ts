import { type Secrecy, secrecyOf } from './secret-names.js';
import { partsOfName } from './words.js';

/** A name that speaks of a secret, where a text has it. */
export interface SecretName {
  text: string;
  secrecy: Secrecy;
  /** Its line up to it. */
  before: string;
}

/** Filled in elsewhere: `$TOKEN`, `${token}`, `{{ token }}`, `%s`, `<your token>`. */
const PLACEHOLDER =
  /^(?:\w+ )?(?:\{?\$[{(]|\{?\$(?:[A-Z_][A-Z\d_]*|[a-z_]+(?:[A-Z][a-z]+)*)(?:$|[\s/:.;}])|#\{|\{\{|\{[\w.:?]*\}$|%(?:[a-z]$|\(|\w+%$)|<%|[<[][\w -]+[>\]][.,]?$)/;
/** Types, constants and settings. */
const KEYWORD =
  /^(?:str(?:ing)?|text|number|[ui](?:nt)?\d*|uint8array|uuid|bool(?:ean)?|bytes|object|any|unknown|void|null|none|nil|undefined|default|true|false|required|optional|read|write|include|omit|same-origin)$/i;
/** Words with which an expression or a sentence goes on. */
const CONNECTIVE =
  /^(?:await|new|async|function|typeof|return|yield|lambda|match|try|impl|if|not|no|the|an?|your|must|should|is|are|to|for|of|in|on|or|and|be|with|from|takes?|flags?|options?|arguments?|parameters?)$/i;

/** A sign, a name with its members, and what follows. */
const EXPRESSION = /^([&*!@$:-]{0,2}|\.{3})([a-z_]\w*(?:(?:[?!]?\.|::|->)[a-z_]\w*)*)(.*)/i;
/** A bracket, a regular expression, an operator or a small number. */
const OTHER_CODE = /^(?:[[({](?:$|.*[\])},([{])|\/\S*[\\^[(/]|[=<>|&?]+\s|-?\d{1,3}(?![^\s,;)}]))/;
const CALL = /^(?:!|::)?[([<{](?:$|.*[)\]>}(,[{])/;
const END_OF_NAME = /^[?!]?(?:[,;)}\]]*(?:$|[\s`'"])|\)*[.:](?:$|\s)|\)[:.]\w|\|\w)/;
/** Neighbours that a generated password has, and formatted code has not. */
const SCRAMBLED = /[)};]\w|[^[]\]\w|[\w)\]][#%^~@]|\w\$/;

const DECLARED =
  /(?:\b(?:const|let|var|val|mut|pub|type|private|public|readonly) |\b(?:self|this)\.|[@$])$/;
const TYPE =
  /^[A-Z][A-Za-z]*(?:Str|String|Token|Key|Type|Credentials?|Config|Data|Info|Provider|Request|Response)$/;
const COMMON_VARIABLE = /^(?:value|input|result|hashed|token|secret)$/i;

/** Letters and digits in turn, as no word, name or path has them. */
function looksGenerated(value: string): boolean {
  const isKey = /^[\w.+/=~-]{12,}$/.test(value) && !/\.[a-z]{2,4}$/.test(value);
  return isKey && (value.match(/\d[a-z]/gi) ?? []).length >= 3;
}

function isSameName(one: string, other: string): boolean {
  return partsOfName(one).join('') === partsOfName(other).join('');
}

/** For a value that is surely data, such as a string's content. */
export function isSecretValue({ text, secrecy }: SecretName, value: string): boolean {
  if (!/[\p{L}\d]/u.test(value) || KEYWORD.test(value) || PLACEHOLDER.test(value)) return false;
  if (secrecy === 'possible') return looksGenerated(value);
  // A message, a number, or `PASSWORD_RESET = "password_reset"`.
  return secrecy === 'sure' || !(/\s|^[\d_.]+[,;]?$/.test(value) || isSameName(text, value));
}

export function readsAsSentence(words: string): boolean {
  const isSecretWord = (word: string): boolean =>
    /^[a-z_]*(?:token|secret|password|key)$/i.test(word);
  return words.split(' ').some((word) => CONNECTIVE.test(word) || isSecretWord(word));
}

/** A lone name is a variable or a type only if something shows it: `password: swordfish` is YAML. */
function isVariable(name: SecretName, operator: string, word: string, after: string): boolean {
  const isTight = operator === '=';
  if (!isTight && (DECLARED.test(name.before) || /\b(?:class|interface) $/.test(name.before)))
    return true;
  if (/\d/.test(word)) return false;
  if (word === name.text && /[a-z][A-Z]/.test(word)) return true;
  const parts = partsOfName(word);
  const namesSecret = parts.length <= 2 && secrecyOf(word) !== null && !/^[a-z]{9,}$/.test(word);
  // A keyword's argument, and not `Pwd=swordfish;`.
  if (isTight) return after === ',' || (namesSecret && /^[,)]/.test(after));
  const endsStatement = /[,;{]$/.test(after) && !after.includes('#');
  const isSetting = /^[-+\s]*$/.test(name.before) && !/[a-z][A-Z]/.test(`${name.text} ${word}`);
  if (name.secrecy !== 'sure' && !isSetting) return true;
  if (endsStatement || /^(?: [-+*/|&?=]+ |\|)/.test(after)) return true;
  const isCommon = namesSecret || COMMON_VARIABLE.test(word);
  if (/^(?:[,;)]| ?[}\]])/.test(after)) return isCommon || parts.length > 1 || word.length < 5;
  return operator.includes('=') ? isCommon : TYPE.test(word) || /^(?:token|secret)$/i.test(word);
}

/**
 * Whether a value without quotes is code or prose, which the reader needs: `token = readToken()`,
 * `password: string`. `rest` is the line from the value on.
 */
export function isCode(name: SecretName, operator: string, rest: string): boolean {
  const [first = ''] = rest.split(/[\s"'`]/, 1);
  const isShellVariable = operator === '=' && /^[A-Z\d_]+$/.test(name.text) && rest === first;
  if (isShellVariable || (SCRAMBLED.test(first) && !first.startsWith('/'))) return false;
  const [, sign = '', word = '', after = ''] = EXPRESSION.exec(rest) ?? [];
  if (!word) return OTHER_CODE.test(rest);
  if (CALL.test(after)) return true;
  // The name is only the start of the value, as in `pass-word`.
  if (!END_OF_NAME.test(after)) return false;
  if (KEYWORD.test(word) || (operator !== '=' && CONNECTIVE.test(word))) return true;
  const members = word.split(/\W+/);
  if (members.length === 1 && !sign) return isVariable(name, operator, word, after.trimEnd());
  if (secrecyOf(members.at(-1) ?? '') !== null || /^[,;)]/.test(after)) return true;
  return operator !== '=' && !/\d/.test(word);
}
