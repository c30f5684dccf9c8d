import { tooLarge } from '../../code/skip.js';
import { flatMapAsync } from '../../core/group.js';
import { fileNameOf } from '../../core/paths.js';
import { wholeWord } from '../../core/words.js';
import { codeOf } from '../../facts/code/repository-code.js';
import { addsManifest, plannedPaths, toBeRun } from '../../facts/commands/to-be-run.js';
import type { Context } from '../../facts/context.js';
import { programOf } from '../../spec/commands/launchers.js';
import { installsTool, scriptCommandsOf } from '../../spec/commands/tools.js';
import type { Command } from '../../spec/spec.js';
import { eachSpec, type Finding, type Rule } from '../rule.js';

interface Ecosystem {
  manifest: string;
  /** Files that may bring a tool too. pnpm's lock file is none: it links only direct dependencies. */
  others: RegExp;
  /** Tools that do the same job stand together. */
  tools: string[][];
}

const NODE: Ecosystem = {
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
const PYTHON: Ecosystem = {
  manifest: 'pyproject.toml',
  others:
    /^((uv|poetry|pdm)\.lock|Pipfile|[\w-]*requirements[\w.-]*\.txt|\.?mise\.toml|flake\.nix)$/,
  tools: [['pytest'], ['mypy', 'pyright'], ['ruff', 'flake8', 'black', 'pylint'], ['alembic']],
};

/** `npx` downloads these and they work. The others need the project to be set up for them. */
const STANDS_ALONE = /^(tsx|ts-node|biome|oxlint)$/;

/** Run bare, a Python tool is as often the machine's as the project's, and so is `tsx`. */
function ecosystemOf(tool: string, launcher: string | null): Ecosystem | undefined {
  if (PYTHON.tools.flat().includes(tool)) {
    return /^(uv|poetry|pdm)$/.test(launcher ?? '') ? PYTHON : undefined;
  }
  const mayComeAlone = STANDS_ALONE.test(tool) && /^(npx|bunx|)$/.test(launcher ?? '');
  return NODE.tools.flat().includes(tool) && !mayComeAlone ? NODE : undefined;
}

/** Null if there is no manifest, or one cannot be read. */
async function manifestsOf(
  { manifest, others }: Ecosystem,
  { ask }: Context,
): Promise<string[] | null> {
  const { files } = ask(codeOf);
  const own = files.named(manifest);
  if (own.length === 0) return null;
  const paths = [...own, ...files.paths().filter((path) => others.test(fileNameOf(path)))];
  const texts = await Promise.all(paths.map((path) => files.text(path)));
  for (const path of paths.filter((_, index) => texts[index] === undefined))
    files.skip(...tooLarge('the tools that the spec runs', path));
  return texts.every((text) => text !== undefined) ? texts : null;
}

function findingOf(
  command: Command,
  tool: string,
  { manifest }: Ecosystem,
  suggestion: string | null,
): Finding {
  return {
    at: command,
    subject: tool,
    title: `\`${tool}\` is not a dependency`,
    message: `The spec runs \`${command.words.join(' ')}\`. No \`${manifest}\` declares \`${tool}\`, and no step installs it.`,
    remedy: `${suggestion ? `Use \`${suggestion}\`, which the project has, or add` : 'Add'} a step that installs \`${tool}\`.`,
    suggestion,
  };
}

export const toolUndeclared: Rule = {
  name: 'TOOL_UNDECLARED',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'earned',
  docs: {
    summary: 'The spec runs a tool that no manifest declares and no step installs.',
    description:
      'Knows the common test runners, linters and migration tools of Node and Python, in the ' +
      "spec's commands and in the `package.json` scripts that it writes. A mention in any manifest " +
      'of the repository is enough. A Python tool counts only behind `uv run`, `poetry run` or `pdm run`.',
    wrong: 'Run `npx vitest run`, in a project that tests with Jest.',
    right: 'Run `npx jest`.',
  },
  check: eachSpec(async (spec, context) => {
    const { document, siblings } = spec;
    const scripts = scriptCommandsOf(document);
    const commands = toBeRun([...document.commands, ...scripts], spec, context);
    return flatMapAsync(commands, async (command) => {
      const {
        launcher,
        words: [tool = ''],
      } = programOf(command.words);
      const ecosystem = ecosystemOf(tool, launcher ?? (scripts.includes(command) ? 'npm' : null));
      const manifests = ecosystem && (await manifestsOf(ecosystem, context));
      if (!manifests) return [];
      const isDeclared = (name: string): boolean =>
        manifests.some((it) => wholeWord(name).test(it));
      if (isDeclared(tool) || [document, ...siblings].some((it) => installsTool(it, tool)))
        return [];
      if (addsManifest(plannedPaths(spec), ecosystem.manifest, context)) return [];
      const alternative = ecosystem.tools.find((group) => group.includes(tool))?.find(isDeclared);
      return [findingOf(command, tool, ecosystem, alternative ?? null)];
    });
  }),
};
