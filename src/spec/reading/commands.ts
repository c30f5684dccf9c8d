import { commandsIn } from '../commands/shell.js';
import { splitAtCode } from '../markdown/code-spans.js';
import type { Command, Item, Passage } from '../spec.js';
import { readProse } from './prose.js';
import { itemOf, type ReadBlock, snippetsOf } from './snippets.js';

const SHELL_LANGUAGE = /^((ba|z|fi)?sh|shell(-?session)?|console|terminal|powershell|pwsh|cmd|)$/;
/** A flag may move the command elsewhere, and in prose nothing says where the flags end. */
const ORDERED =
  /\b(?:[Rr]un|[Ee]xecute|(?:[Vv]erify|[Cc]heck) with):? ((?:cd [\w./-]{1,200} && )?(?:(?:npm|pnpm|yarn|bun) run|make) \w(?:[\w:-]{0,80}\w)?)(?=[.,;)]?$|[.,;)] | (?:to|and|before|after|then)\b)/gm;
const MAX_FOLDERS = 20;
/** A comment that admits that the command may not be there. */
const ADMITS_DOUBT = /#.*(\bif\b|\bor\b|\be\.g\.|\bexample\b)/i;

export function commandsOf(read: ReadBlock): Command[] {
  const { block } = read;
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
  return [...snippets, ...unquoted].flatMap(commandsInCode);
}

/** A plan's tags hold commands without backticks. "make lint passes" goes on in English. */
function inVerifyTag(text: string, item: Item): Passage[] {
  return text.split('\n').flatMap((code, offset) => {
    const command = code.replaceAll('&amp;', '&').replace(/\b(make [\w-]+) [a-z].*/, '$1');
    return code.includes('`') ? [] : { ...item, line: item.line + offset, text: command };
  });
}

/** "Run npm run lint" is read as if it had its backticks. */
function inProse(text: string, item: Item): Passage[] {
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
    return { ...item, line, text: command, ...(cue && { mood: 'hypothetical', cue }) };
  });
}

function commandsInCode({ text, line: firstLine, mood, cue, task }: Passage): Command[] {
  let folders: string[] = [];
  let isLoose = true;
  return text.split('\n').flatMap((code, offset) => {
    const line = firstLine + offset;
    const doubt =
      mood === 'planned' &&
      ADMITS_DOUBT.test(code) &&
      ({ mood: 'hypothetical', cue: 'its comment' } as const);
    const chain = commandsIn(code);
    const commands = chain.map((words) => {
      if (/^(cd|pushd|popd)$/.test(words[0] ?? '')) {
        folders = [...folders, words[1] ?? '~'].slice(-MAX_FOLDERS);
        isLoose = false;
      }
      return { line, endLine: line, mood, cue, task, words, folders, isLoose, ...doubt };
    });
    // After `cd web && npm test`, the next line is as often meant for the root as for `web`.
    if (chain.length > 1 && chain.some(([program]) => program === 'cd')) isLoose = true;
    return commands.filter(({ words }) => words.length > 1);
  });
}
