import { MAX_SPEC_BYTES } from '../../core/limits.js';
import { once } from '../../core/once.js';
import { textOf } from '../../core/ports/repository.js';
import type { Sources } from '../../facts/sources.js';
import { readSiblings } from '../../facts/specs/siblings.js';
import type { Reference } from '../../repo/reference.js';
import { createResolver } from '../../repo/resolve.js';
import { looksLikePlan } from '../../spec/discovery.js';
import type { SpecDocument } from '../../spec/spec.js';
import { createsFile } from '../../spec/steps.js';
import { type AuditState, type PastWork, standingOf } from './standing.js';

/** The little that is kept of a spec until its turn comes. */
export interface SurveyedSpec {
  path: string;
  standing: AuditState | 'disabled';
  /** Of the files that it names and base lacks: all, and those that it is to create. */
  lacks: string[];
  creates: string[];
}

function absentFiles(references: Reference[]): string[] {
  return [...new Set(references.flatMap(({ absence }) => absence?.path ?? []))];
}

/** As in a pull request, a document that is only guessed to be a spec must read like a plan. */
export async function surveySpecs(
  sources: Sources,
  paths: string[],
  past: Omit<PastWork, 'referencesOf'>,
): Promise<SurveyedSpec[]> {
  const { merged, reader, settings } = sources;
  const contents = await merged.read(paths, MAX_SPEC_BYTES);
  const documents = paths
    .map((path) => reader.read(path, textOf(contents.get(path)) ?? ''))
    .filter((document) => !reader.isGuess(document.path) || looksLikePlan(document));
  const siblingsOf = await readSiblings(sources, documents);
  const resolve = createResolver(merged, settings);
  return documents.map((document) => {
    const { path, docType } = document;
    const bare = { path, lacks: [], creates: [] };
    if (!settings.doc_type_rules[docType].enabled) return { ...bare, standing: 'disabled' };
    // Its check says why it cannot be read.
    if (contents.get(path)?.kind !== 'text') return { ...bare, standing: 'open' };

    const siblings = siblingsOf.get(path) ?? [];
    const referencesOf = once(
      (part: SpecDocument) => resolve(part, { siblings }),
      ([part]) => part.path,
    );
    const references = referencesOf(document);
    return {
      path,
      standing: standingOf(sources, { document, siblings }, { ...past, referencesOf }),
      lacks: absentFiles(references),
      creates: absentFiles(references.filter(createsFile)),
    };
  });
}
