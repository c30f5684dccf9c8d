import { ConfigError } from '../core/errors.js';
import type { SettingsFile } from './schema.js';

/** Least strict first. */
export const DOC_TYPES = ['prd', 'tech', 'debug'] as const;
export type DocType = (typeof DOC_TYPES)[number];

/** The settings with their defaults filled in, under the names that users write. */
export interface Settings extends SettingsFile {
  doc_type_rules: Record<DocType, DocTypeRule>;
  max_rounds: number;
}
export type DocTypeRule = typeof TECH;
export type ValidationCommand = Settings['validation_commands'][number];

const DEFAULT_ROUNDS = 5;

const TECH = {
  enabled: true,
  require_git: true,
  require_build: true,
  require_schema: true,
  require_trees: true,
  require_validation: true,
};
const DEBUG: DocTypeRule = { ...TECH, require_schema: false, require_trees: false };
/** Once it is enabled, a PRD gets drift and grounding. */
const PRD: DocTypeRule = {
  ...DEBUG,
  enabled: false,
  require_build: false,
  require_validation: false,
};

/** A requirement that the user turned on needs something to run or read. A default does not. */
function refuseImpossible(path: string, file: SettingsFile): void {
  const projects = [file, ...file.projects];
  const needs = [
    ['require_build', 'build_command', projects.some((project) => project.build_command)],
    ['require_schema', 'schema_files', projects.some((project) => project.schema_files.length > 0)],
  ] as const;
  for (const type of DOC_TYPES) {
    for (const [flag, key, isSet] of needs) {
      if (isSet || !file.doc_type_rules[type]?.[flag]) continue;
      throw new ConfigError(
        `${path}: \`doc_type_rules.${type}.${flag}\` is true, but \`${key}\` is not set. Set it, or remove \`${flag}\`.`,
      );
    }
  }
}

/** Fills in the defaults that the schema cannot, since it matters whether the user set them. */
export function completeSettings(path: string, file: SettingsFile): Settings {
  refuseImpossible(path, file);
  const { prd, tech, debug } = file.doc_type_rules;
  return {
    ...file,
    doc_type_rules: {
      prd: { ...PRD, ...prd },
      tech: { ...TECH, ...tech },
      debug: { ...DEBUG, ...debug },
    },
    max_rounds: file.max_rounds ?? DEFAULT_ROUNDS,
  };
}
