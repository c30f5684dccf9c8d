import { wholeWord } from '../../core/words.js';
import type { Command, SpecDocument } from '../spec.js';
import { eachLineOf } from '../steps.js';
import { commandsIn } from './shell.js';

const SCRIPT = /^[+\s]*"[\w:-]+": ?"(.+ .+)",?\s*$/;
const INSTALLS = /^(install|add|i|init|create)$/;
const ABOUT_INSTALLING =
  /\b(install\w*|(dev)?dependenc(y|ies)|set(ting)? ?up|global(ly)?)\b|インストール|安装|설치/i;

/** The commands of the `package.json` scripts that the spec writes. */
export function scriptCommandsOf({ snippets }: SpecDocument): Command[] {
  const withJsonKeys = snippets.filter(({ text }) => text.includes('":'));
  return withJsonKeys.flatMap(eachLineOf).flatMap(({ text, ...item }) => {
    const chain = commandsIn(SCRIPT.exec(text)?.[1] ?? '');
    return chain.map(({ words }) => ({ ...item, words, folders: [], isLoose: true, must: null }));
  });
}

/** The line that installs the tool, gives it a version or calls it a dependency. */
export function lineInstallingTool(
  { commands, passages, snippets }: SpecDocument,
  name: string,
): number | undefined {
  const word = wholeWord(name);
  const versioned = new RegExp(`${word.source}(": ?"[~^\\dlc]\\S*"|[@>=~]=?[~^\\d]| = ")`);
  return (
    commands.find(
      ({ words }) => words.some((it) => INSTALLS.test(it)) && word.test(words.join(' ')),
    ) ??
    passages.find((it) => ABOUT_INSTALLING.test(it.text) && word.test(it.text.toLowerCase())) ??
    [...passages, ...snippets].find(({ text }) => versioned.test(text))
  )?.line;
}
