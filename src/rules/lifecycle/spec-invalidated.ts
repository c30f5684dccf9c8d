import { countsAsWork, isSourceCode } from '../../core/file-kinds.js';
import { flatMapAsync, groupBy } from '../../core/group.js';
import { fileNameOf } from '../../core/paths.js';
import type { FileChange } from '../../core/ports/repository.js';
import type { Context } from '../../facts/context.js';
import { type Reference, willChange, willDelete } from '../../repo/reference.js';
import { createResolver } from '../../repo/resolve.js';
import type { SpecDocument, SymbolStep } from '../../spec/spec.js';
import { isOpenWork, needsFile, taskOf, writesInto } from '../../spec/steps.js';
import { whatHappened } from '../evidence.js';
import type { Finding, Rule } from '../rule.js';
import { lostSymbols } from './lost-symbols.js';
import { mergedSpecTexts, waitingSpecs } from './waiting-specs.js';

/** What the branch takes away: files by their old paths, and symbols by name. */
interface Losses {
  files: ReadonlyMap<string | null, FileChange>;
  symbols: ReadonlyMap<string, { change: FileChange }[]>;
}

/** The lines that still plan to modify a file, unless the spec itself may want it gone. */
function openEdits(document: SpecDocument, references: Reference[]): Reference[] {
  const deleted = new Set(references.filter(willDelete).map((it) => it.path));
  // A loose list of the work's files holds those that it deletes or moves, too.
  const mayGo = (it: Reference): boolean =>
    deleted.has(it.path) || (deleted.size > 0 && !needsFile(it) && it.task === null);
  return references.filter((it) => willChange(it) && isOpenWork(it, document) && !mayGo(it));
}

/** The symbols that open tasks rely on. A task that removes one may be what the branch does. */
function neededSymbols(document: SpecDocument): SymbolStep[] {
  const own = new Set(document.symbols.filter((it) => it.action !== 'read').map((it) => it.name));
  return document.symbols.filter(
    (it) => it.mood === 'planned' && !own.has(it.name) && taskOf(it, document)?.ticked === false,
  );
}

function lostFile(spec: string, reference: Reference, change: FileChange): Finding {
  const { line, text } = reference;
  // A short name that the line does not need to exist may be a new file of the spec's own.
  const mayBeOther = writesInto(reference) && text !== change.oldPath;
  const newName = change.status === 'R' ? change.path : null;
  return {
    spec,
    line,
    subject: change.oldPath,
    path: change.oldPath,
    title: `\`${change.oldPath}\` is ${whatHappened(change)}, but a spec still plans to modify it`,
    message: `\`${spec}\` is not finished, and would send its reader to a file that is gone.`,
    remedy: newName
      ? `Write \`${newName}\` in the spec, or mark the spec as finished.`
      : 'Update the spec, or mark it as finished.',
    fingerprint: newName ?? '',
    suggestion: newName,
    isUnproven: mayBeOther || !countsAsWork(change.oldPath),
  };
}

function lostSymbol(spec: string, { line, text }: SymbolStep, change: FileChange): Finding {
  return {
    spec,
    line,
    subject: text,
    path: change.oldPath,
    title: `\`${text}\` is removed from \`${change.path}\`, but an open task still names it`,
    message: `\`${spec}\` is not finished, and would send its reader to code that is gone.`,
    remedy: 'Update the spec, or mark it as finished.',
    fingerprint: change.oldPath,
  };
}

function stranded(document: SpecDocument, references: Reference[], losses: Losses): Finding[] {
  const ofFiles = openEdits(document, references).flatMap((reference) => {
    const change = losses.files.get(reference.targetPath);
    return change ? lostFile(document.path, reference, change) : [];
  });
  const ofSymbols = neededSymbols(document).flatMap((symbol) => {
    // A namesake in a file that the line, or else the spec, does not name is another symbol.
    const named = references.filter(({ text }) => symbol.file === null || text === symbol.file);
    const lost = losses.symbols
      .get(symbol.name)
      ?.find(({ change }) => named.some(({ targetPath }) => targetPath === change.oldPath));
    return lost ? lostSymbol(document.path, symbol, lost.change) : [];
  });
  return [...ofFiles, ...ofSymbols];
}

/** Only a spec whose text holds the name of something lost is worth parsing. */
async function suspects(context: Context): Promise<{ documents: SpecDocument[]; losses: Losses }> {
  const { position, merged, base, reader, settings } = context;
  const removals = position.branchChanges.filter(({ oldPath }) => !merged.entries.has(oldPath));
  const edits = position.branchChanges.filter(
    (it) => it.before && it.after && isSourceCode(it.path),
  );
  const texts = removals.length + edits.length > 0 ? await mergedSpecTexts(context) : [];
  const isNamed = ({ oldPath }: FileChange): boolean =>
    texts.some(([, text]) => text.includes(fileNameOf(oldPath)));
  const losses = {
    files: new Map(removals.map((change) => [change.oldPath, change])),
    symbols: groupBy(await lostSymbols(context, edits.filter(isNamed)), ({ name }) => name),
  };
  const fileNames = new Set(removals.map(({ oldPath }) => fileNameOf(oldPath)));
  const names = [...fileNames, ...losses.symbols.keys()];
  const resolve = createResolver(base, settings);
  const documents = texts
    .filter(([, text]) => names.some((name) => text.includes(name)))
    .map(([path, text]) => reader.read(path, text))
    .filter((it) => settings.doc_type_rules[it.docType].enabled && it.status === 'open')
    .filter((document) => {
      const references = resolve(document, { siblings: [] });
      // A sibling may tell which file an ambiguous name means.
      const mayBeLost = (it: Reference): boolean =>
        !it.targetPath && fileNames.has(fileNameOf(it.text));
      return (
        stranded(document, references, losses).length > 0 ||
        openEdits(document, references).some(mayBeLost)
      );
    });
  return { documents, losses };
}

export const specInvalidated: Rule = {
  name: 'SPEC_INVALIDATED',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'certain',
  docs: {
    summary: 'The pull request takes away a file or a symbol that an unfinished spec needs.',
    description:
      'It applies to every pull request that renames or deletes a file which a merged spec plans to modify, or removes a function or type which an open task names from a file that the spec names. A feature that is [finished or carried out](lifecycle.md#progress) is left alone, and so is a file that base has changed since the spec came, and a spec without boxes 30 days after its last edit. The repository shows what is carried out, except in a document whose boxes someone ticks. For prose or a manifest it is a note.',
    wrong:
      'git mv src/cart.ts src/basket.ts   (a merged spec still says "- [ ] Update src/cart.ts")',
    right: 'The same pull request writes `src/basket.ts` in the spec.',
  },
  async check(context) {
    if (context.request.drafts) return [];
    const { documents, losses } = await suspects(context);
    return flatMapAsync(
      await waitingSpecs(context, documents),
      ({ document, references, isAhead }) =>
        flatMapAsync(stranded(document, references, losses), async (finding) =>
          (await isAhead(finding.path ?? '')) ? [finding] : [],
        ),
    );
  },
};
