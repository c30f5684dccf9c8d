import type { Field } from '../front-matter.js';
import { doubted } from '../grammar/orders.js';
import { EFFECTS, type Stance } from '../grammar/stances.js';
import type { Mention, Statement } from '../grammar/statement.js';
import type { Block } from '../markdown/blocks.js';
import type { SpecDocument, Step, Task } from '../spec.js';
import { withUnmarkedEntries } from './entries.js';
import { readFence } from './fence.js';
import { readField } from './fields.js';
import { withTaskFiles } from './plan-tasks.js';
import { readProse } from './prose.js';
import { createSurroundings, type Surroundings } from './surroundings.js';
import { readRow } from './table.js';
import { isUnfencedTree, readListing } from './tree.js';

/** Under an order, a fence shows the new code unless it is introduced so. */
const QUOTES = /\b(reads|contains|currently( \w+)?|current code)\W*$/i;

/** Every name of a file in the document, with what is said of it. */
export function stepsOf(
  fields: readonly Field[],
  blocks: readonly Block[],
): Pick<SpecDocument, 'steps' | 'newNames'> {
  const steps: Step[] = [];
  const newNames = new Set<string>();
  const add = (statement: Statement, task: Task | null, around?: Surroundings): void => {
    for (const name of statement.newNames) newNames.add(name);
    for (const mention of statement.mentions) steps.push(...toSteps(mention, task, around));
  };
  for (const field of fields) add(readField(field), null);
  const surroundingsOf = createSurroundings();
  const statements = blocks.map((block, index) => ({
    block,
    ...withQuotation(readBlock(block, surroundingsOf(block).stance), block, blocks[index + 1]),
  }));
  for (const { block, ...statement } of withUnmarkedEntries(statements)) {
    add(statement, block.kind === 'heading' ? null : block.task, surroundingsOf(block));
  }
  const fileTags = blocks.filter((block) => 'tag' in block && block.tag === 'files');
  return { steps: withTaskFiles(steps, fileTags), newNames };
}

function readBlock(block: Block, inherited: Stance | null): Statement {
  switch (block.kind) {
    case 'heading':
      return readProse(block.text, block.line, { inherited });
    case 'text':
      if (isUnfencedTree(block.text))
        return { mentions: readListing(block.text, block.line, inherited), newNames: [] };
      return readProse(block.text, block.line, {
        inherited,
        isTask: block.task?.line === block.line,
      });
    case 'row':
      return readRow(block, inherited);
    case 'fence':
      return { mentions: readFence(block, inherited), newNames: [] };
  }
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

function toSteps(mention: Mention, task: Task | null, around?: Surroundings): Step[] {
  const { name, line, citedLines, citedCode } = mention;
  const stance = around?.isAside ? doubted(mention.stance) : mention.stance;
  const effect = EFFECTS[stance];
  const ifOpen =
    stance === 'aside' ? 'hypothetical' : effect.action === 'read' ? 'current' : 'planned';
  const mood = task?.ticked || around?.isRecord ? 'done' : ifOpen;
  const { form, shape } = name;
  return name.paths.map((text) => ({
    text,
    line,
    endLine: line,
    mood,
    cue: '',
    task,
    ...effect,
    form,
    shape,
    citedLines,
    citedCode,
  }));
}
