import { languageOf } from '../languages/index.js';
import type { Declared } from '../lookup.js';
import { type Definition, ENCLOSING, type Import } from '../model.js';
import { memberIn } from './members.js';
import { type Answer, deeper, followFrom, type Scope, type SearchState } from './search.js';
import { declaredIn, onlyOne } from './target.js';

/** What the spec's code for one other file declares for others under this name. */
function plannedElsewhere({ language, planned }: Scope, name: string): Declared[] {
  const all = [...(planned?.others ?? [])].flatMap(([path, other]) =>
    declaredIn(
      { path, planned: other },
      other.definitions(name).filter((it) => !it.owner && !it.isPrivate),
    ),
  );
  return all.length === 1 ? all.filter(({ path }) => languageOf(path)?.language === language) : [];
}

/** The package or namespace that the spec's code says it is in. */
function packageOf({ planned }: Pick<Scope, 'planned'>): string | undefined {
  const own = planned?.wildcards.find(({ isOptional }) => isOptional)?.reference;
  return own?.kind === 'module' ? own.specifier : undefined;
}

/** Where fields need no `this`, a name that the spec's only class does not bind may be its base's. */
async function inheritedField(
  { language, path, planned }: Scope,
  name: string,
  search: SearchState,
): Promise<Declared | undefined> {
  const [only, another] = planned?.types ?? [];
  const mayBeField = language.seenInClass && /^[a-z_]/.test(name) && !planned?.hasLocal(name);
  if (!mayBeField || !only || another || path === null || planned?.importOf(name)) return undefined;
  const fields = await Promise.all(
    (only.shape?.bases ?? []).map(async (reference) => {
      const base = await followFrom({ path, planned }, reference, search);
      return 'found' in base
        ? onlyOne(await memberIn(base.found, name, deeper(search)))
        : undefined;
    }),
  );
  return fields.find((it) => it?.definition.kind === 'value');
}

export async function nameIn(scope: Scope, name: string, search: SearchState): Answer {
  const { path, planned } = scope;
  const file = path === null ? undefined : await search.files.source(path);
  const isMeant = (it: Definition): boolean =>
    !it.owner &&
    (name === ENCLOSING ? it.shape !== undefined && it.signature !== undefined : it.name === name);
  const place = { path: path ?? '' };
  const own = declaredIn(place, file?.definitions.filter(isMeant) ?? []);
  if (name === ENCLOSING) {
    return own.length === 1 ? { found: { declared: own } } : { unknown: 'its class is not shown' };
  }
  const proposed = declaredIn(
    { ...place, planned },
    planned?.definitions(name).filter(isMeant) ?? [],
  );
  // A code block often shows only the members that it adds to a type.
  const isExtended = own.length > 0 && proposed.every(({ definition }) => definition.shape);
  if (isExtended) return { found: { declared: [...own, ...proposed] } };
  if (proposed.length > 0) return { found: { declared: proposed } };

  const inClass = planned && scope.language.seenInClass?.(name, file?.definitions ?? []);
  if (inClass?.length) return { found: { declared: declaredIn(place, inClass) } };

  const inherited = await inheritedField(scope, name, search);
  if (inherited) return { found: { declared: [inherited] } };

  const followPlanned = ({ reference }: Import): Answer =>
    search.follow(reference, { ...scope, planned: undefined }, deeper(search));
  const followOwn = ({ reference }: Import): Answer => followFrom(place, reference, search);
  const plannedImport = planned?.importOf(name);
  if (plannedImport) {
    const { reference } = plannedImport;
    const answer = await followPlanned(plannedImport);
    const isNew = 'absent' in answer && answer.absent.kind !== 'package' && 'name' in reference;
    const declared = isNew ? plannedElsewhere(scope, reference.name) : [];
    return declared.length > 0 ? { found: { declared } } : answer;
  }
  const imports = file?.imports.filter((it) => it.reach !== 'importers') ?? [];
  const byName = imports.find((entry) => entry.as === name);
  if (byName) return followOwn(byName);
  const wildcards = await Promise.all([
    ...(planned?.wildcards ?? []).map(followPlanned),
    ...imports.filter((entry) => entry.as === '*').map(followOwn),
  ]);
  const answers = await Promise.all(
    wildcards.flatMap((from) =>
      'found' in from ? [memberIn(from.found, name, deeper(search))] : [],
    ),
  );
  const [found, ...others] = answers.filter((it) => 'found' in it);
  const isAmbiguous = others.some((it) => onlyOne(it)?.path !== (found && onlyOne(found)?.path));
  if (found && !isAmbiguous) return found;
  const beside = found || !packageOf(scope) ? [] : plannedElsewhere(scope, name);
  return beside.some((it) => packageOf(it) === packageOf(scope))
    ? { found: { declared: beside } }
    : { unknown: 'not one thing in reach has that name' };
}
