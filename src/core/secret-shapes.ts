export const MASK = '***REDACTED***';

/** The password may hold a slash, unless it reads as a port and a path: `host:3000/users/@me`. */
export const URL_PASSWORD =
  /(?<=:\/\/[^\s:/]{0,200}:)[^\s/]{1,200}(?=@)|(?<=(?<!file):\/\/[^\s:/@[]{0,200}:)(?!(?:\d{1,5}|[$<{][\w{}>]+|\/)\/)[^\s@"']{1,200}(?=@)|(?<=(?:sql|postgres|mongodb|rediss?|amqps?):\/\/[^\s:/@[]{0,200}:)[^\s@"']{1,200}(?=@)/g;

/** Code that only tests for the first line holds no key. */
const PRIVATE_KEY =
  /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?!["'`](?:[);]|, ?["']{2}| in ))[^]*?(?:-----END [A-Z\d ]{0,50}-----|$)/g;

/** Vendors' prefixes that no ordinary name has. */
const OWN_PREFIX =
  /gh[pousr]_|github_pat_|gl(?:pat|dt|rt|ft|ptt|cbt|imt|oas|soat|ffct|agent)-|GR1348941|pypi-AgE|do[opr]_v1_|shp(?:at|ss|ca|pa)_|whsec_|AGE-SECRET-KEY-|pscale_(?:tkn|pw|oauth)_|sntry[su]_|xkeysib-|sq0(?:atp|csp)-|lin_api_|PMAK-|HRKU-|NR(?:AK|II|JS)-|FLWSECK[_-]|hv[sb]\.|dp\.(?:pt|st|ct|sa)\.|dt0c01\.|sha256~|fio-u-|s-s4t2|p8e-|duffel_(?:test|live)_|atlasv1\./;
/** Prefixes that a name may have too, so what follows must be one long run. */
const COMMON_PREFIX =
  /npm_|hf_|api_org_|pul-|rubygems_|rdme_|sgp_(?:\w{5,16}_)?|shippo_(?:live|test)_|pplx-|pnu_|ntn_|sq[upa]_|glsa_|key-|v1\.0-[\da-f]{24}-|pat\w{14}\./;

const SECRET_SHAPES = [
  /(?<![\w-])eyJ[\w-]{5,}\.[\w-]{5,}\.[\w-]*/g,
  new RegExp(`\\b(?:${OWN_PREFIX.source})[\\w-]{16,}(?:\\.[\\w-]{9,})*`, 'g'),
  new RegExp(`\\b(?:${COMMON_PREFIX.source})[A-Za-z\\d]{30,}`, 'g'),
  /(?<![\w/-])(?:sk-(?:ant-|proj-|svcacct-|admin-|(?=[A-Za-z\d]{20}))|[sr]k_(?:live|test|prod)_|xox[a-z]-|xapp-)[\w-]{8,}/g,
  /\b(?:(?:A[KSB]IA|ACCA|A3T[A-Z\d])(?=[A-Z\d]{16}\b)\w+|AIza[\w-]{30,}|SG\.[\w-]{16,64}\.[\w-]{16,})/g,
  // 1Password, Alibaba, Octopus, SettleMint and Azure
  /\b(?:A3(?:-[A-Z\d]{5,11}){5,6}|LTAI[A-Za-z\d]{20}|API-[A-Z\d]{26}|sm_[aps]at_\w{16})\b|[\w~.]{3}\dQ~[\w~.-]{31,}/g,
  /(?<=hooks\.slack\.com\/(?:services|workflows|triggers)\/|\.webhook\.office\.com\/webhookb2\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/@+-]+/g,
  URL_PASSWORD,
  /(?<=\b(?:mysql|mariadb)\w{0,10}(?: \S{1,100}){0,10} -p)\S+/g,
  /(?<=\b(?:docker login|sshpass)(?: \S{1,100}){0,4} -p |\bredis-cli(?: \S{1,100}){0,6} -a )[^\s$]\S*/g,
  /(?<=\bcurl(?: \S{1,200}){0,10} (?:-u|--user)[ =]["']?[\w.@-]{0,100}:)[^\s$"']+/g,
  /(?<=\bIDENTIFIED (?:WITH \w{1,40} )?BY ')[^'\n]+/gi,
  /(?<=\bauthorization["']?[:=] {0,4}["']?(?:bearer|basic|token|api-?key) )[\w.~+/=-]+/gi,
  /(?<=\bbearer )(?![a-z]{1,15}(?![\w~+/=-]|\.\w))[\w.~+/=-]{8,}/gi,
];

/** A YAML document, the data of a Kubernetes Secret in it, and each value of that. */
const KUBERNETES = {
  documents: /(?<=^[-+ ]?---\r?\n)/m,
  isSecret: /^[-+ ]?kind: ["']?Secret\b/m,
  data: /^([-+ ]?)(?:data|stringData):\r?(?:\n(?:\1[ \t]|[-+] {2}).*\r?)+/gm,
  value: /(?<=^[-+]?[ \t]{1,40}[\w.-]{1,200}: )(?![|>]|["']?(?:\$|\{\{)).+/gm,
};

function maskKubernetesData(document: string): string {
  const { isSecret, data, value } = KUBERNETES;
  return isSecret.test(document)
    ? document.replace(data, (it) => it.replace(value, MASK))
    : document;
}

/** A mask for each line, so that the lines below keep their numbers. */
export function maskLines(text: string): string {
  return text.replace(/.+/g, MASK);
}

/** Masks the secrets that show by their form. */
export function maskSecretShapes(text: string): string {
  const documents = text.replace(PRIVATE_KEY, maskLines).split(KUBERNETES.documents);
  const start = documents.map(maskKubernetesData).join('');
  return SECRET_SHAPES.reduce((masked, shape) => masked.replace(shape, MASK), start);
}
