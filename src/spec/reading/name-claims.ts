import { isIdentifier, symbolName } from '../grammar/citations.js';
import { clausesOf } from '../grammar/clauses.js';
import { sentencesOf } from '../grammar/sentences.js';
import type { NameClaim } from '../listing.js';
import type { Block } from '../markdown/blocks.js';
import type { Item, Snippet, SpecDocument, Step } from '../spec.js';
import { parseFileName } from '../words/file-name.js';
import { phraseOf, type Token } from '../words/token.js';
import { tokenize } from '../words/tokenize.js';

const REACH = 5;
const MEMBER = /^[A-Z]\w+(?:\.|::)(\w+)(?:\(.*\))?$/;
/** With or without its package. */
const TYPE = /^(([a-z]\w*\.){2,})?[A-Z][a-z]\w+$/;
const MAY_CLAIM = /existing|already|reuse|new/i;
const KIND =
  '(?:function|helper|method|class|type|interface|struct|enum|trait|hook|component|fixture|utility|constant)';
const QUALITIES = '(?: (?:private|public|exported|shared|static|async|pure|test|helper))*';

const IS_KIND = new RegExp(`${KIND} ¤|¤ ${KIND}\\b`);
const EXISTS = new RegExp(
  `\\b(?:(?:pre-)?existing|^reuse(?: the)?)${QUALITIES}(?: ${KIND})? ¤|¤(?: ${KIND})? (?:already exists|is already (?:defined|implemented|exported)|\\( existing \\))`,
);
/** "The new `total()`" may as well be the new version of it. */
const IS_NEW = new RegExp(
  `\\b(?:add|create|introduce|define)(?: an?| the)? new${QUALITIES} (?:${KIND}(?: called| named)? ¤|¤ ${KIND}\\b(?! (?:call|test|param|arg|prop|field|instance|variant|value|case|member|overload|entry)))`,
);

/** "React's existing `useId()`", "the existing `fetch()` builtin". */
function isOfLibrary(tokens: readonly Token[], at: number): boolean {
  const owner = at > 2 && tokens[at - 1]?.text === 'existing' ? tokens[at - 2] : undefined;
  return (
    (owner?.kind === 'word' && owner.capitalized) ||
    /^(built-?in|global)$/.test(tokens[at + 1]?.text ?? '')
  );
}

function claimsIn(tokens: readonly Token[], item: Item): NameClaim[] {
  const files = tokens.flatMap((it) =>
    it.kind === 'name' && it.name.shape === 'file' ? it.name.paths : [],
  );
  return [...clausesOf(tokens)].flatMap(([at, clause]) => {
    const token = tokens[at];
    const name = token?.kind === 'code' ? symbolName(token.text) : null;
    if (!token || name === null || at <= (clause.hedge?.until ?? -1)) return [];
    // Other code spans are blanked, so that a pattern can only match this one.
    const beside = (from: number, to: number): string =>
      phraseOf(tokens.slice(Math.max(0, from), to)).replaceAll('¤', '_');
    const phrase = `${beside(at - REACH, at)} ¤ ${beside(at + 1, at + REACH)}`;
    const isCode = token.text.endsWith(')') || isIdentifier(name) || IS_KIND.test(phrase);
    const says = IS_NEW.test(phrase) ? 'new' : EXISTS.test(phrase) ? 'exists' : null;
    const { line, text } = token;
    return isCode && says && !isOfLibrary(tokens, at)
      ? { ...item, line, endLine: line, text, name, says, files }
      : [];
  });
}

function claimsOfProse(block: Block, item: Item): NameClaim[] {
  if (block.kind === 'fence') return [];
  return (block.kind === 'row' ? block.cells : [block.text])
    .filter((text) => MAY_CLAIM.test(text))
    .flatMap((text) => sentencesOf(tokenize(text, block.line)))
    .flatMap(({ tokens, withdrawn }) => (withdrawn ? [] : claimsIn(tokens, item)));
}

function claimsOfSpan(span: Snippet): NameClaim[] {
  const { form, text, lead } = span;
  if (form !== 'span') return [];
  if (TYPE.test(text)) return [{ ...span, name: text, says: 'type', files: [] }];
  const name = MEMBER.exec(text)?.[1];
  // An entry that opens with its signature describes a member to be written.
  const isEntry = text.endsWith(')') && /^\W{0,3}`[A-Z]\w+(\.|::)\w+\(/.test(lead);
  const isMember = name !== undefined && !isEntry && parseFileName(text, 'text')?.shape !== 'file';
  return isMember ? [{ ...span, name, says: 'member', files: [] }] : [];
}

function claimsOfStep(step: Step): NameClaim[] {
  if (step.expects !== 'present' && step.action !== 'read') return [];
  return step.citedCode.flatMap(({ text, name, asserted }) =>
    asserted && name !== null ? { ...step, text, name, says: 'in file', files: [step.text] } : [],
  );
}

/** All that a document says of functions and types outside its blocks of code. */
export function nameClaimsOf(
  blocks: [Block, Item][],
  { steps, snippets }: Pick<SpecDocument, 'steps' | 'snippets'>,
): NameClaim[] {
  return [
    ...blocks.flatMap(([block, item]) => claimsOfProse(block, item)),
    ...snippets.flatMap(claimsOfSpan),
    ...steps.flatMap(claimsOfStep),
  ];
}
