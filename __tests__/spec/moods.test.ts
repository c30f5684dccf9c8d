import { expect, test } from '@jest/globals';
import { reader, SPEC } from './reading.js';

const read = (text: string) => reader.read(SPEC, text);
const FENCE = '```';

/** Each stands around one order, which names a file, a command or a statement in turn. */
const SURROUNDINGS: [around: string, mood: string, cue?: RegExp][] = [
  ['ORDER', 'planned'],
  ['- [ ] ORDER', 'planned'],
  ['- [-] ORDER', 'planned'],
  ['## ✅ Tasks\n\nORDER', 'planned'],
  ['✅ **Next:**\n\n- ORDER', 'planned'],
  ['## Part 1 ✅\n\n- [ ] ORDER', 'planned'],
  ['| Task | Safe |\n|---|---|\n| ORDER | ✅ |', 'planned'],
  [`${FENCE}ts\nconst a = 1;\n\n## Work\n\nORDER`, 'planned'],
  ['- [x] ORDER', 'done', /ticked task/],
  ['- [x] Tidy up\n  - ORDER', 'done', /ticked task/],
  ['- ✅ ORDER', 'done', /mark/],
  ['## Part 1 ✅\n\nORDER', 'done', /mark/],
  ['| Task | Status |\n|---|---|\n| ORDER | ✅ Done |', 'done', /mark/],
  ['## Completion notes\n\nORDER', 'done', /records work/],
  ['## Out of scope\n\nORDER', 'hypothetical', /heading "out of scope"/],
  ['## Out of scope (PRD §4)\n\nORDER', 'hypothetical', /heading/],
  ['## Out of scope\n\n<!--\nnote\n-->\n\nORDER', 'hypothetical', /heading/],
  ['<h2>Out of scope</h2>\n\nORDER', 'hypothetical', /heading/],
  ['Non-goals:\n\n- ORDER', 'hypothetical', /lead/],
  ['Example: ORDER', 'hypothetical', /label|word/],
  ['> ORDER', 'hypothetical', /quote/],
  ['<blockquote>\nORDER\n</blockquote>', 'hypothetical', /blockquote/],
  ['Do not ORDER', 'hypothetical', /"not"/],
  ['~~ORDER~~', 'hypothetical', /struck/],
  ['ORDER?', 'hypothetical', /question/],
  ['ORDER (if available)', 'hypothetical', /remark/],
];

test.each(SURROUNDINGS)(
  '%j is %s for files, commands and code alike',
  (around, mood, cue = /./) => {
    const [step] = read(around.replace('ORDER', 'delete `src/a.ts`')).steps;
    const [command] = read(around.replace('ORDER', 'run `npm run e2e`')).commands;
    const snippet = read(around.replace('ORDER', 'run `DROP TABLE a`')).snippets.at(-1);
    for (const item of [step, command, snippet]) {
      expect(item).toMatchObject({ mood, cue: expect.stringMatching(cue) });
    }
  },
);

test.each(['<verify>\nORDER\n</verify>', '## Manual testing\n\nORDER'])(
  'a check means its commands, and orders no file: %j',
  (around) => {
    const { steps, commands } = read(around.replace('ORDER', 'Delete `src/a.ts`. Run `npm test`.'));
    expect(steps).toMatchObject([{ mood: 'hypothetical' }]);
    expect(commands).toMatchObject([{ mood: 'planned', words: ['npm', 'test'] }]);
  },
);

test.each([
  ['Update `src/a.ts`.', 'the verb "update"'],
  ['- Modify: `src/a.ts`', 'the label "modify"'],
  ['## New files\n\n- `src/a.ts`', 'the heading "new files"'],
  ['- `src/a.ts` (new)', 'the remark "(new)"'],
  ['See also `src/a.ts`.', 'the words "see also"'],
  ['We like cats and `src/a.ts`.', 'no word of its own'],
])('%j is decided by %s', (text, cue) => {
  expect(read(text).steps).toMatchObject([{ cue }]);
});

test.each([
  [`<action>${FENCE}sh\nnpm test\n${FENCE}</action>`, 'npm test\n'],
  [`- ${FENCE}sh\n  npm test\n  ${FENCE}`, 'npm test\n'],
  [`> ${FENCE}sh\n> npm test\n> ${FENCE}`, 'npm test\n'],
  [`~~~~\n${FENCE}\n## a\n~~~~`, `${FENCE}\n## a\n`],
  [`${FENCE}\n# comment\n## Next\ntext`, '# comment\n'],
])('the fence of %j', (text, code) => {
  expect(read(text).snippets).toMatchObject([{ form: 'fence', line: 2, text: code }]);
});

test('a command in prose, or with a doubting comment', () => {
  const moods = (text: string) => read(text).commands.map(({ mood }) => mood);
  expect(moods('Run npm run lint.')).toEqual(['planned']);
  expect(moods('Do not run npm run lint.')).toEqual(['hypothetical']);
  expect(moods(`${FENCE}sh\nnpm run a\nnpm run b # if it exists\n${FENCE}`)).toEqual([
    'planned',
    'hypothetical',
  ]);
});

test('a verb that starts a compound noun is no certain order', () => {
  expect(read('Delete button in `src/a.tsx`').steps).toMatchObject([{ confidence: 'likely' }]);
  expect(read('Delete the button in `src/a.tsx`').steps).toMatchObject([{ confidence: 'certain' }]);
});

test('invisible characters are no part of a name, but stay in the text that is hashed', () => {
  const { steps, text } = read('Modify `src/\u200ba.ts`');
  expect([steps[0].text, text]).toEqual(['src/a.ts', 'Modify `src/\u200ba.ts`']);
});

test.each([
  ['Clone the upstream repository.', true],
  ['- [ ] T001 Copy the sources into `vendor/lib/`', true],
  ['Use the Bootstrap library.', false],
  ['## Alternatives\n\nClone the upstream repository.', false],
])('%j brings in a project: %s', (text, expected) => {
  expect(read(text).bringsInProject).toBe(expected);
});
