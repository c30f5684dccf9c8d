import { stringify } from 'yaml';
import type { FoundSpecs } from './spec-globs.js';
import type { DetectedBuild } from './toolchains/toolchain.js';
import { inlineList } from './yaml.js';

/** The most that is allowed, because the Action's build starts without caches. */
const BUILD_TIMEOUT_SECONDS = 300;

function buildKeys(build: DetectedBuild | null): string[] {
  if (!build) return ['# build_command: [make, check]'];
  const keys = [
    ...(build.setup ? [`setup_command: ${inlineList(build.setup)}`] : []),
    `build_command: ${inlineList(build.command)}`,
    `build_timeout_seconds: ${BUILD_TIMEOUT_SECONDS}`,
  ];
  if (!build.doubt) return keys;
  return [`# Left off because ${build.doubt}.`, ...keys.map((key) => `# ${key}`)];
}

function specsSection({ proposed, inUse }: FoundSpecs): string {
  if (proposed.length === 0) return '';
  return `
# Some folders look like plans. This list replaces the defaults, and lets them block too.
${stringify({ specs: [...proposed, ...inUse] }).replace(/^(?=.)/gm, '# ')}`;
}

export function settingsFile(
  build: DetectedBuild | null,
  schema_files: string[],
  specs: FoundSpecs,
): string {
  return `# \`advisory\` reports everything and holds no pull request.
mode: enforce
${specsSection(specs)}
# Proves that the base branch is healthy. While it fails, every spec is blocked.
${buildKeys(build).join('\n')}

# A spec's SQL is checked against these files or folders.
${schema_files.length > 0 ? stringify({ schema_files }) : '# schema_files: [db/schema.sql]\n'}`;
}
