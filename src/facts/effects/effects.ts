import type { Mismatch } from '../../code/calls.js';
import type { MissingLink } from '../../code/lookup.js';
import { isManifest } from '../../core/file-kinds.js';
import { fileNameOf } from '../../core/paths.js';
import { wholeWord } from '../../core/words.js';
import type { Listing } from '../../spec/listing.js';
import { installs, isInProse } from '../../spec/search.js';
import type { SpecDocument } from '../../spec/spec.js';
import { codeOf } from '../code/repository-code.js';
import type { Context } from '../context.js';
import { perSpec } from '../per-spec.js';
import type { CheckedSpec } from '../specs/checked.js';
import { declares, type Home, mayBe } from './declares.js';
import { mayProvide } from './new-project.js';

const NAMES_ITS_FOLDER = /^(index|mod|__init__)\./;

/** What the plans will have brought about. It errs on the side of "yes", which raises nothing. */
export interface Planned {
  documents: SpecDocument[];
  proposed: Listing[];
  /** Whether a plan creates or changes this file, or one in this folder. */
  writes(path: string): boolean;
  /** Whether the name stands in a plan's prose. */
  mentions(name: string): boolean;
  /** Whether a plan says, or its code shows, that it adds the name. Without a home, anywhere. */
  declares(name: string, home?: Home): Promise<boolean>;
  /** As `declares`, or a plan changes the name's home and speaks of the name. */
  adds(name: string, home: Home): Promise<boolean>;
  provides(link: MissingLink): Promise<boolean>;
  /** Whether a plan may give the function the parameters that a call passes. */
  changes(mismatch: Mismatch): Promise<boolean>;
}

function plannedFor(spec: CheckedSpec, context: Context): Planned {
  // The plans of one pull request often build on each other without being siblings.
  const documents = [
    ...new Set([...context.specs.map(({ document }) => document), ...spec.siblings]),
  ];
  const steps = documents.flatMap((it) => it.steps).filter(({ action }) => action !== 'read');
  const proposed = documents.flatMap((it) => it.listings).filter(({ role }) => role === 'proposed');
  const written = [
    ...new Set([...steps.map(({ text }) => text), ...proposed.flatMap(({ files }) => files)]),
  ];
  const commands = documents.flatMap((it) => it.commands).map(({ words }) => words);

  function makesModule(expected: string[]): boolean {
    const names = new Set(
      expected.map(fileNameOf).filter((it) => it && !NAMES_ITS_FOLDER.test(it)),
    );
    // As in `npx shadcn add dialog`.
    const generated = commands.filter(
      (words) => words.some((it) => /^(add|g|generate)$/.test(it)) && words[0] !== 'git',
    );
    return (
      expected.some((path) => planned.writes(path)) ||
      [...written.map(fileNameOf), ...generated.flat()].some((it) => names.has(it))
    );
  }

  function installsPackage(link: Extract<MissingLink, { kind: 'package' }>): boolean {
    const { name, manifest } = link;
    // Go adds what the code imports, and a package brings others along.
    const isTidied =
      manifest.endsWith('go.mod') &&
      commands.some((words) => /^go (get|mod)\b/.test(words.join(' ')));
    const isNamed = (): boolean =>
      planned.mentions(name) ||
      written.some((path) => path.includes(`/${name}/`)) ||
      proposed.some(
        ({ files, text }) =>
          files.some(isManifest) && text.replaceAll('-', '_').includes(name.replaceAll('-', '_')),
      );
    const isNewProject = steps.some(
      ({ text, action }) =>
        action === 'create' && isManifest(text) && mayProvide(text, link, isNamed),
    );
    const isNewModule = written.some((path) => fileNameOf(path) === `${name}.rs`);
    return isTidied || isNewProject || isNewModule || documents.some((it) => installs(it, name));
  }

  const planned: Planned = {
    documents,
    proposed,
    writes: (path) => written.some((it) => mayBe(it, path)),
    mentions: (name) => documents.some((it) => isInProse(it, name)),
    async declares(name, home) {
      if (documents.some(({ newNames }) => newNames.has(name))) return true;
      const word = wholeWord(name);
      const holding = proposed.filter(({ text }) => word.test(text));
      const answers = await Promise.all(
        holding.map((it) => declares(it, name, home, context.ask(codeOf))),
      );
      return answers.includes(true);
    },
    async adds(name, home) {
      const isChanged = home.paths.some((path) => planned.writes(path));
      return (
        (isChanged && planned.mentions(name)) || planned.declares(name, { ...home, isChanged })
      );
    },
    async provides(link) {
      switch (link.kind) {
        case 'module':
          return makesModule(link.expected);
        case 'package':
          return installsPackage(link);
        case 'export':
          return planned.adds(link.name, {
            paths: link.module.files.concat(link.passedOn, link.module.folder ?? []),
          });
        case 'member':
          return planned.adds(link.name, {
            paths: link.owners.map(({ path }) => path),
            owners: link.owners.map(({ definition }) => definition.name),
          });
      }
    },
    async changes({ callee: { path, definition }, fault }) {
      const home = { paths: [path] };
      if (fault.kind === 'keyword') return planned.adds(fault.name, home);
      return planned.writes(path) && planned.adds(definition.name, home);
    },
  };
  return planned;
}

export function plannedOf(context: Context): (spec: CheckedSpec) => Planned {
  return perSpec((spec) => plannedFor(spec, context));
}
