import { wholeWord } from '../core/words.js';
import type { SpecDocument } from './spec.js';

const IMPORT = /^\s*(import|from|use|export|\} from|const .*require\()/;
const INSTALLS =
  /install|\b(npm|pnpm|bun) i\b|\badd|\bget\b|\bdep(s\b|endenc)|requirements|package\.json|\.toml|go\.mod|pubspec|: \^\d|["'][\^~]?\d+(\.|["'])|[=>~]=\s*\d|@\^?\d|workspace\s*[:=]|\.workspace\b| v\d+\./i;

const ONLY_CHECKS = /^\W*(note\W+)?(check|verify|confirm|inspect)\b/i;

const MENDS_IMPORTERS =
  /\b(updat|fix|remov|replac|migrat|rewrit|repoint|switch|clean)\w* (\S+ ){0,4}(imports|importers|import (paths|sites|statements)|references|callers|call ?sites|consumers|usages)\b/i;

const BRINGS = /\b(import|mov(e|ing)|cop(y|ied)|extract)/i;

/** The line of the prose that has the name, other than as something to look up. */
export function lineNaming({ passages }: SpecDocument, name: string): number | undefined {
  const word = wholeWord(name);
  return passages.find(({ text }) => word.test(text) && !ONLY_CHECKS.test(text))?.line;
}

/** The line of the prose that speaks of bringing the name in from elsewhere. */
export function lineBringing({ passages }: SpecDocument, name: string): number | undefined {
  return passages.find(({ text }) => BRINGS.test(text) && wholeWord(name).test(text))?.line;
}

/** The line that installs the package, gives its version or calls it a dependency. */
export function lineInstalling({ lines }: SpecDocument, name: string): number | undefined {
  // A distribution's name often only holds that of its module, as `PyYAML` holds `yaml`.
  const plain = (text: string): string => text.toLowerCase().replaceAll('_', '-');
  const index = lines.findIndex(
    (text) => plain(text).includes(plain(name)) && INSTALLS.test(text) && !IMPORT.test(text),
  );
  return index < 0 ? undefined : index + 1;
}

/** It orders whatever imports a file to be changed, and so need not list them. */
export function speaksOfImporters({ passages }: SpecDocument): boolean {
  return passages.some(({ text }) => MENDS_IMPORTERS.test(text));
}

/** Whether a document has a part of a package's name, as "React Query" of `@tanstack/react-query`. */
export function namesPackage({ text }: SpecDocument, name: string): boolean {
  const squeezed = (words: string): string => words.toLowerCase().replace(/[@ ._-]/g, '');
  return name.split('/').some((part) => squeezed(text).includes(squeezed(part)));
}

/** The line leaves its reader another way to do the work. */
export function offersChoice({ lines }: SpecDocument, line: number): boolean {
  return /\bor\b/i.test(lines[line - 1] ?? '');
}
