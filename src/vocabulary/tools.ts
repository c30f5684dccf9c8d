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
