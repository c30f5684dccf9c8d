export interface Makefile {
  targets: string[];
  /** Targets with a `%` or a variable in them, as the text before and after it. */
  patterns: { prefix: string; suffix: string }[];
  includes: { path: string; optional: boolean }[];
}

const ANY_TARGET = { prefix: '', suffix: '' };
const ASSIGNMENT = /^(?:(?:export|override) +)?([\w.-]+)\s*(?::{1,3}|[?+!])?=(.*)/;
const INCLUDE = /^(-|s)?include\s(.*)/;
const VARIABLE = /^\$[({]([\w.-]+)[)}]$/;

function fieldsOf(text: string): string[] {
  return text.split(/\s+/).filter(Boolean);
}

/** Recipes and comments are dropped, and continued lines joined. */
function statementsOf(text: string): string[] {
  return text
    .replace(/\\\r?\n/g, ' ')
    .split('\n')
    .filter((line) => !line.startsWith('\t'))
    .map((line) => line.split('#', 1).join('').trim());
}

function patternOf(target: string): Makefile['patterns'][number] {
  const end = Math.max(...['%', ')', '}'].map((mark) => target.lastIndexOf(mark)));
  return { prefix: target.slice(0, target.search(/[%$]/)), suffix: target.slice(end + 1) };
}

export function readMakefile(text: string): Makefile {
  const variables = new Map<string, string>();
  const heads: string[] = [];
  const includes: Makefile['includes'] = [];
  for (const statement of statementsOf(text)) {
    const [, variable, value = ''] = ASSIGNMENT.exec(statement) ?? [];
    const [, optional, paths] = INCLUDE.exec(statement) ?? [];
    if (variable) {
      variables.set(variable, `${variables.get(variable) ?? ''} ${value}`);
    } else if (paths) {
      for (const path of fieldsOf(paths)) includes.push({ path, optional: optional !== undefined });
    } else if (statement.includes(':')) {
      const [head = '', needs = ''] = statement.split(':');
      heads.push(head.trim() === '.PHONY' ? needs : head);
    }
  }
  const written = [...new Set(heads.flatMap(fieldsOf))];
  const names = written.flatMap((name) =>
    fieldsOf(variables.get(VARIABLE.exec(name)?.[1] ?? '') ?? name),
  );
  const makesRules = names.includes('.DEFAULT') || /\$[({]eval\s/.test(text);
  // A target with a slash is a file, however it begins and ends.
  const computed = names.filter((name) => /[%$]/.test(name) && !name.includes('/'));
  return {
    targets: [...new Set(names.filter((name) => /^\w[\w-]*$/.test(name)))],
    patterns: [...computed.map(patternOf), ...(makesRules ? [ANY_TARGET] : [])],
    includes,
  };
}

export function hasTarget({ targets, patterns }: Makefile, name: string): boolean {
  return (
    targets.includes(name) ||
    patterns.some(({ prefix, suffix }) => name.startsWith(prefix) && name.endsWith(suffix))
  );
}

/** In the order in which make tries them. */
export const MAKEFILES = ['GNUmakefile', 'makefile', 'Makefile'];
