import { posix } from 'node:path';
import type { CodeIndex } from '../../code/code-index.js';
import type { MissingLink } from '../../code/lookup.js';
import { type CodeReference, exportedNames } from '../../code/model.js';
import { nearestName } from '../../code/nearest.js';
import { respelling } from '../../core/correction.js';
import { isSourceCode } from '../../core/file-kinds.js';
import { fileNameOf, folderOf, withoutExtension } from '../../core/paths.js';
import { usesInCode } from '../../facts/claims/use.js';
import { codeOf } from '../../facts/code/repository-code.js';
import { allOf, eachAbsent } from '../absent.js';
import type { Finding, Rule } from '../rule.js';
import { listed, remedyWith } from '../wording.js';
import { orphanedImports, unwrittenExports } from './broken-by-plan.js';

function stemOf(path: string): string {
  return withoutExtension(fileNameOf(path));
}

function missingModule(
  { name, expected }: Extract<MissingLink, { kind: 'module' }>,
  { files }: CodeIndex,
): Finding {
  const [first = name] = expected.map((path) => path.replace(/\/$/, ''));
  const stem = /\.(\w{2,3}|dart)$/.test(first) ? stemOf(first) : fileNameOf(first);
  const neighbours = files.under(folderOf(first)).filter(isSourceCode);
  const near = nearestName(
    stem,
    neighbours.map((it) => stemOf(it.slice(folderOf(first).length).replace(/\/.*/, ''))),
  );
  const [namesake, another] = [...new Set(expected.map(fileNameOf))]
    .filter((it) => stemOf(it) === stem)
    .flatMap((it) => files.named(it));
  const elsewhere =
    namesake === undefined || another !== undefined ? '' : ` There is a \`${namesake}\`.`;
  const at = name.lastIndexOf(stem);
  const suggestion =
    near === null || at < 0 || elsewhere
      ? null
      : name.slice(0, at) + near + name.slice(at + stem.length);
  return {
    subject: name,
    path: first,
    title: `The module \`${name}\` does not exist`,
    message: `The spec's code imports \`${name}\`. Nothing is at \`${posix.join(folderOf(first), stem)}\`, and no step creates it.${elsewhere}`,
    remedy: remedyWith(suggestion, 'add a step that creates the module'),
    suggestion,
  };
}

/** The name that a reference takes from its module. */
function takenBy(reference: CodeReference): string | undefined {
  if (!('of' in reference)) return undefined;
  return reference.kind === 'member' && !('of' in reference.of)
    ? reference.name
    : takenBy(reference.of);
}

async function homesOf(name: string, code: CodeIndex): Promise<string[]> {
  const declared = (await code.declarations(name)) ?? [];
  return declared.filter(({ definition }) => !definition.owner).map(({ path }) => path);
}

async function missingNamespace(
  { noun, separator, name, parent, neighbours }: Extract<MissingLink, { kind: 'namespace' }>,
  reference: CodeReference,
  code: CodeIndex,
): Promise<Finding> {
  const taken = takenBy(reference);
  const homes = taken === undefined ? [] : await homesOf(taken, code);
  const rests = neighbours.map((it) => it.slice(parent.length + 1)).filter(Boolean);
  const near = homes.length > 0 ? null : nearestName(name.slice(parent.length + 1), rests);
  const suggestion = near && parent + separator + near;
  const instead =
    homes.length > 0
      ? ` \`${taken ?? ''}\` is declared in ${listed(homes)}.`
      : rests.length > 0
        ? ` \`${parent}\` has ${listed(rests.filter((it) => !it.includes(separator)))}.`
        : '';
  return {
    subject: name,
    title: `The ${noun} \`${name}\` does not exist`,
    message: `The spec's code imports \`${taken ? name + separator + taken : name}\`. No file declares that ${noun}, and no step creates it.${instead}`,
    remedy: remedyWith(suggestion, `add a step that creates the ${noun}`),
    suggestion,
  };
}

/** A namespace may have hundreds of files, which are not parsed for a hint: most are named after their type. */
async function missingInNamespace(
  { name, module: { specifier, files } }: Extract<MissingLink, { kind: 'export' }>,
  code: CodeIndex,
): Promise<Finding> {
  const homes = await homesOf(name, code);
  const suggestion = homes.length > 0 ? null : nearestName(name, files.map(stemOf));
  const instead = homes.length > 0 ? ` It is declared in ${listed(homes)}.` : '';
  return {
    subject: name,
    fingerprint: specifier,
    title: `\`${specifier}\` has no \`${name}\``,
    message: `The spec's code takes \`${name}\` from \`${specifier}\`. No file declares it there, and no step creates it.${instead}`,
    remedy: remedyWith(suggestion, 'add a step that creates it'),
    suggestion,
    correction: respelling(name, suggestion),
  };
}

async function missingExport(
  { name, module, passedOn }: Extract<MissingLink, { kind: 'export' }>,
  code: CodeIndex,
): Promise<Finding> {
  const [sources, homes] = await Promise.all([
    Promise.all([...module.files, ...passedOn].map((path) => code.files.quiet().source(path))),
    homesOf(name, code),
  ]);
  const exported = sources.flatMap((source) => [
    ...(source ? exportedNames(source) : []),
    ...(source?.imports
      .filter(({ reach, as }) => reach === 'importers' && as !== '*')
      .flatMap(({ as }) => as ?? []) ?? []),
  ]);
  const isPrivate = homes.some((path) => module.files.includes(path));
  const suggestion = homes.length > 0 || name === 'default' ? null : nearestName(name, exported);
  const [file, another] = module.files;
  const place = (another === undefined ? file : undefined) ?? module.folder ?? module.specifier;
  const instead = isPrivate
    ? 'declares it but does not export it by that name.'
    : homes.length > 0
      ? `does not have it. It is declared in ${listed(homes)}.`
      : exported.length > 0
        ? `has ${listed(exported)}.`
        : 'does not have it.';
  return {
    subject: name,
    path: place,
    fingerprint: place,
    title:
      name === 'default'
        ? `\`${place}\` has no default export`
        : `\`${place}\` does not export \`${name}\``,
    message: `The spec's code takes \`${name}\` from \`${place}\`, which ${instead}`,
    remedy: remedyWith(suggestion, 'add a step that exports it'),
    suggestion,
    correction: respelling(name, suggestion),
  };
}

export const importMissing: Rule = {
  name: 'IMPORT_MISSING',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'earned',
  docs: {
    summary: "The spec's code imports a module or a name that is not there.",
    description:
      "Proposed code takes a module of the repository that does not exist, or a name that its module does not export. In Java, Kotlin, C# and PHP, that is a package or a namespace of the repository to which no library or generator may add. What a step of this spec or a sibling creates raises nothing, and neither does a module that is generated or passes on a package's names. The spec itself can break an import too: its code for a new file lacks the name, only a later task creates a module that is imported outside a test, or it deletes a file and says nothing of another that imports it.",
    wrong: "import { refreshTokn } from './session';",
    right: "import { refreshToken } from './session';",
  },
  check: allOf(
    eachAbsent(usesInCode, ({ what }, { lack }, { ask }) => {
      if (lack.kind === 'namespace') return missingNamespace(lack, what.reference, ask(codeOf));
      if (lack.kind === 'module') return missingModule(lack, ask(codeOf));
      if (lack.kind !== 'export') return null;
      return (lack.module.isNamespace ? missingInNamespace : missingExport)(lack, ask(codeOf));
    }),
    unwrittenExports,
    orphanedImports,
  ),
};
