import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import picomatch from 'picomatch';
import { matchGlobs } from '../../src/core/globs.js';
import { PROPERTY } from '../support/property.js';

function pathOf(...segments: string[]) {
  return fc
    .array(fc.constantFrom(...segments), { minLength: 1, maxLength: 3 })
    .map((parts) => parts.join('/'));
}

const NAMES = ['docs', 'Docs', '.kiro', 'a.md'];
const path = pathOf(...NAMES);
const glob = pathOf(...NAMES, '*', '**', '*.md', '{,docs}', '{docs,.kiro}', '@(docs|a.md)');

test('leaving globs uncompiled changes no answer', () => {
  const globs = fc.array(glob, { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(globs, globs, fc.array(path), fc.boolean(), (included, ignore, paths, nocase) => {
      const plain = picomatch(included, { dot: true, nocase, ignore });
      const ours = matchGlobs([...included, ...ignore.map((it) => `!${it}`)], { nocase });
      expect(paths.filter(ours)).toEqual(paths.filter((it) => plain(it)));
    }),
    PROPERTY,
  );
});
