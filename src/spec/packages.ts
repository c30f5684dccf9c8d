import type { SpecDocument } from './spec.js';

/** Whether a document has a part of a package's name, as "React Query" of `@tanstack/react-query`. */
export function namesPackage({ text }: SpecDocument, name: string): boolean {
  const squeezed = (words: string): string => words.toLowerCase().replace(/[@ ._-]/g, '');
  return name.split('/').some((part) => squeezed(text).includes(squeezed(part)));
}
