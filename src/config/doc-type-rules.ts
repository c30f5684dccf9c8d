import { ConfigError } from '../core/errors.js';
import { DOC_TYPES, type DocTypeRule, type Settings } from './settings.js';
import type { SettingsFile } from './schema.js';

const TECH: DocTypeRule = {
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

export function docTypeRules(path: string, file: SettingsFile): Settings['doc_type_rules'] {
  refuseImpossible(path, file);
  const { prd, tech, debug } = file.doc_type_rules;
  return { prd: { ...PRD, ...prd }, tech: { ...TECH, ...tech }, debug: { ...DEBUG, ...debug } };
}
