import type { CodeIndex } from '../../code/code-index.js';
import { languageOfListing } from '../../code/languages/index.js';
import type { Declared } from '../../code/lookup.js';
import type { CodeReference, Definition } from '../../code/model.js';
import { flatMapAsync } from '../../core/group.js';
import { endsIn } from '../../core/paths.js';
import { codeNamesOf } from '../../spec/code-names.js';
import type { SpecDocument } from '../../spec/spec.js';

const MAX_NAMES = 80;
/** A name with more declarations says little about which one is meant. */
const MAX_NAMESAKES = 2;
const MAX_HEADER_LINES = 12;
const MAX_MEMBERS = 60;

type Document = Pick<SpecDocument, 'snippets' | 'listings' | 'steps'>;

function namesIn(reference: CodeReference): string[] {
  return [
    ...('of' in reference ? namesIn(reference.of) : []),
    ...('name' in reference ? [reference.name] : []),
  ];
}

async function namesOf(document: Document, code: CodeIndex): Promise<string[]> {
  const used = await flatMapAsync(document.listings, async (listing) => {
    const language = languageOfListing(listing);
    if (!language) return [];
    const { imports, uses } = await code.read(listing.text, language);
    return [...imports, ...uses].flatMap(({ reference }) => namesIn(reference));
  });
  const inSpans = codeNamesOf({ passages: [], snippets: document.snippets })
    .filter(({ incidental }) => !incidental)
    .flatMap(({ qualifier, name }) => [qualifier ?? '', name]);
  return [...new Set([...inSpans, ...used])].filter(({ length }) => length > 2).slice(0, MAX_NAMES);
}

/** Up to the line that opens its body. */
function headerOf({ line, lastLine, kind, shape }: Definition, lines: string[]): string[] {
  const own = lines.slice(line - 1, Math.min(lastLine, line - 1 + MAX_HEADER_LINES));
  const opening = own.findIndex(
    (text) => /(\)[^(]*[{:]|=>)\s*$/.test(text) || (shape && /[{:]\s*$/.test(text)),
  );
  return opening < 0 || (kind !== 'function' && !shape) ? own : own.slice(0, opening + 1);
}

/** A function without its body, and a type with the headers of its members. */
function excerptOf({ path, definition }: Declared, text: string): string {
  const lines = text.split(/\r?\n/);
  const header = headerOf(definition, lines);
  const members = (definition.shape?.members ?? [])
    .filter(
      ({ line }, index, all) =>
        line >= definition.line + header.length && line !== all[index - 1]?.line,
    )
    .slice(0, MAX_MEMBERS);
  return [`From ${path}:`, ...header, ...members.flatMap((it) => headerOf(it, lines))].join('\n');
}

/** How the repository declares what a document names. Empty if it names nothing that is declared. */
export async function declarationsFor(document: Document, code: CodeIndex): Promise<string> {
  const isNamed = ({ path }: Declared): boolean =>
    document.steps.some(({ text }) => endsIn(path, text));
  const excerpts = await flatMapAsync(await namesOf(document, code), async (name) => {
    const all = (await code.declarations(name)) ?? [];
    // A member is shown with its type.
    const shown = all.filter(
      ({ definition }) => !definition.owner || definition.kind === 'function',
    );
    const meant = shown.length > MAX_NAMESAKES ? shown.filter(isNamed) : shown;
    return Promise.all(
      meant
        .slice(0, MAX_NAMESAKES)
        .map(async (it) => excerptOf(it, (await code.files.text(it.path)) ?? '')),
    );
  });
  return excerpts.join('\n\n');
}
