import type { Stance } from '../grammar/stances.js';
import { type Mention, mentionInCommand, plainMention } from '../grammar/statement.js';
import type { Fence } from '../markdown/blocks.js';
import { pathsInCommand } from '../words/commands.js';
import { isDrawnTree, readListing } from './tree.js';

const PLAIN = /^(|te?xt|plain(text)?|tree|none|log|output)$/;
const SHELL = /^(bash|sh|shell|zsh|console|shell-session|powershell|pwsh|ps1|cmd|bat|diff)$/;
const COMMENT = /^\s*(\/\/|#|--|\/\*|<!--|%)\s*(\w+: *)?\S+( +[-—(].*| *(\*\/|-->))?$/;

/** A fence is a layout, commands, or a sample in which only a comment that names its file counts. */
export function readFence(fence: Fence, inherited: Stance | null): Mention[] {
  const reading = { stance: 'touch', cue: "the code block's title" } as const;
  const titled = pathsInCommand(fence.title).map((it) => plainMention(it, fence.line - 1, reading));
  return [...titled, ...readContent(fence, inherited)];
}

function readContent({ language, text, line }: Fence, inherited: Stance | null): Mention[] {
  const isShell = SHELL.test(language);
  if (PLAIN.test(language) || (isShell && isDrawnTree(text))) {
    return readListing(text, line, inherited);
  }
  return text.split('\n').flatMap((code, index, all) => {
    if (!isShell && !COMMENT.test(code)) return [];
    if (code.startsWith('+++ ') && all[index - 1]?.startsWith('--- /dev/null')) {
      const reading = { stance: 'create', cue: 'the diff of a new file' } as const;
      return pathsInCommand(code).map((name) => plainMention(name, line + index, reading));
    }
    return pathsInCommand(code).map((name) =>
      isShell
        ? mentionInCommand(name, line + index, code)
        : plainMention(name, line + index, { stance: 'sketch', cue: 'a comment in code' }),
    );
  });
}
