import { isSameLanguage } from '../../core/languages.js';
import { extensionOf } from '../../core/paths.js';
import type { Block } from '../markdown/blocks.js';
import type { Step } from '../spec.js';

/** Code that could be for more files than this is taken to be for none. */
const MAX_FILES = 8;
/** Bounds the work for each block of a very long section. */
const MAX_BLOCKS_BACK = 400;

const ANY_LANGUAGE = /^(|diff|patch)$/;

const TEST_FILE = /(^|[/._-])(tests?|specs?|__tests__|e2e|conftest)[/._-]|Tests?\.\w+$/;
const TEST_CODE =
  /^\s*((describe|it|test)(\.\w+)?\(|expect\(|(async )?def test_|func Test|@Test\b|\[(Fact|Theory|Test)\b)/m;
/** "From `a.ts`:" and "**`a.ts`**" say where the code stands. "Follow `a.ts`:" does not. */
const PLACES = /^\W*((in|from|file|source|current|existing|before)\b[^`/]{0,24})?`?\S*[./]/i;

export interface NamingBlock {
  block: Block;
  steps: Step[];
}

export function fitsLanguage(path: string, language: string): boolean {
  return ANY_LANGUAGE.test(language) || isSameLanguage(extensionOf(path), language);
}

function isWritten({ action }: Step): boolean {
  return action === 'create' || action === 'change';
}

/** A GSD task starts with its name. Every other section starts with a heading. */
function levelOf(block: Block): number | null {
  if (block.kind === 'heading') return block.level;
  return block.tag === 'name' ? 0 : null;
}

/** The steps of the nearest section around a block that writes to a file, without its other parts. */
function sectionSteps(before: readonly NamingBlock[], fits: (step: Step) => boolean): Step[] {
  let steps: Step[] = [];
  let level = Infinity;
  for (const { block, steps: own } of before) {
    steps.push(...own.filter(fits).filter(isWritten));
    const opens = levelOf(block);
    if (opens === null) continue;
    if (opens < level && (opens <= 1 || steps.length > 0)) break;
    level = Math.min(level, opens);
    steps = [];
  }
  return steps;
}

/** Those that its introduction names, if it leaves no doubt. */
function introduced(lead: NamingBlock | undefined, fits: (step: Step) => boolean): Step[] {
  const named = lead?.steps.filter(fits) ?? [];
  if (!lead || named.some(isWritten)) return named.filter(isWritten);
  const lines = 'text' in lead.block ? lead.block.text.split('\n') : [];
  const placing = lines.findLastIndex((line) => PLACES.test(line));
  return named.filter(({ line }) => line === lead.block.line + placing).slice(0, 1);
}

/** As `man/shop.1` or C#'s ``Cart`1.cs``, which are not read as files. A diff under it is for no other file. */
function endsInOtherPath({ block, steps }: NamingBlock): boolean {
  return (
    !steps.some(({ shape, form }) => shape === 'file' && form !== 'command') &&
    'text' in block &&
    /`[^`\s]+\/[^`/]+(`\d[^`/]*)?`\W*$/.test(block.text.slice(-200))
  );
}

/** The files that the code in or under the block at `index` may be for. */
export function filesFor(
  code: { text: string; language: string },
  blocks: readonly NamingBlock[],
  index: number,
): { files: string[]; isNamed: boolean } {
  const before = blocks.slice(Math.max(0, index - MAX_BLOCKS_BACK), index + 1).reverse();
  const fits = (step: Step): boolean =>
    step.shape === 'file' && step.form !== 'command' && fitsLanguage(step.text, code.language);
  const [lead] = before;
  if (
    lead &&
    lead.block.kind !== 'fence' &&
    ANY_LANGUAGE.test(code.language) &&
    endsInOtherPath(lead)
  )
    return { files: [], isNamed: false };
  const named = lead?.block.kind === 'fence' ? [] : introduced(lead, fits);
  const around = sectionSteps(before, fits);
  const isTest = TEST_CODE.test(code.text);
  const alike = around.filter(({ text }) => TEST_FILE.test(text) === isTest);
  const likely = alike.length > 0 || isTest ? alike : around;
  const steps = named.length > 0 ? named : [...likely, ...(lead?.steps.filter(fits) ?? [])];
  const files = [...new Set(steps.map(({ text }) => text))];
  return { files: files.length > MAX_FILES ? [] : files, isNamed: named.length > 0 };
}
