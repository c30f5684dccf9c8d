import { nearestName } from '../../code/nearest.js';
import { importsOfNewFiles } from '../../facts/claims/planned-export.js';
import { orphaningsOf } from '../../facts/effects/importers.js';
import { eachAbsent } from '../absent.js';
import { eachSpec } from '../rule.js';
import { listed, remedyWith } from '../wording.js';

/** The spec imports another name than its own code for the file has. */
export const unwrittenExports = eachAbsent(importsOfNewFiles, ({ name, path }, { lack }) => {
  const suggestion = nearestName(name, lack.names);
  return {
    subject: name,
    path,
    fingerprint: path,
    title: `\`${path}\` will not export \`${name}\``,
    message: `The spec's code takes \`${name}\` from \`${path}\`, which the spec creates with ${listed(lack.names)}.`,
    remedy: remedyWith(suggestion, 'add it to the code of that file'),
    suggestion,
  };
});

/** The spec deletes a file that the repository goes on importing. */
export const orphanedImports = eachSpec(async (spec, context) =>
  (await orphaningsOf(spec, context)).map(({ at, path, importers }) => ({
    at,
    subject: path,
    path,
    fingerprint: 'imported',
    title: `\`${path}\` is deleted, but still imported`,
    message: `No step changes what imports \`${path}\`: ${listed(importers)}.`,
    remedy: 'Add a step that takes the import out, or keep the file.',
    cause: path,
  })),
);
