import type { CodeFiles } from '../../code/files.js';
import { scanTypes } from '../../code/scan.js';
import { isSourceCode } from '../../core/file-kinds.js';
import { flatMapAsync } from '../../core/group.js';
import { innerSlipFor } from '../../core/spelling.js';
import { partsOfName, wordsOf } from '../../core/words.js';
import { openClaims } from '../code/open-code.js';
import { codeOf } from '../code/repository-code.js';
import type { Context } from '../context.js';
import { perSpec } from '../per-spec.js';
import type { CheckedSpec } from '../specs/checked.js';
import { type Claim, type ClaimKind, unknown } from './claim.js';
import { claimsOf } from './resolve.js';
import { lookUpWord, namedFiles } from './symbol.js';

/** A shorter name is too often one letter from an unrelated one. */
const MIN_WORDS = 3;
const IMPORTED = /(?<=^import (?:static )?)[a-z][\w.]+\.[A-Z]\w+/gm;

async function namesInAll(files: CodeFiles, scan: (text: string) => string[]): Promise<string[]> {
  return [...new Set([...((await files.all())?.values() ?? [])].flatMap(scan))];
}

export function declaredTypes(files: CodeFiles): Promise<string[]> {
  return namesInAll(files, scanTypes);
}

function importedTypes(files: CodeFiles): Promise<string[]> {
  return namesInAll(files, (text) => text.match(IMPORTED) ?? []);
}

/** A generated type is declared nowhere, but the files to change use it. */
function wordsOfNamedFiles({ ask }: Context): (spec: CheckedSpec) => Promise<Set<string>> {
  return perSpec(async (spec) => {
    const read = async (path: string): Promise<string[]> =>
      wordsOf((await ask(codeOf).files.text(path)) ?? '');
    return new Set(await flatMapAsync(namedFiles(spec).filter(isSourceCode), read));
  });
}

/** A type that is only written, and not called existing, may be a library's or one to come. */
const TYPE: ClaimKind<Claim, null> = {
  noun: 'type',
  async lookUp({ name }, setting) {
    const { spec, context } = setting;
    const used = await context.ask(wordsOfNamedFiles)(spec);
    if (used.has(name)) return { is: 'found' };
    const real = await context
      .ask(codeOf)
      .files.derived(name.includes('.') ? importedTypes : declaredTypes);
    const near = innerSlipFor(name, [...real, ...used]);
    if (near === null) return unknown('no real type is one letter from it');
    const looked = await lookUpWord(name, setting);
    return looked.is === 'absent' ? { ...looked, near } : looked;
  },
  plannedBy: ({ name }, _, { effects }) => effects.declares(name),
};

export const writtenTypes = claimsOf(TYPE, (spec, context) =>
  openClaims(spec, context, 'type')
    .filter(({ name }) => partsOfName(name).length >= MIN_WORDS)
    .map((at) => ({ at, name: at.name })),
);
