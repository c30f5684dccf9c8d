import { type KnownLanguage, languageOf, languageTagged } from '../../code/languages/index.js';
import { endsIn } from '../../core/paths.js';
import type { CheckedSpec } from '../../engine/change.js';
import type { Context } from '../../engine/context.js';
import { progressOf } from '../../engine/progress.js';
import type { Listing, NameClaim } from '../../spec/listing.js';
import { isMeant } from '../../spec/steps.js';

/** Once the work is done, the compiler has had its say, and the plan is a record. */
export function isOpen(spec: CheckedSpec, context: Context): boolean {
  return context.ask(progressOf)(spec).state === 'proposed';
}

/** The paths that these names mean, those still to be created too. Null if one cannot be placed. */
export function pathsOf(names: readonly string[], { references }: CheckedSpec, { merged }: Context): string[] | null {
  const paths = names.map((name) => {
    const spelt = references.flatMap(({ meant }) => (meant !== null && endsIn(meant, name) ? meant : []));
    const candidates = [...new Set(spelt.length > 0 ? spelt : merged.index.endingIn(name))];
    // A bare name that a longer one spells out is that file, and not a new one in the root.
    const [only, other] = candidates.length > 1 ? candidates.filter((it) => it !== name || merged.entries.has(it)) : candidates;
    const own = references.find(({ text }) => text === name)?.meant;
    if (own?.includes('/')) return own;
    if (only === undefined) return merged.index.hasRootFolder(name.replace(/\/[^/]*$/, '')) ? name : null;
    return other === undefined ? only : null;
  });
  return paths.includes(null) ? null : [...new Set(paths.flatMap((path) => path ?? []))];
}

/** The spec's listings of these roles that are still to be acted on. */
export function openListings(spec: CheckedSpec, context: Context, ...roles: Listing['role'][]): Listing[] {
  const listings = spec.document.listings.filter((it) => roles.includes(it.role) && isMeant(it));
  return listings.length > 0 && isOpen(spec, context) ? listings : [];
}

/** A block that is tagged `ts` needs the grammar of its `.tsx` file. */
export function languageOfListing({ language, files }: Listing): KnownLanguage | null {
  const tagged = languageTagged(language);
  const ofFiles = files.map(languageOf);
  if (!tagged) return language === '' && files.length === 1 ? (ofFiles[0] ?? null) : null;
  return ofFiles.find((it) => it?.grammar === 'tsx') ?? tagged;
}

export function openClaims(spec: CheckedSpec, context: Context, says: NameClaim['says']): NameClaim[] {
  const claims = spec.document.nameClaims.filter((it) => it.says === says && isMeant(it));
  return claims.length > 0 && isOpen(spec, context) ? claims : [];
}
