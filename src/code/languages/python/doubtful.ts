import type { Node } from 'web-tree-sitter';
import { captured } from '../../../core/pattern.js';
import { wordsOf } from '../../../core/words.js';
import { children, field } from '../nodes.js';

/** These give a module names that its text need not hold. Reading its `globals()` gives it none. */
const COMPUTES_NAMES =
  /\bglobals\(\)(?!\.(get|items|keys|values)\b|\[[^\]]*\](?! =))(?<!\b(in |sorted\(|list\(|set\()globals\(\))|\bsys\.modules\[[^\]]*\b__name__\b|^__path__\b/m;
/** With one of these, `__getattr__` may ask other modules for any name. */
const SEARCHES =
  /\b(hasattr|startswith|endswith|match|for|else|except \(?(Attribute|Import|ModuleNotFound)Error)\b|\bgetattr\([^()]*,[^()]*,/;

/** Whether a module's `__getattr__` gives only names that the file spells out, and refuses the others. */
function givesListedNames(getter: Node, root: Node): boolean {
  const [name = ''] = wordsOf(field(getter, 'parameters')?.text ?? '');
  const { text } = getter;
  const tables = [
    ...captured(text, new RegExp(String.raw`\b${name} (?:not )?in ([\w.]+)`, 'g')),
    ...captured(text, new RegExp(String.raw`([\w.]+)(?:\[|\.get\()${name}\b`, 'g')),
  ];
  const isListed = (table: string): boolean =>
    children(root, 'expression_statement').some(
      ({ firstNamedChild: it }) =>
        field(it, 'left')?.text === table &&
        /^(frozenset\()?[{[(]\s*["'#](?![^]*(\*|\bfor\b))/.test(field(it, 'right')?.text ?? '') &&
        !new RegExp(String.raw`\b${table}(\.(update|extend|append|add)\(| [+|]= |\[.*\] = )`).test(
          root.text,
        ),
    );
  const endsInRaise = children(field(getter, 'body')).at(-1)?.type === 'raise_statement';
  const compares = new RegExp(String.raw`\b${name} (==|in [{[(])`).test(text);
  return (
    text.includes('raise AttributeError') &&
    !SEARCHES.test(text) &&
    (compares ? endsInRaise : tables.length > 0) &&
    tables.every(isListed)
  );
}

export function doubtful(root: Node): string[] | 'any' {
  const { text } = root;
  const getter = children(root, 'function_definition').find(
    (it) => field(it, 'name')?.text === '__getattr__',
  );
  const rest = getter ? text.replace(getter.text, '') : text;
  if (COMPUTES_NAMES.test(rest) || /^__getattr__\b/m.test(rest)) return 'any';
  if (getter) return givesListedNames(getter, root) ? wordsOf(text) : 'any';
  return (text.match(/^(\s*global|with|for) .*|(?<!\bself)\.\w+ = /gm) ?? []).flatMap(wordsOf);
}
