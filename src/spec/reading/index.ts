import { isProse } from '../../core/file-kinds.js';
import { lazy } from '../../core/once.js';
import type { Field } from '../front-matter.js';
import { doubted } from '../grammar/orders.js';
import { EFFECTS, type Stance } from '../grammar/stances.js';
import { type Mention, type Statement, statementOf } from '../grammar/statement.js';
import type { Block } from '../markdown/blocks.js';
import type { Item, SpecDocument, Step } from '../spec.js';
import { commandsOf } from './commands.js';
import { withUnmarkedEntries } from './entries.js';
import { readFence } from './fence.js';
import { readField } from './fields.js';
import { introductionsOf } from './introduced.js';
import { listingsOf } from './listings.js';
import { nameClaimsOf } from './name-claims.js';
import { withTaskFiles } from './plan-tasks.js';
import { readProse } from './prose.js';
import { itemOf, passageOf, type ReadBlock, snippetsOf } from './snippets.js';
import { createSurroundings } from './surroundings.js';
import { readRow } from './table.js';
import { isUnfencedTree, readListing } from './tree.js';

/** Under an order, a fence shows the new code unless it is introduced so. */
const QUOTES = /\b(reads|contains|currently( \w+)?|current code)\W*$/i;
const IN_FRONT_MATTER: Item = { line: 1, endLine: 1, mood: 'planned', cue: '', task: null };

type Read =
  | 'steps'
  | 'symbols'
  | 'passages'
  | 'snippets'
  | 'commands'
  | 'listings'
  | 'nameClaims'
  | 'newNames'
  | 'newScripts'
  | 'bringsInProject'
  | 'spansRepositories';

/** The one reading of a document, which every rule shares. */
export function readBlocks(
  fields: readonly Field[],
  blocks: readonly Block[],
): Pick<SpecDocument, Read> {
  const surroundingsOf = createSurroundings();
  const read = withUnmarkedEntries(
    blocks.map((block, index): ReadBlock => {
      const around = surroundingsOf(block);
      return {
        block,
        around,
        ...withQuotation(readBlock(block, around.stance), block, blocks[index + 1]),
      };
    }),
  );
  const front = fields.map(readField);
  const steps = [
    ...front.flatMap(({ mentions }) => mentions.flatMap((it) => stepsOf(it, IN_FRONT_MATTER))),
    ...read.flatMap((it) => it.mentions.flatMap((mention) => stepsOf(mention, itemOf(it), it))),
  ];
  const fileTags = blocks.filter((block) => 'tag' in block && block.tag === 'files');
  const items = {
    steps: withTaskFiles(steps, fileTags),
    symbols: read.flatMap((it) => it.symbols.map((symbol) => ({ ...itemOf(it), ...symbol }))),
    passages: read.flatMap(passageOf),
    snippets: read.flatMap((it) => snippetsOf(it)),
    commands: read.flatMap(commandsOf),
  };
  return {
    ...items,
    listings: listingsOf(read, items.steps),
    nameClaims: lazy(() =>
      nameClaimsOf(
        read.map((it) => [it.block, itemOf(it)]),
        items,
      ),
    ),
    ...introductionsOf(items, [
      ...front.flatMap(({ newNames }) => newNames.map((text) => ({ text, line: 1 }))),
      ...read.flatMap(({ newNames, block }) =>
        newNames.map((text) => ({ text, line: block.line })),
      ),
    ]),
  };
}

function readBlock(block: Block, inherited: Stance | null): Statement {
  if (block.kind === 'row') return readRow(block, inherited);
  if (block.kind === 'fence') return statementOf(readFence(block, inherited));
  const { kind, text, line } = block;
  if (isUnfencedTree(text)) return statementOf(readListing(text, line, inherited));
  return readProse(text, line, { inherited, isTask: kind === 'text' && block.task?.line === line });
}

/** A fence right under a lone `file:line` may quote that line. */
function withQuotation(statement: Statement, block: Block, next: Block | undefined): Statement {
  const [mention, another] = statement.mentions;
  const isLead = next?.kind === 'fence' && next.lead === block;
  if (!isLead || another || !mention?.citedLines || mention.citedCode.length > 0) return statement;
  const text = next.text
    .split('\n')
    .find((line) => /^\s*\w.{11,200}$/.test(line))
    ?.trim();
  const isQuoted = mention.stance === 'cite' || QUOTES.test(next.lead?.text.slice(-40) ?? '');
  if (text === undefined || !isQuoted) return statement;
  return {
    ...statement,
    mentions: [{ ...mention, citedCode: [{ text, name: null, asserted: false }] }],
  };
}

function stepsOf(mention: Mention, item: Item, read?: ReadBlock): Step[] {
  const { name, line, citedLines, citedCode, addsTo } = mention;
  const doubt = read?.around.aside ?? read?.around.check ?? null;
  // The work builds on the code that it must read first. A document there is only background.
  const isReadFirst = read && 'tag' in read.block && read.block.tag === 'read_first';
  const own = isReadFirst && name.paths.every(isProse) ? 'background' : mention.stance;
  const stance = doubt === null ? own : doubted(own);
  const effect = EFFECTS[stance];
  const mood =
    stance === 'aside' ? 'hypothetical' : effect.action === 'read' ? 'current' : 'planned';
  const inherited = read?.block.kind === 'row' ? 'its row and column' : read?.around.stanceCue;
  const cue =
    doubt ?? mention.cue ?? (stance === 'mention' ? null : inherited) ?? 'no word of its own';
  const { form, shape } = name;
  const step = {
    ...item,
    ...(item.mood !== 'done' && ({ mood, cue } as const)),
    line,
    endLine: line,
  };
  return name.paths.map((text) => ({
    ...step,
    ...effect,
    text,
    form,
    shape,
    citedLines,
    citedCode,
    addsTo,
    mayBeElsewhere: read?.around.mayBeElsewhere,
  }));
}
