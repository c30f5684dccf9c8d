import { expect, test } from '@jest/globals';
import { editText } from '../../src/integrations/edit-text.js';

const edit = (line, start_column, written = 'old', replacement = 'newer') => ({
  ...{ line, start_column, end_column: start_column + written.length },
  ...{ written, replacement },
});
const text = (word) => `é ${word} old ${word}\r\n\rx\u00A0${word}\n`;

test.each([
  ['UTF-8', (it) => Buffer.from(it)],
  ['UTF-8 with a mark', (it) => Buffer.from(`\uFEFF${it}`)],
  ['Windows-1252', (it) => Buffer.from(it, 'latin1')],
  ['UTF-16 LE', (it) => Buffer.from(`\uFEFF${it}`, 'utf16le')],
  ['UTF-16 BE', (it) => Buffer.from(`\uFEFF${it}`, 'utf16le').swap16()],
])('keeps every other byte of %s', (_, encode) => {
  const { bytes } = editText(encode(text('old')), [edit(1, 3), edit(3, 3), edit(1, 11)]);
  expect(bytes.toString('hex')).toBe(encode(text('newer')).toString('hex'));
});

test('skips an edit whose text has moved, or that overlaps another', () => {
  const edits = [edit(1, 1, 'a old', 'b'), edit(1, 3, 'old', 'older'), edit(2, 2), edit(9, 1)];
  const { bytes, made } = editText(Buffer.from('a old\nold'), edits);
  expect([bytes.toString(), made]).toEqual(['a older\nold', [edits[1]]]);
});
