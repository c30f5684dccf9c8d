import { isSameLogin } from '../core/ports/github.js';
import type { Conversation } from './conversation.js';
import type { Run, Suggestion } from './run.js';
import { decorate } from './writers.js';

const MARKER = /^<!-- pre-gauntlet-suggestion (\w+) -->/;

/**
 * Withdraws the suggestions that no longer apply, and offers the new ones. Gives the keys for the
 * ledger, by which one that somebody deleted is not offered again.
 */
export async function ensureSuggestions(
  run: Run,
  { pullRequest, ledger }: Conversation,
  suggestions: Suggestion[] | null,
): Promise<string[]> {
  const { github, botLogin } = run;
  const want = suggestions ?? [];
  const wanted = new Set(want.map(({ key }) => key));
  const offered = new Set(ledger?.suggested);
  if (!suggestions && offered.size === 0) return [];

  await decorate(run, async () => {
    const shown = new Set<string>();
    for (const { id, author, body } of await github.lineComments(pullRequest.number)) {
      const key = isSameLogin(author, botLogin) && MARKER.exec(body)?.[1];
      if (!key) continue;
      if (wanted.has(key) && !shown.has(key)) shown.add(key);
      else await github.deleteLineComment(id);
    }
    for (const key of offered) if (!wanted.has(key)) offered.delete(key);
    for (const { key, text, path, line } of want.filter(({ key }) => !offered.has(key))) {
      const body = `<!-- pre-gauntlet-suggestion ${key} -->\n${text}`;
      if (shown.has(key) || (await github.createLineComment(pullRequest, { path, line, body })))
        offered.add(key);
      else run.warn(`GitHub refused the suggestion for ${path}:${line}. The next run tries again.`);
    }
  });
  return [...offered].sort();
}
