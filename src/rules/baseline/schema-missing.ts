import { schemaPathsOf } from '../../facts/baseline/schemas.js';
import type { Rule } from '../rule.js';
import { baselineCeiling } from './command-failure.js';

export const schemaMissing: Rule = {
  name: 'SCHEMA_MISSING',
  category: 'SCHEMA',
  severity: 'BLOCKER',
  standing: 'measures',
  docs: {
    summary: 'An entry of `schema_files` is not in the repository.',
    description: 'Without the schema, a spec cannot be checked against it.',
    wrong: 'schema_files: [db/schema.sql]     (it has moved)',
    right: 'schema_files: [db/structure.sql]',
  },
  check: (context) =>
    context.ask(schemaPathsOf).missing.map((path) => ({
      subject: path,
      title: `The schema file \`${path}\` does not exist`,
      message: `\`schema_files\` lists it, but git has no such file on ${context.position.base.name} with this branch's changes.`,
      remedy: 'Restore the file, or correct `schema_files` in the settings.',
      evidence: [{ type: 'FILE_CONTENT', source: 'settings', excerpt: `schema_files: ${path}` }],
      atMost: baselineCeiling(context),
    })),
};
