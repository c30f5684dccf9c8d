import { stringify } from 'yaml';
import type { DetectedBuild } from './toolchains/toolchain.js';

/** The most that is allowed, because the Action's build starts without caches. */
const BUILD_TIMEOUT_SECONDS = 300;

function list(items: string[]): string {
  return stringify(items, {
    collectionStyle: 'flow',
    flowCollectionPadding: false,
    lineWidth: 0,
  }).trim();
}

function buildSection(build: DetectedBuild | null): string[] {
  const purpose =
    '# Proves that the base branch is healthy. While it fails, every spec is blocked.';
  if (!build) return [purpose, '# build_command: [make, check]'];
  const keys = [
    ...(build.setup ? [`setup_command: ${list(build.setup)}`] : []),
    `build_command: ${list(build.command)}`,
    `build_timeout_seconds: ${BUILD_TIMEOUT_SECONDS}`,
  ];
  if (!build.doubt) return [purpose, ...keys];
  return [purpose, `# Left off because ${build.doubt}.`, ...keys.map((key) => `# ${key}`)];
}

function schemaSection(schemaFiles: string[]): string[] {
  return [
    "# A spec's SQL is checked against these files or folders.",
    schemaFiles.length > 0
      ? stringify({ schema_files: schemaFiles }).trim()
      : '# schema_files: [db/schema.sql]',
  ];
}

export function settingsFile(build: DetectedBuild | null, schemaFiles: string[]): string {
  const sections = [
    ['# `advisory` reports everything and holds no pull request.', 'mode: enforce'],
    buildSection(build),
    schemaSection(schemaFiles),
  ];
  return sections.map((lines) => `${lines.join('\n')}\n`).join('\n');
}
