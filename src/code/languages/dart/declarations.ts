import { wordsOf } from '../../../core/words.js';
import {
  type Definition,
  type Import,
  memberOf,
  moduleAt,
  named,
  type Source,
} from '../../model.js';
import { lineFinder, outlineOf, withoutComments, withoutCommentsAndStrings } from './text.js';

const DIRECTIVE = /^[ \t]*(import|export|part)\s+["']([^"'\n$]+)["']([^;]{0,2000});/gm;
const TYPE =
  /^(?:(?:abstract|base|final|interface|sealed|mixin) )*(class|enum|mixin|extension) +([\w$]*)([^{;]{0,500})\{((?:[^{}]|\{\s*\})*)\}/gm;
/** The name before a member's parameters, value or end. */
const MEMBER =
  /(?<![\w$@])([a-zA-Z_$][\w$]*)\s*(?:<[\w\s,]*>)?(?=\(|[=;,{]|$)(?:[^;{=]{0,500}=[^;]*)?/g;

function importsOf([, keyword, uri = '', rest = '']: RegExpExecArray, line: number): Import[] {
  const reference = moduleAt(uri);
  // A part's names are its library's. It is most often still to be generated.
  if (keyword === 'part') return [{ line, reference, as: '*', reach: 'both', isOptional: true }];
  const reach = keyword === 'import' ? 'file' : 'importers';
  const prefix = /\bas\s+(\w+)/.exec(rest)?.[1];
  if (prefix) return [{ line, reference, as: prefix, reach }];
  const shown = /\bshow\s([\w$\s,]+?)(?:\shide\s|$)/.exec(rest)?.[1];
  if (shown === undefined)
    return [{ line, reference, as: reach === 'file' && rest.trim() !== '' ? null : '*', reach }];
  return wordsOf(shown).map((as) => ({
    line,
    reference: memberOf(reference, as) ?? reference,
    as,
    reach,
  }));
}

function withoutTypeArguments(header: string): string {
  const shorter = header.replace(/<[^<>]*>/g, '');
  return shorter === header ? header : withoutTypeArguments(shorter);
}

function typesIn(
  outline: string,
  lineAt: (index: number) => number,
  isOpen: boolean,
): Definition[] {
  return [...outline.matchAll(TYPE)].map((match) => {
    const [whole, keyword, name = '', header = '', body = ''] = match;
    const bodyAt = match.index + whole.length - body.length - 1;
    const isExtension = keyword === 'extension';
    const members = [...body.matchAll(MEMBER)].flatMap(
      ({ 1: member = '', index }): Definition[] => {
        const line = lineAt(bodyAt + index);
        return member === name
          ? []
          : [{ name: member, kind: 'value', line, lastLine: line, isExtension }];
      },
    );
    const bases = wordsOf(withoutTypeArguments(header))
      .filter((it) => !/^(extends|with|implements|on)$/.test(it))
      .map(named);
    return {
      ...{ name, kind: 'type', line: lineAt(match.index), lastLine: lineAt(bodyAt + body.length) },
      isPrivate: name.startsWith('_'),
      shape: { members, bases: isOpen || isExtension ? [null] : bases },
    };
  });
}

/** It is read by patterns, so any word of a file may be a name that it declares. */
export function declarationsIn(text: string): Source {
  const lineAt = lineFinder(text);
  const directives = [...withoutComments(text).matchAll(DIRECTIVE)];
  const code = withoutCommentsAndStrings(text);
  // A generated part may extend the types of its library.
  const isOpen = directives.some(
    ([, keyword, uri = '']) => keyword === 'part' && /\.\w+\.dart$/.test(uri),
  );
  return {
    definitions: typesIn(outlineOf(code) ?? '', lineAt, isOpen),
    imports: directives.flatMap((it) => importsOf(it, lineAt(it.index))),
    doubtful: new Set(wordsOf(code)),
  };
}
