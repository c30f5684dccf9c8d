import type { Block } from './markdown/blocks.js';
import type { NumberedTask, Passage, SpecDocument, Task } from './spec.js';

const TITLE = /^[^\p{L}\d]{0,9}(Task \d+(?:[.-]\d+)*[a-z]?|T\d{3,4}[a-z]?)(?![\w-]|\.\w)/iu;
const BOX = /^\W{0,3}(T\d{3,4}(?:[.-]\w+|[a-z]\d*)?|\d+(?:\.\d+)+[a-z]?|\d+(?=\. ))(?![\w-]|\.\w)/i;
const ENDS_GSD_TASK = ['name', 'verification', 'success_criteria', 'threat_model', 'output'];

/** A task that starts at a block, and the test for the first block that is no longer its own. */
interface Opening {
  id: string;
  endsAt: (block: Block) => boolean;
}

function openingAt(block: Block, boxes: ReadonlyMap<number, Task>): Opening | undefined {
  if (block.kind === 'heading') {
    const id = TITLE.exec(block.text)?.[1];
    const endsAt = (it: Block): boolean => it.kind === 'heading' && it.level <= block.level;
    return id === undefined ? undefined : { id, endsAt };
  }
  if (block.kind !== 'text' || block.quoted) return undefined;
  // A GSD task starts with its name.
  if (block.tag === 'name') {
    const id = TITLE.exec(block.text)?.[1];
    const endsAt = (it: Block): boolean => 'tag' in it && ENDS_GSD_TASK.includes(it.tag ?? '');
    return id === undefined ? undefined : { id, endsAt };
  }
  const id = BOX.exec(boxes.get(block.line)?.text ?? '')?.[1];
  // Its code often follows it without being indented under it.
  const endsAt = (it: Block): boolean =>
    it.kind === 'heading' || (it.kind === 'text' && BOX.test(boxes.get(it.line)?.text ?? ''));
  return id === undefined ? undefined : { id, endsAt };
}

/** The outermost tasks that have a number, in order. */
export function numberedTasksOf(
  blocks: readonly Block[],
  tasks: readonly Task[],
  passages: readonly Passage[],
  lastLine: number,
): Pick<SpecDocument, 'numberedTasks' | 'numberedTaskAt'> {
  const boxes = new Map(tasks.map((task) => [task.line, task]));
  const numberedTasks: NumberedTask[] = [];
  let open: Opening | undefined;
  for (const block of blocks) {
    if (open && !open.endsAt(block)) continue;
    const last = numberedTasks.at(-1);
    if (open && last) last.endLine = block.line - 1;
    open = openingAt(block, boxes);
    if (!open) continue;
    const level = block.kind === 'heading' ? block.level : null;
    numberedTasks.push({ id: open.id, level, line: block.line, endLine: lastLine, passages: [] });
  }
  const byLine = new Array<NumberedTask | undefined>(lastLine + 1);
  for (const task of numberedTasks) byLine.fill(task, task.line, task.endLine + 1);
  for (const passage of passages) byLine[passage.line]?.passages.push(passage);
  return { numberedTasks, numberedTaskAt: (line) => byLine[line] };
}
