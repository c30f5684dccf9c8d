import { closest } from 'fastest-levenshtein';
import * as z from 'zod/mini';
import { SEVERITIES, type Severity } from '../core/concern.js';
import { command, glob, globList, integer, pattern, readablePath, word } from './fields.js';

const CONTEXT_FILES = [
  ...['AGENTS.md', 'CLAUDE.md', 'ARCHITECTURE.md', '.specify/memory/constitution.md'],
  ...['package.json', 'pyproject.toml', 'requirements.txt', 'Cargo.toml', 'go.mod', 'pom.xml'],
  ...['build.gradle', 'build.gradle.kts', 'Gemfile', 'composer.json'],
];

/** An object whose unknown keys are errors that name the nearest known one. */
function table<Shape extends z.core.$ZodShape>(
  shape: Shape,
): z.ZodMiniObject<Shape, z.core.$strict> {
  const suggest = (name: string): string =>
    `\`${name}\` is not a known key; did you mean \`${closest(name, Object.keys(shape))}\`?`;
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys' ? issue.keys.map(suggest).join(' ') : undefined,
  });
}

/** A key with a default. Editors show the description. */
function key<Type extends z.ZodMiniType>(
  type: Type,
  fallback: z.core.util.NoUndefined<z.output<Type>>,
  description: string,
): z.ZodMiniDefault<Type> {
  return z._default(type, fallback).check(z.describe(description));
}

function optionalKey<Type extends z.ZodMiniType>(
  type: Type,
  description: string,
): z.ZodMiniOptional<Type> {
  return z.optional(type).check(z.describe(description));
}

const flag = z.boolean();
const globs = globList();
const specGlobs = globList('**/*.{md,markdown,mdx}');
const paths = z.array(readablePath);
const patterns = z.array(pattern);
const level = z.optional(z.enum([...SEVERITIES, 'OFF']));

const validationCommand = table({
  name: word,
  command,
  timeout_seconds: key(integer(1, 3600), 60, 'For this command.'),
  description: optionalKey(z.string(), 'Added to the message when it fails.'),
  environment: optionalKey(word, 'A label for the title, such as "staging".'),
  error_patterns: key(patterns, [], 'Output that fails the check.'),
});

const project = {
  setup_command: optionalKey(command, "Runs before the build, in the Action's checkout."),
  build_command: optionalKey(command, 'Proves that base is healthy.'),
  build_timeout_seconds: key(integer(5, 300), 60, 'For the build and for `repro`.'),
  schema_files: key(paths, [], 'Files, folders or globs of schemas.'),
  validation_commands: key(
    z.array(validationCommand),
    [],
    'Checks of the schema against live data.',
  ),
};
const projectRoot = glob.check(z.overwrite((root: string) => root.replace(/\/$/, '')));

const docTypeRule = z.partial(
  table({
    enabled: flag,
    require_git: flag,
    require_build: flag,
    require_schema: flag,
    require_trees: flag,
    require_validation: flag,
  }),
);

const model = table({
  provider: z.enum(['anthropic', 'openai']),
  name: word,
  base_url: optionalKey(
    z.url({ protocol: /^https?$/, error: 'must be an http or https address' }),
    "Another server than the provider's own.",
  ),
  max_tokens: key(integer(1, 1_000_000), 8192, 'Of each reply.'),
  timeout_seconds: key(integer(1, 300), 240, 'For each reply.'),
  instructions: optionalKey(z.string(), 'Added to every system prompt.'),
});

const review = table({
  max_requests: key(integer(3, 500), 40, 'To the model, in one review.'),
  max_total_tokens: key(integer(1000, 100_000_000), 2_000_000, 'Of all those requests.'),
  timeout_seconds: key(integer(1, 3600), 900, 'For the whole review.'),
});

const keys = {
  enabled: key(flag, true, '`false` turns every check off.'),
  mode: key(
    z.enum(['enforce', 'advisory']),
    'enforce',
    '`advisory`: the Action reports everything and holds nothing.',
  ),
  base_branch: optionalKey(word, 'The branch to check against.'),
  specs: optionalKey(specGlobs, 'Globs of spec files, in place of the known formats.'),
  doc_types: key(
    z.partial(table({ prd: globs, tech: globs, debug: globs })),
    {},
    'Globs for each document type.',
  ),
  doc_type_rules: key(
    z.partial(table({ prd: docTypeRule, tech: docTypeRule, debug: docTypeRule })),
    {},
    'What each document type is checked for.',
  ),
  ...project,
  setup_timeout_seconds: key(integer(5, 3600), 600, 'For each set-up command.'),
  lfs: key(flag, false, "Downloads Git LFS content into the Action's checkout."),
  projects: key(
    z.array(table({ root: projectRoot, ...project })),
    [],
    'Folders of a monorepo with commands of their own.',
  ),
  repro_prefixes: key(z.array(command), [], "What a debug spec's `repro` may start with."),
  critical_paths: key(paths, [], 'Folders whose trees are recorded.'),
  include_untracked: key(flag, false, 'Counts untracked files in the CLI.'),
  file_max_bytes: key(integer(1, 2_000_000), 200_000, 'Kept of each recorded file.'),
  tree_max_depth: key(integer(1, 8), 6, 'Levels of each recorded tree.'),
  tree_max_entries: key(integer(1, 20_000), 5000, 'Lines of each recorded tree.'),
  context_max_chars: key(integer(1, 250_000), 200_000, "Size of the model's context."),
  staleness_threshold_days: key(integer(1, 30), 3, 'When a branch counts as old.'),
  redaction_patterns: key(patterns, [], 'More regular expressions to mask.'),
  ignore_paths: key(globs, [], 'Referenced paths that raise nothing.'),
  inline_ignores: key(flag, true, 'Whether the marker in a spec counts.'),
  drift_precision: key(
    z.enum(['symbol', 'claim', 'file']),
    'symbol',
    '`claim`: only a broken expectation blocks. `file`: any change to a named file blocks.',
  ),
  related_files: key(flag, true, 'Whether to list the files that a spec may have forgotten.'),
  hold_agents: key(flag, true, 'Whether a blocker sends a coding agent back, once.'),
  max_matches: key(integer(1, 1_000_000), 2000, 'References followed in one spec.'),
  override_permission: key(
    z.enum(['write', 'maintain', 'admin']),
    'write',
    'The least role that may `ack`, `ignore` and `undo`.',
  ),
  allow_self_override: key(flag, true, 'Whether authors may override.'),
  labels: key(flag, true, 'Whether the Action sets labels.'),
  suggestions: key(flag, false, 'Whether the Action offers fixes as one-click suggestions.'),
  trusted_bots: key(z.array(word), [], 'Logins that may give commands but not override.'),
  model: optionalKey(model, 'The model for the review and the debate.'),
  review: z.prefault(review, {}).check(z.describe('The caps of one review or one Critic.')),
  context_files: key(paths, CONTEXT_FILES, 'Conventions and architecture, for the model.'),
  max_rounds: optionalKey(integer(1, 20), 'Rounds of a debate.'),
};

export const SETTINGS_KEYS = [...Object.keys(keys), 'severity'];

export interface SettingsFile extends z.output<z.ZodMiniObject<typeof keys>> {
  severity: Partial<Record<string, Severity | 'OFF'>>;
}

/** The rules import the settings, so they are passed in to avoid a cycle. */
export function settingsSchema(rules: readonly { name: string }[]): z.ZodMiniType<SettingsFile> {
  const levels = table(Object.fromEntries(rules.map(({ name }) => [name, level])));
  return table({
    ...keys,
    severity: key(levels, {}, '`BLOCKER`, `WARN`, `INFO` or `OFF` for a rule.'),
  });
}
