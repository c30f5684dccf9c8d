import type { Mismatch } from '../../code/calls.js';
import { withTheirMembers } from '../../code/code-index.js';
import type { MissingLink } from '../../code/lookup.js';
import { ENCLOSING } from '../../code/model.js';
import { wholeWord } from '../../code/words.js';
import { isManifest } from '../../core/file-kinds.js';
import { endsIn, fileNameOf, folderOf } from '../../core/paths.js';
import { escapePattern } from '../../core/pattern.js';
import type { CheckedSpec } from '../../engine/change.js';
import type { Context } from '../../engine/context.js';
import type { Listing } from '../../spec/listing.js';
import { installs, isInProse } from '../../spec/search.js';
import type { SpecDocument } from '../../spec/spec.js';
import { languageOfListing } from './open-code.js';
import { perSpec } from './per-spec.js';
import { codeOf } from './repository-code.js';

/** What the plans will have brought about. It errs on the side of "yes", which raises nothing. */
export interface Planned {
  documents: SpecDocument[];
  /** Whether a plan creates or changes this file, or one in this folder. */
  writes(path: string): boolean;
  /** Whether a plan gives this name to one of these files, folders or types; without a home, to any. */
  adds(name: string, home?: Home): Promise<boolean>;
  /** As `adds`, but where a parameter of that name does not count. */
  defines(name: string): Promise<boolean>;
  provides(link: MissingLink): Promise<boolean>;
  /** Whether a plan may give the function the parameters that a call passes. */
  changes(mismatch: Mismatch): Promise<boolean>;
}

export interface Home {
  /** A folder ends in a slash. */
  paths: readonly string[];
  owners?: readonly string[];
}

/** Whether a name, as a spec spells it, may be this file or lie in this folder. */
function mayBe(written: string, path: string): boolean {
  if (!path.endsWith('/')) return endsIn(path, written) || endsIn(written, path);
  const folder = folderOf(written);
  return folder === '' || endsIn(path, folder) || `/${written}`.includes(`/${path}`);
}

function homeOf(link: Extract<MissingLink, { kind: 'export' | 'member' }>): Home {
  if (link.kind === 'export') return { paths: [...link.module.files, ...(link.module.folder ? [link.module.folder] : [])] };
  return { paths: link.owners.map(({ path }) => path), owners: link.owners.map(({ definition }) => definition.name) };
}

function plannedFor(spec: CheckedSpec, context: Context): Planned {
  // The plans of one pull request often build on each other without being siblings.
  const documents = [...new Set([...context.specs.map(({ document }) => document), ...spec.siblings])];
  const steps = documents.flatMap((it) => it.steps).filter(({ action }) => action !== 'read');
  const listings = documents.flatMap((it) => it.listings).filter(({ role }) => role === 'proposed');
  const written = [...new Set([...steps.map(({ text }) => text), ...listings.flatMap(({ files }) => files)])];
  const writes = (path: string): boolean => written.some((it) => mayBe(it, path) && (it.includes('/') || !path.endsWith('/')));

  async function declares(listing: Listing, name: string, home?: Home): Promise<boolean> {
    const language = languageOfListing(listing);
    const isAtHome = !home || listing.files.some((file) => home.paths.some((path) => mayBe(file, path)));
    if (!language) return isAtHome || listing.files.length === 0;
    const source = await context.ask(codeOf).read(listing.text, language);
    const definitions = withTheirMembers(source.definitions).filter((it) => it.name === name);
    if (definitions.some(({ owner = '' }) => home?.owners?.includes(owner))) return true;
    if (!isAtHome && listing.files.length > 0) return false;
    if (definitions.some(({ owner }) => isAtHome || !owner || owner === ENCLOSING)) return true;
    // A fragment, such as one field, may not parse as a declaration. It is no use, either.
    const used = new Set([...source.uses, ...source.imports.filter(({ reach }) => reach === 'file' || language.language.name === 'Python' && !home)].map(({ line }) => line));
    const word = escapePattern(name);
    const declaration = new RegExp(`(?<![\\w$.]|::)${word}(?![\\w$])|\\b(this|self)\\.${word}\\b[^=(]*=(?!=)`);
    const isSet = new RegExp(`\\b(this|self)\\.${word}\\s*(:[^=]*)?=(?!=)`);
    return listing.text.split('\n').some((line, index) => isSet.test(line) || (declaration.test(line) && !used.has(index + 1) && !/^\s*(\/\/|#|\*)/.test(line)));
  }

  async function adds(name: string, home?: Home): Promise<boolean> {
    if (documents.some(({ newNames }) => newNames.has(name))) return true;
    if (home?.paths.some(writes) && documents.some((it) => isInProse(it, name))) return true;
    const word = wholeWord(name);
    const holding = listings.filter(({ text }) => word.test(text));
    return (await Promise.all(holding.map((it) => declares(it, name, home)))).includes(true);
  }

  async function defines(name: string): Promise<boolean> {
    const definition = new RegExp(`\\bdef ${name}\\b|["']${name}["',]`);
    return documents.some(({ newNames }) => newNames.has(name)) || listings.some(({ text }) => definition.test(text));
  }

  async function provides(link: MissingLink): Promise<boolean> {
    switch (link.kind) {
      case 'module': {
        const names = new Set(link.expected.map(fileNameOf));
        return link.expected.some(writes) || steps.some(({ text }) => (text.endsWith('/') ? false : names.has(fileNameOf(text)) && !/^(index|mod|__init__)\./.test(fileNameOf(text))));
      }
      case 'package': {
        const isNewProject = steps.some(({ text, action }) => action === 'create' && isManifest(text));
        return isNewProject || documents.some((it) => installs(it, link.name));
      }
      case 'export':
      case 'member':
        return adds(link.name, homeOf(link));
    }
  }

  async function changes({ callee, fault }: Mismatch): Promise<boolean> {
    const { name } = callee.definition;
    const home = { paths: [callee.path], owners: [name] };
    if (fault.kind === 'keyword') return adds(fault.name, home);
    return writes(callee.path) && adds(name, home);
  }

  return { documents, writes, adds, defines, provides, changes };
}

export function plannedOf(context: Context): (spec: CheckedSpec) => Planned {
  return perSpec((spec) => plannedFor(spec, context));
}
