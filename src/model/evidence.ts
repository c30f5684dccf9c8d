import { escapePattern } from '../core/pattern.js';
import { textOf } from '../core/ports/repository.js';
import { MASK } from '../core/secret-shapes.js';
import type { Citation, ModelClaim } from './claim.js';
import { findQuote, type QuotedLines } from './quotes.js';
import type { ModelFiles } from './tools/files.js';

const MAX_ABSENT_LENGTH = 200;

/** Where a model's evidence is looked up. */
export interface EvidenceSource {
  files: ModelFiles;
  /** The redacted texts that the model was given by path, where the snapshot may have others. */
  given: ReadonlyMap<string, string>;
  /** The spec's own documents, which do not count against an absence. */
  own: ReadonlySet<string>;
}

/** What the repository shows of a claim. */
export interface Support {
  inCode?: QuotedLines;
  /** Set for an absence: how many text files lack it, and how many could not be read. */
  searched?: { files: number; unread: number };
}

/** Why a claim is dropped. */
export interface Unfounded {
  why: string;
}

/** In a redacted text. A model that read the file with its own tools has quoted the secret itself. */
export function findSeen(
  text: string,
  quote: string,
  { redact }: ModelFiles,
): QuotedLines | undefined {
  return findQuote(text, quote) ?? findQuote(text, redact(quote));
}

/** Looks in the file as the model saw it, redacted. */
export async function findCited(
  { files, given }: EvidenceSource,
  { path, code_quote }: Citation,
): Promise<QuotedLines | undefined> {
  const text = textOf(await files.content(path));
  const inFile =
    text === undefined ? undefined : findSeen(files.redacted(path, text), code_quote, files);
  return inFile ?? findSeen(given.get(path) ?? '', code_quote, files);
}

/** The text with any spacing where it has some. */
function patternOf(text: string): RegExp {
  return new RegExp(escapePattern(text).replace(/\s+/g, '\\s*'));
}

async function searchFor(
  { files, own }: EvidenceSource,
  text: string,
): Promise<Support | Unfounded> {
  if (text.length > MAX_ABSENT_LENGTH || files.redact(text).includes(MASK)) {
    return { why: 'its `absent` is too long, or looks like a secret' };
  }
  const pattern = patternOf(text);
  const heldBy = (path: string): Unfounded => ({ why: `its \`absent\` is there, in \`${path}\`` });
  const name = text.replace(/^\.\//, '');
  const named = files.snapshot.entries.keys().find((it) => !own.has(it) && it.includes(name));
  if (named !== undefined) return heldBy(named);
  const searched = { files: 0, unread: 0 };
  for await (const { texts, unread } of files.scan((path) => !own.has(path))) {
    const [holder] = texts.find(([, content]) => pattern.test(content)) ?? [];
    if (holder !== undefined) return heldBy(holder);
    searched.files += texts.length;
    searched.unread += unread;
  }
  return { searched };
}

/** Checks all the evidence that a claim gives of the repository. It may give none. */
export async function supportOf(
  source: EvidenceSource,
  claim: ModelClaim,
): Promise<Support | Unfounded> {
  const { code_quote, absent } = claim;
  const inCode = code_quote === '' ? undefined : await findCited(source, claim);
  if (code_quote !== '' && !inCode) return { why: 'its `code_quote` is not in the file at `path`' };
  return { inCode, ...(absent !== '' && (await searchFor(source, absent))) };
}
