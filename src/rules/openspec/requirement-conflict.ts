import { sha256 } from '../../core/digest.js';
import { flatMapAsync } from '../../core/group.js';
import { textOf } from '../../core/ports/repository.js';
import type { Context } from '../../facts/context.js';
import { readEntries } from '../../repo/snapshot.js';
import { mainSpecOf } from '../../spec/openspec/paths.js';
import { readRequirements } from '../../spec/openspec/requirements.js';
import { nameRivals } from '../rivals.js';
import type { Finding, Rule } from '../rule.js';
import { atDelta, type Delta, deltasOf, isOnBranch } from './deltas.js';

/** The newest commit of base that the delta's last edit had seen. */
async function writtenAgainst(delta: Delta, context: Context): Promise<string> {
  const { repository, position } = context;
  if (position.workingTree?.uncommitted.includes(delta.path)) return position.mergeBase;
  const to = isOnBranch(delta, context) ? position.head.commit : position.base.commit;
  const [edit] = await repository.log({ to, paths: [delta.path], limit: 1 });
  const seen = edit && (await repository.mergeBase(position.base.commit, edit.hash));
  return seen ?? position.mergeBase;
}

function wording(text: string): string {
  return text.replace(/\s+/g, ' ');
}

async function rewrittenOnBase(delta: Delta, context: Context): Promise<Finding[]> {
  const { repository, position } = context;
  const { mainSpec } = delta;
  const amendments = delta.operations.filter(
    ({ section }) => section === 'MODIFIED' || section === 'REMOVED',
  );
  if (amendments.length === 0) return [];
  const since = await writtenAgainst(delta, context);
  const changes = await repository.diff(since, position.base.commit, 'without-renames');
  const change = changes.find(({ path }) => path === mainSpec);
  const versions = [change?.before, change?.after].map((entry) => ({ path: mainSpec, entry }));
  const [then, now] = (await readEntries(context, versions)).map((content) =>
    readRequirements(textOf(content) ?? ''),
  );
  return amendments.flatMap((operation) => {
    const { name, line } = operation;
    const [before, after] = [then?.get(name), now?.get(name)];
    const known = [before?.text, 'text' in operation ? operation.text : undefined];
    if (!before || !after || known.some((it) => it && wording(it) === wording(after.text))) {
      return [];
    }
    return {
      ...atDelta(delta, line, context),
      subject: name,
      title: `\`${name}\` was rewritten on ${position.base.name}`,
      message: `\`${mainSpec}\` has changed this requirement since the delta was written. Archiving the delta would discard that change.`,
      remedy: `Bring in ${position.base.name}, then write the delta's entry from the new text.`,
      fingerprint: `${delta.path} ${sha256(wording(after.text))}`,
      evidence: [
        { type: 'FILE_CONTENT', source: `${mainSpec}:${after.line}`, excerpt: after.text },
      ],
    };
  });
}

async function amendedElsewhere(delta: Delta, context: Context): Promise<Finding[]> {
  // Stacked pull requests share deltas, which do not compete with themselves.
  const others = ((await context.request.openPlans?.()) ?? []).filter(
    ({ spec }) => spec !== delta.path && mainSpecOf(spec) === delta.mainSpec,
  );
  return delta.operations.flatMap(({ name, line }) => {
    const rivals = others.filter((it) => it.requirements?.includes(name));
    if (rivals.length === 0) return [];
    const [numbers, places, links] = nameRivals(rivals);
    return {
      ...atDelta(delta, line, context),
      subject: name,
      title: `\`${name}\` is also amended in ${numbers}`,
      message: `Whichever is archived second undoes the first, or fails: ${places}`,
      remedy: 'Agree with its author which change comes first, and write the second from its text.',
      fingerprint: `${delta.path} ${numbers}`,
      links,
    };
  });
}

export const requirementConflict: Rule = {
  name: 'REQUIREMENT_CONFLICT',
  category: 'GIT',
  severity: 'WARN',
  standing: 'certain',
  docs: {
    summary: 'Someone else has changed a requirement that an OpenSpec delta amends.',
    description:
      'A delta replaces a whole requirement, so git sees no conflict when two changes amend the ' +
      'same one. This is raised when base has rewritten a `MODIFIED` or `REMOVED` requirement ' +
      "since the delta's last edit and, in the Action, when a delta of another open pull request " +
      'names the same requirement of the same main spec.',
    wrong: 'The delta shortens "Idle sessions end", to which base has since added an exception.',
    right: 'The delta shortens the requirement and keeps the exception.',
  },
  check: async (context) =>
    flatMapAsync(await context.ask(deltasOf), async (delta) => [
      ...(await rewrittenOnBase(delta, context)),
      ...(await amendedElsewhere(delta, context)),
    ]),
};
