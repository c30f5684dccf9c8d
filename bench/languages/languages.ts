/**
 * How each language writes an import, in patterns of the benchmark's own. If the product's parser
 * chose what to plant, it would choose only what it can catch.
 */
export interface Language {
  extension: RegExp;
  /** Of a block of code. */
  tag: (path: string) => string;
  /** A statement that imports. Its group `from` is the module, and `names` what it takes from there. */
  imports: RegExp;
  /** Whether that module is one of the repository's. */
  isOwn: (from: string, repository: Known) => boolean;
}

/** What a commit holds. */
export interface Known {
  /** Whether a source file or a folder has this path, or ends in it. A file goes without its extension. */
  hasPath: (path: string) => boolean;
  /** What manifests call their packages, and source files their namespaces. */
  packages: ReadonlySet<string>;
}

function isInPackage(from: string, { packages }: Known): boolean {
  return [...packages].some((name) => `${from}/`.startsWith(`${name}/`));
}

const isNamespace: Language['isOwn'] = (from, { packages }) => packages.has(from);

const JVM = {
  imports: /^import (?:static )?(?<from>[a-z][\w.]*?)\.(?<names>[A-Z]\w*|\w+(?=;?$))/dgm,
  isOwn: isNamespace,
};

export const LANGUAGES = {
  typescript: {
    extension: /(?<!\.d)\.tsx?$/,
    tag: (path) => (path.endsWith('x') ? 'tsx' : 'ts'),
    imports: /^import [\w\s,*]*?(?:\{(?<names>[^}]*)\} )?from ['"](?<from>[^'"]+)['"]/dgm,
    isOwn: (from, known) => /^(\.|[@~]\/|#|src\/)/.test(from) || isInPackage(from, known),
  },
  python: {
    extension: /\.py$/,
    tag: () => 'python',
    imports: /^from (?<from>[\w.]+) import (?<names>\([^)]*\)|.*)/dgm,
    isOwn: (from, { hasPath }) =>
      from.startsWith('.') ||
      hasPath(from.includes('.') ? from.replaceAll('.', '/') : `${from}/__init__`),
  },
  go: {
    extension: /\.go$/,
    tag: () => 'go',
    imports: /^(?:import |\t)(?:\w+ )?"(?<from>[^"\s]+)"$/dgm,
    isOwn: isInPackage,
  },
  rust: {
    extension: /\.rs$/,
    tag: () => 'rust',
    imports: /^(?:pub )?use (?<from>\w+)::(?<names>[^;]*);/dgm,
    isOwn: (from, { packages }) =>
      /^(crate|super)$/.test(from) || packages.has(from) || packages.has(from.replaceAll('_', '-')),
  },
  java: { extension: /\.java$/, tag: () => 'java', ...JVM },
  kotlin: { extension: /\.kt$/, tag: () => 'kotlin', ...JVM },
  csharp: {
    extension: /\.cs$/,
    tag: () => 'csharp',
    imports: /^\s*using (?<from>\w+\.[\w.]+);/dgm,
    isOwn: (from, known) => !/^(System|Microsoft)\./.test(from) && isNamespace(from, known),
  },
  php: {
    extension: /(?<!\.blade)\.php$/,
    tag: () => 'php',
    imports: /^use (?<from>[\w\\]+)\\(?<names>\w+)/dgm,
    isOwn: isNamespace,
  },
  dart: {
    extension: /\.dart$/,
    tag: () => 'dart',
    imports: /^import ['"](?<from>[^'"]+)['"]/dgm,
    isOwn: (from, known) => !from.includes(':') || isInPackage(from.replace('package:', ''), known),
  },
} satisfies Record<string, Language>;

export type LanguageName = keyof typeof LANGUAGES;
export const LANGUAGE_NAMES = Object.keys(LANGUAGES) as LanguageName[];

/** Where each manifest gives its package's name. */
export const MANIFESTS: Record<string, RegExp> = {
  'package.json': /"name":\s*"(.+?)"/,
  'go.mod': /^module (\S+)/m,
  'Cargo.toml': /^name = "(.+?)"/m,
  'pubspec.yaml': /^name: (\w+)/m,
};
