export interface Ecosystem {
  manifest: string;
  /** Files that may bring a tool too. pnpm's lock file is none: it links only direct dependencies. */
  others: RegExp;
  /** Tools that do the same job stand together. */
  tools: string[][];
}

export const NODE_TOOLS: Ecosystem = {
  manifest: 'package.json',
  others: /^(package-lock\.json|yarn\.lock|bun\.lock|deno\.jsonc?|\.?mise\.toml|flake\.nix)$/,
  tools: [
    ['vitest', 'jest', 'mocha'],
    ['playwright', 'cypress'],
    ['eslint', 'biome', 'oxlint'],
    ['tsx', 'ts-node'],
    ['drizzle-kit', 'prisma'],
  ],
};
export const PYTHON_TOOLS: Ecosystem = {
  manifest: 'pyproject.toml',
  others:
    /^((uv|poetry|pdm)\.lock|Pipfile|[\w-]*requirements[\w.-]*\.txt|\.?mise\.toml|flake\.nix)$/,
  tools: [['pytest'], ['mypy', 'pyright'], ['ruff', 'flake8', 'black', 'pylint'], ['alembic']],
};

/** `npx` downloads these and they work. The others need the project to be set up for them. */
export const STANDS_ALONE = /^(tsx|ts-node|biome|oxlint)$/;

/** A tool that manages a project's packages or its build. */
export interface Manager {
  name: string;
  /** One of these shows that a project uses it. */
  files: string[];
  /** The commands that fail without one. */
  needing: RegExp;
  /** The commands that write one. */
  making: RegExp;
}

/** Those that do the same job stand together. */
export const MANAGERS: Manager[][] = [
  [
    {
      name: 'npm',
      files: ['package-lock.json', 'npm-shrinkwrap.json'],
      needing: /^npm (ci|clean-install)( -|$)/,
      making: /^npm (i|install)\b(?!.* (-g|--global)\b)/,
    },
    {
      name: 'pnpm',
      files: ['pnpm-lock.yaml'],
      needing: /^pnpm (i|install) .*--frozen-lockfile( |$)/,
      making: /^pnpm (i|install|add|import)\b(?!.*--frozen)/,
    },
    {
      name: 'yarn',
      files: ['yarn.lock'],
      needing: /^yarn (install )?--(frozen-lockfile|immutable)( |$)/,
      making: /^yarn (install|add|import)\b(?!.*--(frozen|immutable))/,
    },
    {
      name: 'bun',
      files: ['bun.lock', 'bun.lockb'],
      needing: /^bun (ci$|(i|install) .*--frozen-lockfile( |$))/,
      making: /^bun (i|install|add)\b(?!.*--frozen)/,
    },
  ],
  [
    {
      name: 'uv',
      files: ['uv.lock'],
      needing: /^uv (sync|run) (-\S+ )*--(locked|frozen)( |$)/,
      making: /^uv (lock|sync|add|init)\b(?!.*--(locked|frozen))/,
    },
    {
      name: 'poetry',
      files: ['poetry.lock'],
      needing: /^poetry check --lock/,
      making: /^poetry (lock|install|add)\b/,
    },
  ],
  [
    {
      name: 'mvn',
      files: ['pom.xml'],
      needing: /^mvn (\S+ )*(compile|test|package|verify|install)( |$)/,
      making: /^mvn .*archetype:/,
    },
    {
      name: 'gradle',
      files: ['settings.gradle', 'settings.gradle.kts', 'build.gradle', 'build.gradle.kts'],
      needing: /^gradle (\S+ )*\S*\b(assemble|build|check|test)( |$)/,
      making: /^gradle init\b/,
    },
  ],
];

/** Where a test runner finds the names that a selector is matched with. */
export interface TestRunner {
  /** The files that may hold its tests. */
  files: RegExp;
  /** Its tests' names in such a file. Without this, any word may be one. */
  names?: RegExp;
  /** A file that matches may have tests that another file declares. */
  inherits?: RegExp;
  ignoresCase?: true;
}

export const TEST_RUNNERS = {
  pytest: {
    files: /test.*\.py$/i,
    inherits: /import \*|^\s*class \w+\((?!(object|(unittest\.)?TestCase)?\))/m,
  },
  go: { files: /_test\.go$/, names: /(?<=^func )(Test|Example|Fuzz)\w*/gm },
  cargo: { files: /\.rs$/ },
  jvm: { files: /(test|spec|\bit\/).*\.(java|kt|groovy|scala)$/i },
  dotnet: { files: /(test|spec).*\.(cs|fs|vb|feature)$/i, ignoresCase: true },
  phpunit: { files: /(test|spec).*\.php$/i, ignoresCase: true },
} satisfies Record<string, TestRunner>;
