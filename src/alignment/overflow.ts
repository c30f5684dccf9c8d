import { type Concern, concernId, isBlocker } from '../core/concern.js';
import { sha256 } from '../core/digest.js';
import { counted } from '../core/wording.js';

const MAX_BLOCKERS = 200;

/** Makes one concern of the blockers that a comment has no room to list. */
export function foldOverflow(concerns: readonly Concern[]): Concern[] {
  const blockers = concerns.filter(isBlocker);
  const rest = blockers.slice(MAX_BLOCKERS);
  const [first, second] = rest;
  if (!first || !second) return [...concerns];
  // The id changes with any part, so that a command covers only the parts that were there.
  const hashes = rest.map((blocker) => blocker.hash);
  const hash = sha256(hashes.sort().join());
  const isDrift = rest.every(({ drift }) => drift !== null);
  const excerpt = rest.map(({ rule, subject }) => `${rule} ${subject}`).join('\n');
  const overflow: Concern = {
    ...first,
    id: concernId(hash),
    hash,
    aliases: [],
    parts: rest,
    subject: counted(rest.length, 'more blocker'),
    title: `And ${counted(rest.length, 'more blocker')}`,
    message: `Past ${MAX_BLOCKERS} blockers, the rest are decided together.`,
    remedy: 'Fix some of the others, or run `pre-gauntlet` on the branch to see them all.',
    suggestion: null,
    evidence_refs: [{ type: 'COMMAND_OUTPUT', source: 'pre-gauntlet', excerpt }],
    spec: rest.every(({ spec }) => spec === first.spec) ? first.spec : null,
    // As a failed command, it would count as repaired, since the merge has no failure of its name.
    project: null,
    drift: isDrift
      ? { fileExists: rest.every(({ drift }) => drift?.fileExists), specs: [], broken: null }
      : null,
  };
  const others = concerns.filter((concern) => !isBlocker(concern));
  return [...blockers.slice(0, MAX_BLOCKERS), overflow, ...others];
}
