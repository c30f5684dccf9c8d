import { groupBy } from '../../../core/group.js';
import { wordsOf } from '../../../core/words.js';
import {
  type CodeReference,
  instanceOf,
  memberOf,
  named,
  type SourceWithUses,
} from '../../model.js';
import { lineFinder, withoutCommentsAndStrings } from './text.js';

/** A type, `var` or `final`, and then a name. The type may have arguments or be a function's. */
const DECLARATION =
  /(?<![\w$.])([\w$.]+)(<[\w\s<>?,.]{0,200}>)?\??[ \t]+([a-z_][\w$]*)(?=\s*(?:[=;,)}\]:]|(?:in|when)\b))(?:\s*=\s*(?:const )?([A-Z]\w*)\((?=(?:[^()]|\((?:[^()]|\([^()]*\))*\))*\);))?|[>)]\??[ \t]+([a-z_][\w$]*)(?=\s*[=;,)}\]])(?<!=>\s+\w+)/g;
/** After these, a name is used and not declared. */
const BEFORE_A_VALUE = /^(return|await|yield|throw|in|else|case|when|assert)$/;
/** A closure's parameters, a pattern, and a variable whose type is tested or cast. */
const UNTYPED = [
  /\(([\w$\s,]*)\)\s*(?:async\*?\s*)?(?:=>|\{)/g,
  /\b(?:var|final)\s*[\w$]*[([{](.*)/g,
  /(?<![\w$])([\w$]+)\s+(?:is|as|case)\b/g,
];
const ACCESS = /(?<![\w$.])([a-zA-Z_][\w$]*)[!?]?\s*\.(?!\.)([a-zA-Z_][\w$]*)/g;

/** What each variable holds, where all the declarations of that name in the code give one type. */
function variablesIn(code: string): Map<string, CodeReference | null> {
  const declared = [...code.matchAll(DECLARATION)]
    .filter(([, before = '']) => !BEFORE_A_VALUE.test(before))
    .map(([, before = '', , name, constructed, ofOtherType]) => ({
      name: name ?? ofOtherType ?? '',
      type: /^(var|final|const)$/.test(before) ? constructed : /^[A-Z]\w*$/.exec(before)?.[0],
    }));
  const untyped = UNTYPED.flatMap((pattern) => [...code.matchAll(pattern)])
    .flatMap(([, names = '']) => names.split(','))
    .flatMap((it) => (/^\s*[A-Z]\w*\s+\w+\s*$/.test(it) ? [] : wordsOf(it)))
    .filter((name) => !/^[A-Z]/.test(name))
    .map((name) => ({ name, type: undefined }));
  return new Map(
    Array.from(
      groupBy([...declared, ...untyped], ({ name }) => name),
      ([name, all]) => {
        const [type, ...others] = new Set(all.map((it) => it.type));
        return [name, type === undefined || others.length > 0 ? null : instanceOf(named(type))];
      },
    ),
  );
}

/** The members that are taken straight from a type, or from a variable whose type is written down. */
export function usesIn(text: string): Pick<SourceWithUses, 'uses' | 'locals'> {
  const code = withoutCommentsAndStrings(text);
  const lineAt = lineFinder(code);
  const variables = variablesIn(code);
  const uses = [...code.matchAll(ACCESS)].flatMap(({ 0: whole, 1: owner = '', 2: name, index }) => {
    const reference = memberOf(
      /^[A-Z]/.test(owner) ? named(owner) : (variables.get(owner) ?? null),
      name,
    );
    return reference
      ? { line: lineAt(index + whole.length), reference, role: 'member' as const }
      : [];
  });
  // Any word may be declared in a way that the patterns do not see.
  return { uses, locals: new Set(wordsOf(code)) };
}
