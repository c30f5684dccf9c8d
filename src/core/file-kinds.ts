import { EXTENSIONS } from '../vocabulary/extensions.js';
import { extensionOf, fileNameOf } from './paths.js';
import { wordsOf } from './words.js';

const KINDS = new Map(
  Object.entries(EXTENSIONS).flatMap(([kind, list]) =>
    wordsOf(list).map((extension) => [extension, kind as keyof typeof EXTENSIONS] as const),
  ),
);

const BARE_PROSE = /^(readme|changelog|changes|licen[sc]e|notice)$/i;

const MANIFEST =
  /^(package\.json|deno\.jsonc?|pnpm-workspace\.yaml|cargo\.toml|go\.(mod|work)|pyproject\.toml|setup\.(py|cfg)|pipfile|requirements[\w.-]*\.(txt|in)|gemfile|composer\.json|pom\.xml|(build|settings)\.gradle(\.kts)?|mix\.exs|pubspec\.yaml|package\.swift|directory\.packages\.props)$|\.(csproj|fsproj|gemspec)$/i;

const LOCK_FILE =
  /\.(lock|lockb|lockfile)$|[-.]lock\.(json|ya?ml|hcl)$|^(go(\.work)?\.sum|npm-shrinkwrap\.json|package\.resolved)$/i;

const CREDENTIALS =
  /^\.env(\..+)?$|\.env$|^(\.envrc|\.npmrc|\.pypirc|\.netrc|_netrc|\.pgpass|\.htpasswd|\.git-credentials|\.dev\.vars|credentials|kubeconfig|id_(rsa|dsa|ecdsa|ed25519))$|^\.?(credentials|secrets?|client_secrets?|service[-_]?account)([-_.][\w.-]*)?\.(json|ya?ml|toml|ini|xml|csv|properties)$|\.(pem|key|p8|p12|pfx|ppk|jks|keystore|tfvars|tfstate)$/i;

const CREDENTIALS_TEMPLATE = /\.(example|sample|template|dist)$/i;

function kindOf(path: string): keyof typeof EXTENSIONS | undefined {
  return path.includes('.') ? KINDS.get(extensionOf(path)) : undefined;
}

/** `console.log` is no file. */
export function hasKnownExtension(path: string): boolean {
  return kindOf(path) !== undefined && extensionOf(path) !== 'log';
}

export function isSourceCode(path: string): boolean {
  return kindOf(path) === 'source';
}

export function holdsDeclarations(path: string): boolean {
  return kindOf(path) === 'declarations' && !isManifest(path);
}

export function isProse(path: string): boolean {
  const name = fileNameOf(path);
  return (kindOf(name) === 'prose' || BARE_PROSE.test(name)) && name !== 'CMakeLists.txt';
}

/** `requirements.txt` only looks like prose. */
export function affectsBuild(path: string): boolean {
  return !isProse(path) || isManifest(path);
}

export function isAttachment(path: string): boolean {
  return kindOf(path) === 'attachment';
}

export function isManifest(path: string): boolean {
  const name = fileNameOf(path);
  return MANIFEST.test(name) || LOCK_FILE.test(name);
}

/** Neither prose nor a manifest, both of which nearly every change touches. */
export function countsAsWork(path: string): boolean {
  return !isProse(path) && !isManifest(path);
}

export function isCredentials(path: string): boolean {
  const name = fileNameOf(path);
  return CREDENTIALS.test(name) && !CREDENTIALS_TEMPLATE.test(name);
}

const TEST =
  /(^|\/)(__tests__|__mocks__|[\w.-]*[._-]tests?|tests?|spec|e2e|testdata|fixtures)\/|[._-](test|spec|e2e)s?\.\w+$|(^|\/)(test_[^/]*|conftest\.py)$/i;
const TEST_CLASS = /[a-z\d]Tests?(\.\w+$|\/)/;

/** A test, or what only tests use. */
export function isTest(path: string): boolean {
  return TEST.test(path) || TEST_CLASS.test(path);
}

const VENDORED = /(^|\/)(node_modules|vendor|third_party|\.?venv|site-packages)\/|\.min\.\w+$/;
const GENERATED =
  /(^|[/._-])(auto)?generated([/._]|$)|(^|\/)((dist|gen|__snapshots__)\/|[+$]types\b)|[._](gen|g|pb|pb2|freezed|designer)\.|(database|supabase)[./]types\.|\.(snap|map|meta|tsbuildinfo)$|(^|\/)meta\/(_journal|\d+_snapshot)\.json$/i;

/** Other people's code, kept in the repository. */
export function isVendored(path: string): boolean {
  return VENDORED.test(path);
}

/** By its name, a tool writes or fetches it. */
export function isGenerated(path: string): boolean {
  return GENERATED.test(path) || isVendored(path);
}
