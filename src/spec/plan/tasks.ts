import { type ListedPath, type PlanTask, TASK_FIELDS, type TaskField } from './plan.js';
import { pathsOn } from './path-list.js';

const OPENING = /(?<=^[ \t]{0,40}|<tasks>|<\/task>)<task(\s[^<>]*)?>/gm;
const ONLY_READ =
  /^\W*(?:read\W*$|(?:for )?reference\b)|\b(?:read[- ]only|unchanged|no (?:change|edit)|not (?:modif|edit|chang))/i;

const STANDS_FOR: Record<TaskField, string[]> = {
  files: [],
  action: [],
  verify: ['automated'],
  done: ['acceptance_criteria'],
};

function breaksIn(text: string): number {
  return text.split('\n').length - 1;
}

/** Plans only look like XML: a body holds raw `&&`, generics and JSX, so tags are found by name. */
function field(body: string, tag: string): { text: string; offset: number } | undefined {
  const opening = new RegExp(`(?<!\`)<${tag}(?:\\s[^<>]*)?/?>`).exec(body);
  if (!opening) return undefined;
  const offset = opening.index + opening[0].length;
  if (opening[0].endsWith('/>')) return { text: '', offset };
  const rest = body.slice(offset);
  const closing = rest.indexOf(`</${tag}>`);
  const end = closing < 0 ? rest.search(/\n[ \t]*<|$/) : closing;
  return { text: rest.slice(0, end), offset };
}

function filesOf(body: string, line: number): ListedPath[] {
  const files = field(body, 'files');
  if (!files) return [];
  const first = line + breaksIn(body.slice(0, files.offset));
  return files.text
    .split('\n')
    .flatMap((text, index) => pathsOn(text.replace(/<\/?file>/g, ','), first + index))
    .filter(({ remark }) => !ONLY_READ.test(remark))
    .map(({ path, line: at }) => ({ path, line: at }));
}

function attribute(attributes: string, name: string): string | undefined {
  const match = new RegExp(`\\s${name} ?= ?(?:"([^"]*)"|'([^']*)'|([\\w:-]+))`).exec(attributes);
  return match?.[1] ?? match?.[2] ?? match?.[3];
}

function taskOf(body: string, attributes: string, line: number, position: number): PlanTask {
  const type = attribute(attributes, 'type') ?? 'auto';
  const name = field(body, 'name')?.text ?? attribute(attributes, 'name') ?? '';
  return {
    line,
    type,
    name: name.replace(/\s+/g, ' ').trim() || `Task ${position}`,
    // At a checkpoint a person looks at the files.
    files: type.startsWith('checkpoint') ? [] : filesOf(body, line),
    // A task that only runs something leaves its files empty on purpose.
    lacks: TASK_FIELDS.filter((tag) =>
      [tag, ...STANDS_FOR[tag]].every((name) => {
        const text = field(body, name)?.text;
        return text === undefined || (tag !== 'files' && text.trim() === '');
      }),
    ),
  };
}

export function readTasks(text: string): (PlanTask & { endLine: number })[] {
  const openings = [...text.matchAll(OPENING)];
  let next = 1 + breaksIn(text.slice(0, openings[0]?.index));
  return openings.map((opening, index) => {
    const untilNext = text.slice(opening.index, openings[index + 1]?.index);
    const [body = ''] = untilNext.split(/(?<!`)<\/tasks?>/, 1);
    const line = next;
    next += breaksIn(untilNext);
    return { ...taskOf(body, opening[1] ?? '', line, index + 1), endLine: line + breaksIn(body) };
  });
}
