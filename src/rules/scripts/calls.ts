import { posix } from 'node:path';
import { type Invocation, invocationsOf } from '../../spec/commands/invocation.js';
import { commandsIn } from '../../spec/commands/shell.js';
import type { Code, SpecDocument } from '../../spec/spec.js';

export interface Call extends Omit<Invocation, 'directory'> {
  line: number;
  /** As written. */
  command: string;
  /** The folders that it may run in. */
  folders: string[];
  /** The spec does not say where it runs, or may have forgotten an earlier `cd`. */
  anywhere: boolean;
}

/** The file that should define a call's name and does not. */
export interface Lack {
  path: string;
  defined: string[];
}

/** Whether a folder has a `package.json` or a makefile. */
type IsProject = (folder: string) => boolean;

const TOOL = /\b(npm|pnpm|yarn|bun|g?make) /;
const SHELL_LANGUAGE = /^((ba|z|fi)?sh|shell(-?session)?|console|terminal|powershell|pwsh|cmd|)$/i;
/** The line admits that the command may not be there. */
const DOUBT =
  /\b(no longer|(is|has|have) no|(does not|doesn't) (yet )?exist|if (it )?(exists|available|present|configured)|or (the )?(equivalent|similar)|instead of|such as)\b|\be\.g\./i;
/** A flag may move the command elsewhere, and in prose nothing says where the flags end. */
const ORDERED =
  /^[^`]*?\b(?:[Rr]un|[Ee]xecute|(?:[Vv]erify|[Cc]heck) with):? ((?:cd [\w./-]{1,200} && )?(?:(?:npm|pnpm|yarn|bun) run|make) \w(?:[\w:-]{0,80}\w)?)(?=[.,;)]?$|[.,;)] | (?:to|and|before|after|then)\b)/;
const MAX_FOLDER_LENGTH = 500;
/** A folder of the author's machine. */
export const OUTSIDE = '/';

/** A plan's tags hold commands without backticks. */
function verifyTags(text: string): Code[] {
  let inside = false;
  return text.split('\n').flatMap((line, index) => {
    const opens = /<(verify|automated)>/.test(line);
    const holdsCommand = (inside || opens) && !line.includes('`');
    inside = (inside || opens) && !/<\/(verify|automated|task)>|```/.test(line);
    if (!holdsCommand) return [];
    const parts = line.replaceAll('&amp;', '&').split(/<\/?(?:verify|automated)>/);
    // "make lint passes" goes on in English.
    return {
      line: index + 1,
      ticked: false,
      text: parts.join(';').replace(/\b(make [\w-]+) [a-z].*/, '$1'),
    };
  });
}

/** "Run npm run lint", without backticks. */
function inProse({ text, codeBlocks, tasks }: SpecDocument): Code[] {
  const ticks = new Map(tasks.map(({ line, ticked }) => [line, ticked]));
  const fenced = new Set(
    codeBlocks.flatMap((block) => block.text.split('\n').map((_, at) => block.line + at)),
  );
  let ticked = false;
  return text.split('\n').flatMap((line, index) => {
    ticked = ticks.get(index + 1) ?? (ticked && !/^\S/.test(line));
    const command = fenced.has(index + 1) ? undefined : ORDERED.exec(line)?.[1];
    return command === undefined ? [] : { line: index + 1, ticked, text: command };
  });
}

/** Authors write each `cd` either from where the last one ended or from the root. */
function moved(from: string, to: string, isProject: IsProject): string {
  if (/^[/~$]/.test(to) || from.length + to.length > MAX_FOLDER_LENGTH) return OUTSIDE;
  const [onward, afresh] = [posix.join(from, to, '.'), posix.join(to, '.')];
  return !isProject(onward) && isProject(afresh) ? afresh : onward;
}

function callsIn(code: Code, isProject: IsProject): Call[] {
  let folder: string | undefined;
  let isSettled = false;
  return code.text.split('\n').flatMap((text, offset) => {
    const commands = commandsIn(text);
    const calls = commands.flatMap((words) => {
      if (words[0] === 'cd' || words[0] === 'pushd' || words[0] === 'popd') {
        folder = moved(folder ?? '.', words[1] ?? OUTSIDE, isProject);
        isSettled = true;
      }
      const command = words.join(' ');
      return invocationsOf(words).map(({ directory, ...invocation }) => {
        const place = directory === undefined ? folder : moved(folder ?? '.', directory, isProject);
        return {
          ...invocation,
          line: code.line + offset,
          command,
          folders: place === undefined ? [] : [place],
          anywhere: directory === undefined && !isSettled,
        };
      });
    });
    // After `cd web && npm test`, the next line is as often meant for the root as for `web`.
    if (commands.length > 1 && commands.some(([tool]) => tool === 'cd')) isSettled = false;
    return calls;
  });
}

/** The scripts and targets that the spec's unticked lines run. */
export function callsOf(document: SpecDocument, isProject: IsProject): Call[] {
  if (!TOOL.test(document.text)) return [];
  const blocks = document.codeBlocks.filter(({ language }) => SHELL_LANGUAGE.test(language));
  const doubted = document.text.split('\n').map((line) => DOUBT.test(line));
  return [...document.codeSpans, ...blocks, ...verifyTags(document.text), ...inProse(document)]
    .filter(({ ticked, text }) => !ticked && TOOL.test(text))
    .flatMap((code) => callsIn(code, isProject))
    .filter(({ line }) => !doubted[line - 1])
    .sort((one, other) => one.line - other.line);
}
