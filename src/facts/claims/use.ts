import { type Mismatch, mismatchOf } from '../../code/calls.js';
import type { CodeIndex } from '../../code/code-index.js';
import type { Scope } from '../../code/follow/search.js';
import { languageOf } from '../../code/languages/index.js';
import type { MissingLink } from '../../code/lookup.js';
import {
  ENCLOSING,
  type Import,
  named,
  rootOf,
  textOfReference,
  type Use,
} from '../../code/model.js';
import { looksDeclared } from '../../code/scan.js';
import { isTest } from '../../core/file-kinds.js';
import { flatMapAsync } from '../../core/group.js';
import { wholeWord, wordsOf } from '../../core/words.js';
import { openClaims } from '../code/open-code.js';
import { placeIn, proposalsOf } from '../code/proposals.js';
import { baseCodeOf, codeOf } from '../code/repository-code.js';
import { addsMember, addsToNamespace, makesNamespace } from '../effects/classes.js';
import { installsPackage, makesModule } from '../effects/modules.js';
import { changesSignature, replacesType, widensUnion } from '../effects/signatures.js';
import { type Claim, type ClaimKind, type Found, type LookedUp, unknown } from './claim.js';
import { claimsOf } from './resolve.js';
import { namedFiles } from './symbol.js';

const SILENCES_COMPILER = /@ts-(expect-error|ignore)|# type: ignore/;

/** An import, or a use of a member or a function. */
export interface UseClaim extends Claim {
  what: Import | Use;
  /** One for each file that its code may be for. */
  scopes: Scope[];
  /** Those of its block of code. */
  imports: readonly Import[];
  /** Its line of code, trimmed. */
  code?: string;
}

export type UseLack = MissingLink | ({ kind: 'parameters' } & Mismatch);

function filesOf(lack: UseLack): readonly string[] {
  switch (lack.kind) {
    case 'parameters':
      return [lack.callee.path];
    case 'package':
      return [lack.manifest];
    // Its file or its folder. The other candidates are what a build makes, which git may well ignore.
    case 'module':
      return [...lack.expected.slice(0, 2), lack.expected[0]?.replace(/(\.\w+)?$/, '/') ?? ''];
    case 'namespace':
      return [lack.folder];
    case 'export':
      return lack.module.files;
    case 'member':
      return lack.owners.map(({ path }) => path);
  }
}

/** An import needs the file of its module to stay. */
async function foundImport(what: Import, scope: Scope, code: CodeIndex): Promise<Found<UseLack>> {
  const answer = await code.follow({ ...what, reference: rootOf(what.reference) }, scope);
  const module = 'found' in answer && 'module' in answer.found ? answer.found.module : undefined;
  const [path, another] = module?.files ?? [];
  if (!module || path === undefined || another !== undefined) return { is: 'found' };
  return {
    is: 'found',
    path,
    ifDeleted: { kind: 'module', name: module.specifier, expected: [path] },
  };
}

async function lookUpIn(
  what: Import | Use,
  scope: Scope,
  code: CodeIndex,
): Promise<LookedUp<UseLack>> {
  const answer = await code.follow(what, scope);
  if ('unknown' in answer) return unknown(answer.unknown);
  if ('absent' in answer)
    return { is: 'absent', lack: answer.absent, paths: filesOf(answer.absent) };
  if (!('role' in what)) return foundImport(what, scope, code);
  const mismatch = mismatchOf(what, answer.found);
  return mismatch
    ? { is: 'absent', lack: { kind: 'parameters', ...mismatch }, paths: [mismatch.callee.path] }
    : { is: 'found' };
}

/** Code that may be for several files is at fault only if it holds in none of them. */
async function lookUpInAny(
  { what, scopes, imports }: UseClaim,
  code: CodeIndex,
): Promise<LookedUp<UseLack>> {
  const answers = await Promise.all(scopes.map((scope) => lookUpIn(what, scope, code)));
  const [found, unsure, absent] = (['found', 'unknown', 'absent'] as const).map((is) =>
    answers.find((it) => it.is === is),
  );
  const root = rootOf(what.reference);
  // A name that only one of the files has in reach shows that the code is for that file.
  const nameIdentifiesFile =
    root.kind === 'name' && root.name !== ENCLOSING && !imports.some((it) => it.as === root.name);
  const answer = found ?? (nameIdentifiesFile ? absent : undefined) ?? unsure ?? absent;
  if (answer?.is !== 'absent') return answer ?? unknown('its file is not known');
  if (!['module', 'package', 'namespace'].includes(answer.lack.kind)) return answer;
  if (root.kind !== 'module') return unknown('the fault is that of its import');
  if (answer.lack.kind === 'package' && 'reach' in what && what.isForTypes)
    return unknown('only a type checker reads it');
  // After `use std::fmt;`, `use fmt::Display;` names no crate.
  const isBound = imports.some(
    ({ as, reference }) =>
      reference.kind === 'member' && as === root.specifier && rootOf(reference) !== root,
  );
  return isBound ? unknown('the code imports that name') : answer;
}

const USE: ClaimKind<UseClaim, UseLack> = {
  noun: 'code',
  async lookUp(claim, { context }) {
    const { ask } = context;
    const answer = await lookUpInAny(claim, ask(codeOf));
    if (answer.is !== 'absent' || ask(baseCodeOf) === ask(codeOf)) return answer;
    const onBase = await lookUpInAny(claim, ask(baseCodeOf));
    return onBase.is === 'absent' ? answer : onBase;
  },
  // A test is often written before the module that it imports.
  needsAtOnce: ({ scopes }, lack) =>
    lack.kind === 'module' && scopes.every(({ path }) => path !== null && !isTest(path))
      ? lack.expected
      : [],
  // What the file does already is no fault of the plan's, and most likely works in a way that is not followed.
  async assess({ what, code = '', scopes }, _, { context }) {
    // The line of a key does not show whose it is.
    if ('role' in what && ['key', 'prop'].includes(what.role)) return {};
    const { files } = context.ask(codeOf);
    const paths = wordsOf(code).length > 1 ? scopes.flatMap(({ path }) => path ?? []) : [];
    const texts = await Promise.all(paths.map((path) => files.text(path)));
    const isThere = texts.some((text) => text?.split('\n').some((it) => it.trim() === code));
    return isThere ? unknown('its file has this line today') : {};
  },
  async plannedBy(_, lack, { effects, context }) {
    const paths = filesOf(lack);
    const { files } = context.ask(codeOf);
    switch (lack.kind) {
      case 'module':
        return makesModule(lack, effects);
      case 'package':
        return installsPackage(lack, effects);
      case 'namespace':
        return makesNamespace(lack, effects);
      case 'export':
        if (lack.module.isNamespace) return addsToNamespace(lack, effects);
        return effects.adds(lack.name, {
          paths: paths.concat(lack.passedOn, lack.module.folder ?? []),
        });
      case 'member': {
        const rewritten = [
          ...lack.owners.map((it) => replacesType(it, effects, files)),
          ...(lack.via ?? []).map((it) => changesSignature(it, effects, files)),
        ];
        const widened = [...lack.owners, ...(lack.via ?? [])].map((it) => widensUnion(it, effects));
        const lines = await Promise.all([addsMember(lack, effects), ...rewritten]);
        return [...lines, ...widened].find(Boolean);
      }
      case 'parameters':
        if (lack.fault.kind === 'keyword') return effects.adds(lack.fault.name, { paths });
        if (!effects.writes(lack.callee.path)) return undefined;
        return (
          (await effects.adds(lack.callee.definition.name, { paths })) ??
          changesSignature(lack.callee, effects, files)
        );
    }
  },
};

export const usesInCode = claimsOf(USE, async (spec, { ask }) =>
  (await ask(proposalsOf)(spec)).flatMap(({ listing, scopes, source: { imports, uses } }) => {
    const lines = listing.text.split('\n');
    return [
      ...imports.filter((it) => !it.isOptional),
      ...uses.filter((it) => it.role !== 'fixture'),
    ]
      .filter(
        ({ line }) => !SILENCES_COMPILER.test(lines.slice(Math.max(0, line - 2), line).join()),
      )
      .map((what) => {
        const [name, code] = [textOfReference(what.reference), lines[what.line - 1]?.trim()];
        return { at: placeIn(listing, what.line), name, what, scopes, imports, code };
      });
  }),
);

/** `Cart.lines` in a sentence, where one file that the spec names declares `Cart` and lacks the word. */
export const membersInProse = claimsOf(USE, async (spec, context) => {
  const members = openClaims(spec, context, 'member');
  const files = await flatMapAsync(members.length > 0 ? namedFiles(spec) : [], async (path) => {
    const language = languageOf(path)?.language;
    return language?.usage
      ? [{ path, language, text: (await context.ask(codeOf).files.text(path)) ?? '' }]
      : [];
  });
  return members.flatMap((at) => {
    const [owner = ''] = wordsOf(at.text);
    const [file, another] = files.filter(({ text }) => looksDeclared(text, owner));
    if (!file || another || wholeWord(at.name).test(file.text)) return [];
    const what: Use = {
      line: 1,
      role: 'call',
      reference: { kind: 'member', of: named(owner), name: at.name },
    };
    return { at, name: at.text, what, scopes: [file], imports: [] };
  });
});
