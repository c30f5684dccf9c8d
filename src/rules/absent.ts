import { flatMapAsync } from '../core/group.js';
import type { Absent, Claim } from '../facts/claims/claim.js';
import type { Claims } from '../facts/claims/resolve.js';
import type { Context } from '../facts/context.js';
import type { Row, SpecLine } from '../facts/effects/table.js';
import type { CheckedSpec } from '../facts/specs/checked.js';
import { type Check, eachSpec, type Finding } from './rule.js';

/** All of a finding that the claim and its resolution do not give. */
export type Wording = Omit<Finding, 'spec'>;

function asDeleted(
  { paths: [path = ''] = [] }: Absent<unknown>,
  { line }: SpecLine,
): Partial<Finding> {
  return {
    title: `\`${path}\` is deleted before this step`,
    message: `This step needs \`${path}\`, which the task at line ${line} deletes.`,
    remedy: 'Delete the file later, or say what takes its place here.',
    suggestion: null,
    correction: undefined,
  };
}

function asTooEarly({ name, by }: Row): Partial<Finding> {
  return {
    title: `\`${name}\` is created after this step`,
    message: `This step needs \`${name}\`, which only the later task at line ${by.line} creates.`,
    remedy: 'Create the file first, or move this step behind that task.',
    suggestion: null,
    correction: undefined,
    cause: name,
  };
}

/** A `check` that words each absent claim. `word` gives null for one that is another rule's. */
export function eachAbsent<Made extends Claim, Lack>(
  claims: Claims<Made, Lack>,
  word: (
    claim: Made,
    absent: Absent<Lack> & { near: string | null },
    context: Context,
    spec: CheckedSpec,
  ) => Wording | null | Promise<Wording | null>,
): Check {
  return eachSpec(async (spec, context) =>
    flatMapAsync(await context.ask(claims)(spec), async ({ claim, resolution }) => {
      if (resolution.is !== 'absent') return [];
      const { near = null, doubt, removedBy, addedLaterBy } = resolution;
      const wording = await word(claim, { ...resolution, near }, context, spec);
      if (!wording) return [];
      const cause = wording.subject.replace(/\(.*/, '');
      const finding = { at: claim.at, suggestion: near, doubt, cause, ...wording };
      if (addedLaterBy) return [{ ...finding, ...asTooEarly(addedLaterBy) }];
      return [{ ...finding, ...(removedBy && asDeleted(resolution, removedBy)) }];
    }),
  );
}

/** For a rule that words several kinds of claim. */
export function allOf(...checks: Check[]): Check {
  return (context) => flatMapAsync(checks, async (check) => check(context));
}
