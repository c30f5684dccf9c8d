import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import {
  parseBlobs,
  parseChanges,
  parseCommits,
  parseTree,
} from '../../src/integrations/git/output.js';
import { PROPERTY } from '../support/property.js';

const id = fc.stringMatching(/^[1-9a-f][\da-f]{39}$/);
const awkward = fc.constantFrom(
  ':',
  '\n',
  '\t',
  ' ',
  '"',
  'é',
  '😀',
  'ｆ',
  '-',
  'a',
  '/',
  ':100644 ',
  'commit ',
);
const text = fc.string({ unit: awkward });
const path = fc.string({ unit: awkward, minLength: 1 });

test('a tree reads back, whatever its names hold', () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.tuple(path, id), { selector: ([name]) => name }), (files) => {
      files.sort(([one], [other]) => Buffer.compare(Buffer.from(one), Buffer.from(other)));
      const output = files.map(([name, blob]) => `100755 blob ${blob}\t${name}\0`).join('');
      const tree = parseTree(output);
      expect(tree.has('absent')).toBe(false);
      for (const [name] of files) {
        const prefix = name.slice(0, 2);
        expect(tree.startingWith(prefix)).toEqual(
          tree.keys().filter((it) => it.startsWith(prefix)),
        );
      }
      expect(tree.keys().map((name) => [name, tree.get(name)])).toEqual(
        files.map(([name, blob]) => [name, { kind: 'file', id: blob }]),
      );
    }),
    PROPERTY,
  );
});

test('changes read back under their commit', () => {
  const change = fc.record({ oldPath: path, path, isRename: fc.boolean() });
  fc.assert(
    fc.property(id, id, fc.array(change), (commit, blob, changes) => {
      const records = changes.map(({ oldPath, path, isRename }) =>
        isRename
          ? `:100644 100644 ${blob} ${blob} R090\0${oldPath}\0${path}\0`
          : `:000000 120000 ${'0'.repeat(40)} ${blob} A\0${path}\0`,
      );
      expect(parseChanges(`${commit}\0${records.join('')}`).get(commit)).toMatchObject(
        changes.map(({ oldPath, path, isRename }) =>
          isRename
            ? { status: 'R', oldPath, path }
            : {
                status: 'A',
                oldPath: path,
                path,
                before: null,
                after: { kind: 'symlink', id: blob },
              },
        ),
      );
    }),
    PROPERTY,
  );
});

test('commits read back, whatever their messages hold', () => {
  const commit = fc.record({
    hash: id,
    parents: fc.array(id, { maxLength: 3 }),
    author: text,
    date: text,
    subject: text,
    body: text,
  });
  fc.assert(
    fc.property(fc.array(commit), (commits) => {
      const records = commits.map(({ hash, parents, author, date, subject, body }) =>
        [`commit ${hash}\n`, hash, parents.join(' '), author, date, subject, body, '\n'].join('\0'),
      );
      expect(parseCommits(records.join(''))).toEqual(commits);
    }),
    PROPERTY,
  );
});

test('blobs read back byte for byte', () => {
  fc.assert(
    fc.property(
      fc.uniqueArray(fc.tuple(id, fc.uint8Array()), { selector: ([blob]) => blob }),
      (blobs) => {
        const output = blobs.flatMap(([blob, bytes]) => [
          Buffer.from(`${blob} blob ${bytes.length}\n`),
          bytes,
          Buffer.from('\n'),
        ]);
        const read = [...parseBlobs(Buffer.concat(output))].map(([blob, bytes]) => [
          blob,
          [...bytes],
        ]);
        expect(read).toEqual(blobs.map(([blob, bytes]) => [blob, [...bytes]]));
      },
    ),
    PROPERTY,
  );
});
