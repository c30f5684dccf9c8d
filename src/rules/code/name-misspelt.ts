import { distance } from 'fastest-levenshtein';
import type { CodeFiles } from '../../code/files.js';
import { respelling } from '../../core/correction.js';
import { isSourceCode } from '../../core/file-kinds.js';
import { flatMapAsync } from '../../core/group.js';
import { partsOfName, wordsOf } from '../../core/words.js';
import { isProposed } from '../../facts/code/open-code.js';
import { codeOf } from '../../facts/code/repository-code.js';
import { plannedOf } from '../../facts/effects/effects.js';
import { typesInSpans } from '../../spec/search.js';
import { eachSpec, type Rule } from '../rule.js';
import { isNowhere, namedFiles } from './names.js';
import { remedyWith } from './wording.js';

/** A shorter name is too often one letter from an unrelated one. */
const MIN_WORDS = 3;
const TYPE = /(?:class|struct|enum|interface|record|trait|type|protocol) ([A-Z]\w+)/g;
const IMPORT = /^import (?:static )?([a-z][\w.]+\.[A-Z]\w+)/gm;

async function matching(files: CodeFiles, pattern: RegExp): Promise<string[]> {
  const texts = [...((await files.all())?.values() ?? [])];
  const names = texts.flatMap((text) => Array.from(text.matchAll(pattern), ([, it = '']) => it));
  return [...new Set(names)];
}

const declaredTypes = (files: CodeFiles): Promise<string[]> => matching(files, TYPE);
const importedTypes = (files: CodeFiles): Promise<string[]> => matching(files, IMPORT);

/** A difference at either end or in a digit, as in `IUserStore` or `CartV2`, is mostly meant. */
function isSlipFor(name: string, real: string): boolean {
  return (
    Math.abs(name.length - real.length) <= 1 &&
    name.slice(0, 2) === real.slice(0, 2) &&
    name.slice(-2) === real.slice(-2) &&
    name.replace(/\D/g, '') === real.replace(/\D/g, '') &&
    distance(name, real) === 1
  );
}

export const nameMisspelt: Rule = {
  name: 'NAME_MISSPELT',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'certain',
  docs: {
    summary: 'The spec names a type that is nowhere, and one letter from a real one.',
    description:
      'A code span holds a type of three or more words, or a type with its Java or Kotlin package. No source file has it and no step adds it, while the repository has one that differs in a single inner letter. This works in any language.',
    wrong: 'Return an `OrderLinesItem`',
    right: 'Return an `OrderLineItem`',
  },
  check: eachSpec(async (spec, context) => {
    const spans = typesInSpans(spec.document).filter(
      ({ text }) => partsOfName(text).length >= MIN_WORDS,
    );
    if (spans.length === 0 || !isProposed(spec, context)) return [];
    const { files } = context.ask(codeOf);
    // A generated type is declared nowhere, but the files to change use it.
    const texts = await Promise.all(
      namedFiles(spec)
        .filter(isSourceCode)
        .map((it) => files.text(it)),
    );
    const used = new Set(texts.flatMap((text) => wordsOf(text ?? '')));
    const unknown = spans.filter(({ text }) => !used.has(text));
    return flatMapAsync(unknown, async (span) => {
      const name = span.text;
      if (await context.ask(plannedOf)(spec).declares(name)) return [];
      const real = [
        ...(await files.derived(name.includes('.') ? importedTypes : declaredTypes)),
        ...used,
      ];
      const [suggestion, rival] = new Set(real.filter((it) => isSlipFor(name, it)));
      if (suggestion === undefined || !(await isNowhere(name, spec, context))) return [];
      return [
        {
          at: span,
          subject: name,
          title: `\`${name}\` does not exist`,
          message: `No source file has \`${name}\`. It is one letter from \`${suggestion}\`.`,
          remedy: remedyWith(suggestion, 'add a step that creates it'),
          suggestion,
          correction: rival === undefined ? respelling(name, suggestion) : undefined,
        },
      ];
    });
  }),
};
