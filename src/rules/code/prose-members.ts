import { languageOf } from '../../code/languages/index.js';
import { looksDeclared } from '../../code/looks-declared.js';
import { named, type Use } from '../../code/model.js';
import { flatMapAsync } from '../../core/group.js';
import { wholeWord } from '../../core/words.js';
import { isProposed } from '../../facts/code/open-code.js';
import { codeOf } from '../../facts/code/repository-code.js';
import type { Context } from '../../facts/context.js';
import type { CheckedSpec } from '../../facts/specs/checked.js';
import { membersInSpans } from '../../spec/search.js';
import { isMeant } from '../../spec/steps.js';
import { type Fault, isExcused } from './faults.js';
import { namedFiles } from './names.js';

/** `Cart.lines` in a sentence, where one file that the spec names declares `Cart` and lacks the word. */
export async function proseFaults(spec: CheckedSpec, context: Context): Promise<Fault[]> {
  const spans = membersInSpans(spec.document).filter(({ at }) => isMeant(at));
  if (spans.length === 0 || !isProposed(spec, context)) return [];
  const code = context.ask(codeOf);
  const files = await flatMapAsync(namedFiles(spec), async (path) => {
    const language = languageOf(path)?.language;
    return language?.usage ? [{ path, language, text: (await code.files.text(path)) ?? '' }] : [];
  });
  return flatMapAsync(spans, async ({ at, owner, name }) => {
    const [file, another] = files.filter(
      ({ text }) => text.includes(owner) && looksDeclared(text, owner),
    );
    if (!file || another || wholeWord(name).test(file.text)) return [];
    const what: Use = {
      line: 1,
      role: 'call',
      reference: { kind: 'member', of: named(owner), name },
    };
    const answer = await code.follow(what, {
      language: file.language,
      path: file.path,
    });
    if (!('absent' in answer)) return [];
    const fault = { at, what, missing: answer.absent };
    return (await isExcused(fault, spec, context)) ? [] : [fault];
  });
}
