import { SHELL_LANGUAGE } from '../../vocabulary/commands.js';
import { commandsIn } from '../commands/shell.js';
import { splitAtCode } from '../markdown/code-spans.js';
import type { Command, Item, Passage, Snippet } from '../spec.js';
import { readProse } from './prose.js';
import { itemOf, type ReadBlock, snippetsOf } from './snippets.js';

/** A flag may move the command elsewhere, and in prose nothing says where the flags end. */
const ORDERED =
  /\b(?:[Rr]un|[Ee]xecute|(?:[Vv]erify|[Cc]heck) with):? ((?:cd [\w./-]{1,200} && )?(?:(?:npm|pnpm|yarn|bun) run|make) \w(?:[\w:-]{0,80}\w)?)(?=[.,;)]?$|[.,;)] | (?:to|and|before|after|then)\b)/gm;
const MAX_FOLDERS = 20;
/** A comment that admits that the command may not be there. */
const ADMITS_DOUBT = /#.*(\bif\b|\bor\b|\be\.g\.|\bexample\b)/i;

/** A row of a table in a sample, whose bars are no pipes. */
const TABLE_ROW = /^\s*(\||[A-Z][a-z][\w ]*\|)/;
/** A line, with those that a backslash joins to it. */
const LINE = /(?<=^|\n)(?:[^\n]*\\\n){0,100}[^\n]*/g;
const ENTITIES: Partial<Record<string, string>> = {
  '&amp;': '&',
  '&lt;': '<',
  '&gt;': '>',
  '&quot;': '"',
  '<![CDATA[': '',
  ']]>': '',
};
/** What a sentence says of the command before it. */
const SUCCEEDS = /^ (succeeds|passes|exits (with )?(code )?0|returns (a|at least one) match)\b/;
const FINDS_NOTHING =
  /^ (returns|finds|prints|shows) (nothing|(no|0|zero) (match(es)?|hits|results|lines|output))(?=[.,;]|$| \()/m;

/** Commands, and what the text around them makes of the result that their shell demands. */
interface Code extends Passage {
  demand: (command: Pick<Command, 'words' | 'must'>, isLast: boolean) => Command['must'];
}

/** Outside a plan's check, a search is as often meant to print nothing, unless it is told to be quiet. */
function codeOf(snippet: Snippet): Code {
  const { form, lead, text } = snippet;
  return {
    ...snippet,
    demand({ words, must }, isLast) {
      if (must !== 'pass') return must;
      if (form !== 'span') return words.some((it) => /^-\w*q/.test(it)) ? must : null;
      const after = lead.slice(lead.indexOf(`${text}\``) + text.length + 1);
      if (isLast && FINDS_NOTHING.test(after.slice(0, 40))) return 'fail';
      return SUCCEEDS.test(after) ? must : null;
    },
  };
}

export function commandsOf(read: ReadBlock): Command[] {
  const { block } = read;
  // To say why the work is wanted, a spec often names the command that is missing.
  if (read.around.isMotive) return [];
  const isInVerify = block.kind === 'text' && /^(verify|automated)$/.test(block.tag ?? '');
  // A check is meant to be run, and within its tag an indent is no quote.
  const around = { ...read.around, check: null, aside: isInVerify ? null : read.around.aside };
  const item = itemOf({ ...read, around });
  // A command has at least two words, and most spans have one.
  const snippets = snippetsOf(read, item).filter(
    ({ language, text }) => SHELL_LANGUAGE.test(language) && /\s/.test(text),
  );
  const unquoted =
    block.kind !== 'text'
      ? []
      : isInVerify
        ? inVerifyTag(block.text, item)
        : inProse(block.text, item);
  return [...snippets.map(codeOf), ...unquoted].flatMap(commandsInCode);
}

/** A plan's tags hold commands without backticks. "make lint passes" goes on in English. */
function inVerifyTag(text: string, item: Item): Code[] {
  return linesOf(text, item.line).flatMap(({ code, line }): Code | [] => {
    const command = code
      .replace(/&\w+;|<!\[CDATA\[|\]\]>/g, (it) => ENTITIES[it] ?? it)
      .replace(/\b(make [\w-]+) [a-z].*/, '$1');
    return code.includes('`') ? [] : { ...item, line, text: command, demand: ({ must }) => must };
  });
}

/** "Run npm run lint" is read as if it had its backticks. */
function inProse(text: string, item: Item): Code[] {
  // `ORDERED` needs one of these words.
  if (!/run |make /.test(text)) return [];
  return text.split('\n').flatMap((prose, offset) => {
    const line = item.line + offset;
    const [command] = Array.from(
      splitAtCode(prose)[0]?.text.matchAll(ORDERED) ?? [],
      (it) => it[1],
    );
    if (command === undefined) return [];
    const { doubted } = readProse(prose.replace(command, `\`${command}\``), line);
    const cue = doubted.find((it) => it.text === command)?.cue;
    const doubt = cue && ({ mood: 'hypothetical', cue } as const);
    return { ...item, line, text: command, demand: () => null, ...doubt };
  });
}

function linesOf(
  text: string,
  firstLine: number,
): { code: string; line: number; endLine: number }[] {
  let next = firstLine;
  return Array.from(text.matchAll(LINE), ([code]) => {
    const line = next;
    next += code.split('\n').length;
    return { code, line, endLine: next - 1 };
  });
}

function commandsInCode({ text, line: firstLine, mood, cue, task, demand }: Code): Command[] {
  let folders: string[] = [];
  let isLoose = true;
  return linesOf(text, firstLine).flatMap(({ code, line, endLine }) => {
    const doubt =
      mood === 'planned' &&
      ADMITS_DOUBT.test(code) &&
      ({ mood: 'hypothetical', cue: 'its comment' } as const);
    const chain = TABLE_ROW.test(code) ? [] : commandsIn(code);
    const commands = chain.map((command, at) => {
      const { words, output, offset } = command;
      if (/^(cd|pushd|popd)$/.test(words[0] ?? '')) {
        folders = [...folders, words[1] ?? '~'].slice(-MAX_FOLDERS);
        isLoose = false;
      }
      const must = demand(command, at === chain.length - 1);
      const item = { line: line + offset, endLine, mood, cue, task, ...doubt };
      return { ...item, words, folders, isLoose, must, output };
    });
    // After `cd web && npm test`, the next line is as often meant for the root as for `web`.
    if (chain.length > 1 && chain.some(({ words }) => words[0] === 'cd')) isLoose = true;
    return commands.filter(({ words, output }) => words.length > 1 || output !== undefined);
  });
}
