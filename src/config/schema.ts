import { closest } from 'fastest-levenshtein';
import { z } from 'zod';
import { SEVERITIES } from '../domain/concern.js';
import { command, glob, integer, pattern, readablePath, word } from './fields.js';

const CONTEXT_FILES = [
  ...['AGENTS.md', 'CLAUDE.md', 'ARCHITECTURE.md', '.specify/memory/constitution.md'],
  ...['package.json', 'pyproject.toml', 'requirements.txt', 'Cargo.toml', 'go.mod', 'pom.xml'],
  ...['build.gradle', 'build.gradle.kts', 'Gemfile', 'composer.json'],
];

/** An object whose unknown keys are errors that name the nearest known one. */
function table<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const suggest = (key: string): string =>
    `\`${key}\` is not a known key; did you mean \`${closest(key, Object.keys(shape))}\`?`;
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys' ? issue.keys.map(suggest).join(' ') : undefined,
  });
}

const validationCommand = table({
  name: word,
  command,
  timeout_seconds: integer(1, 3600).default(60),
  description: z.string().optional(),
  environment: word.optional().describe('A label for the title, such as "staging".'),
  error_patterns: z.array(pattern).default([]).describe('Output that fails the check.'),
});

const project = {
  setup_command: command.optional().describe("Runs before the build, in the Action's checkout."),
  build_command: command.optional().describe('Proves that base is healthy.'),
  build_timeout_seconds: integer(5, 300).default(60).describe('For the build and for `repro`.'),
  schema_files: z.array(readablePath).default([]).describe('Files, folders or globs of schemas.'),
  validation_commands: z
    .array(validationCommand)
    .default([])
    .describe('Checks of the schema against live data.'),
};

const docTypeRule = table({
  enabled: z.boolean(),
  require_git: z.boolean(),
  require_build: z.boolean(),
  require_schema: z.boolean(),
  require_trees: z.boolean(),
  require_validation: z.boolean(),
}).partial();

const model = table({
  provider: z.enum(['anthropic', 'openai']),
  name: word,
  base_url: z.url({ protocol: /^https?$/, error: 'must be an http or https address' }).optional(),
  max_tokens: integer(1, 1_000_000).default(8192),
  timeout_seconds: integer(1, 300).default(240),
  instructions: z.string().optional(),
});

const globs = z.array(glob);
const level = z.enum([...SEVERITIES, 'OFF']).optional();

const settingsFile = table({
  enabled: z.boolean().default(true).describe('`false` turns every check off.'),
  mode: z
    .enum(['enforce', 'advisory'])
    .default('enforce')
    .describe('`advisory`: the Action reports everything and holds nothing.'),
  base_branch: word.optional().describe('The branch to check against.'),
  specs: globs.optional().describe('Globs of spec files, in place of the known formats.'),
  doc_types: table({ prd: globs, tech: globs, debug: globs })
    .partial()
    .default({})
    .describe('Globs for each document type.'),
  doc_type_rules: table({ prd: docTypeRule, tech: docTypeRule, debug: docTypeRule })
    .partial()
    .default({})
    .describe('What each document type is checked for.'),
  ...project,
  setup_timeout_seconds: integer(5, 3600).default(600).describe('For each set-up command.'),
  projects: z
    .array(table({ root: glob.overwrite((root) => root.replace(/\/$/, '')), ...project }))
    .default([])
    .describe('Folders of a monorepo with commands of their own.'),
  repro_prefixes: z
    .array(command)
    .default([])
    .describe("What a debug spec's `repro` may start with."),
  critical_paths: z.array(readablePath).default([]).describe('Folders whose trees are recorded.'),
  include_untracked: z.boolean().default(false).describe('Counts untracked files in the CLI.'),
  file_max_bytes: integer(1, 2_000_000).default(200_000).describe('Kept of each recorded file.'),
  tree_max_depth: integer(1, 8).default(6).describe('Levels of each recorded tree.'),
  tree_max_entries: integer(1, 20_000).default(5000).describe('Lines of each recorded tree.'),
  context_max_chars: integer(1, 250_000).default(200_000).describe("Size of the model's context."),
  staleness_threshold_days: integer(1, 30).default(3).describe('When a branch counts as old.'),
  redaction_patterns: z.array(pattern).default([]).describe('More regular expressions to mask.'),
  ignore_paths: globs.default([]).describe('Referenced paths that raise nothing.'),
  inline_ignores: z.boolean().default(true).describe('Whether the marker in a spec counts.'),
  severity: z.record(z.string(), level).default({}),
  drift_precision: z
    .enum(['symbol', 'file'])
    .default('symbol')
    .describe('`file`: any change to a named file blocks.'),
  max_matches: integer(1, 1_000_000).default(2000).describe('References followed in one spec.'),
  override_permission: z
    .enum(['write', 'maintain', 'admin'])
    .default('write')
    .describe('The least role that may `ack`, `ignore` and `undo`.'),
  allow_self_override: z.boolean().default(true).describe('Whether authors may override.'),
  labels: z.boolean().default(true).describe('Whether the Action sets labels.'),
  trusted_bots: z
    .array(word)
    .default([])
    .describe('Logins that may give commands but not override.'),
  model: model.optional().describe('The model for the review and the debate.'),
  context_files: z
    .array(readablePath)
    .default(CONTEXT_FILES)
    .describe('Conventions and architecture, for the model.'),
  max_rounds: integer(1, 20).optional().describe('Rounds of a debate.'),
});

export type SettingsFile = z.output<typeof settingsFile>;

/** The rules are a higher layer, so their names are handed in. */
export function settingsSchema(ruleNames: readonly string[]): z.ZodType<SettingsFile> {
  return settingsFile.extend({
    severity: table(Object.fromEntries(ruleNames.map((name) => [name, level])))
      .default({})
      .describe('`BLOCKER`, `WARN`, `INFO` or `OFF` for a rule.'),
  });
}
