import { posix } from 'node:path';
import { isMeant } from '../../spec/steps.js';
import type { Context } from '../context.js';
import { creationAfter } from '../effects/creations.js';
import { deletionBefore } from '../effects/deletions.js';
import { effectsOf } from '../effects/effects.js';
import { outsideOf } from '../outside.js';
import { perSpec } from '../per-spec.js';
import type { CheckedSpec } from '../specs/checked.js';
import { isClosed } from '../work/progress.js';
import {
  type Absent,
  type Claim,
  type ClaimKind,
  type Resolution,
  type Resolved,
  type Setting,
  unknown,
} from './claim.js';

/** Where neither its file nor its folder is here, nothing shows that this repository is meant. */
function withElsewhere<Lack>(absent: Absent<Lack>, { spec, context }: Setting): Resolution<Lack> {
  const { entries, index } = context.merged;
  const { document, siblings } = spec;
  if (absent.paths?.some((it) => entries.has(it) || index.hasFolder(posix.dirname(it))))
    return absent;
  if ([document, ...siblings].some(({ bringsInProject }) => bringsInProject))
    return unknown('the feature copies or scaffolds a project, which may bring it');
  if (!document.spansRepositories) return absent;
  const why = 'the spec speaks of another repository too';
  return absent.near ? { ...absent, doubt: why } : unknown(why);
}

async function answer<Made extends Claim, Lack>(
  kind: ClaimKind<Made, Lack>,
  claim: Made,
  setting: Setting,
): Promise<Resolution<Lack>> {
  const { spec, context } = setting;
  const looked = await kind.lookUp(claim, setting);
  if (looked.is === 'unknown') return looked;
  if (looked.is === 'found') {
    const { path, ifDeleted: lack } = looked;
    const removedBy = path && lack && deletionBefore(claim.at, path, spec, context);
    return removedBy
      ? { is: 'absent', lack, paths: [path], removedBy, doubt: 'it is there today' }
      : looked;
  }
  const by = await kind.plannedBy(claim, looked.lack, setting);
  if (by) {
    const needed = kind.needsAtOnce?.(claim, looked.lack) ?? [];
    const writers = needed.flatMap((path) => setting.effects.writers(path));
    const addedLaterBy = creationAfter(claim.at, writers, spec);
    return addedLaterBy
      ? { ...looked, addedLaterBy, doubt: 'a later task creates it' }
      : { is: 'planned', by, writers };
  }
  const why = (await Promise.all((looked.paths ?? []).map(context.ask(outsideOf)))).find(Boolean);
  if (why !== undefined) return unknown(why);
  const assessed = await kind.assess?.(claim, looked.lack, setting);
  return assessed?.is === 'unknown' ? assessed : withElsewhere({ ...looked, ...assessed }, setting);
}

/**
 * The one answer to "is it there?". It asks in one order: does base or the branch have it, and does
 * no earlier task delete it; does a plan add it, and in time; is it generated, ignored or elsewhere.
 */
export async function resolve<Made extends Claim, Lack>(
  kind: ClaimKind<Made, Lack>,
  claim: Made,
  spec: CheckedSpec,
  context: Context,
): Promise<Resolved<Made, Lack>> {
  const resolution = await answer(kind, claim, { spec, context, effects: context.ask(effectsOf) });
  const resolved = { spec: spec.document.path, noun: kind.noun, claim, resolution };
  context.resolved.push(resolved);
  return resolved;
}

export type Claims<Made, Lack> = (
  context: Context,
) => (spec: CheckedSpec) => Promise<Resolved<Made, Lack>[]>;

/** A shared query: those of a spec's claims that someone is still to act on, resolved. */
export function claimsOf<Made extends Claim, Lack>(
  kind: ClaimKind<Made, Lack>,
  read: (spec: CheckedSpec, context: Context) => Made[] | Promise<Made[]>,
): Claims<Made, Lack> {
  return (context) =>
    perSpec(async (spec) => {
      const claims = isClosed(spec, context) ? [] : await read(spec, context);
      const meant = claims.filter(({ at }) => isMeant(at));
      return Promise.all(meant.map((claim) => resolve(kind, claim, spec, context)));
    });
}
