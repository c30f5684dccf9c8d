import { describe, expect, test } from '@jest/globals';
import { reader, SPEC } from './reading.js';

/** In these texts, ''' stands for three backticks. */
const read = (text: string) => reader.read(SPEC, text.replaceAll("'''", '```'));
const ordersOf = (text: string) =>
  read(text)
    .steps.filter(({ action, mood }) => action !== 'read' && mood === 'planned')
    .map((step) => step.text);

const SAMPLE = 'Edit `config/mine.yml` to set your rate.';
const NEXT = "\n\n**Step 2**\n\n- Modify: `src/next.ts`\n\n'''ts\nrun();\n'''\n";

describe('a sample gives no order, and hides no step', () => {
  test.each([
    ['a fence in it', `'''markdown\n'''bash\nnpm test\n'''\n\n${SAMPLE}\n'''`],
    ['a fence at its end', `'''md\n${SAMPLE}\n\n'''bash\nnpm test\n'''\n'''`],
    ['two fences', `'''md\n'''sh\na\n'''\n${SAMPLE}\n'''sh\nb\n'''\n${SAMPLE}\n'''`],
    ['a bare fence', `'''md\n## Use\n\n'''\nnpm test\n'''\n\n${SAMPLE}\n'''`],
    ['a bare fence after a colon', `'''md\nRun:\n'''\n${SAMPLE}\n'''\n'''`],
    ['an indented fence', `'''md\n1. Run\n   '''\n   ${SAMPLE}\n   '''\n'''`],
    ['a sample in a sample', `'''md\n'''md\n'''sh\na\n'''\n${SAMPLE}\n'''\n${SAMPLE}\n'''`],
    ['no language', `'''\n'''sh\na\n'''\n\n${SAMPLE}\n'''`],
    ['a prompt in code', `'''python\nP = """\n'''json\n{}\n'''\n${SAMPLE}\n"""\n'''`],
    ['tildes', `~~~md\n~~~sh\na\n~~~\n\n${SAMPLE}\n~~~`],
    ['longer marks', `\`'''md\n'''sh\na\n'''\n\n${SAMPLE}\n\`'''`],
    ['an item', `- Add:\n  '''md\n  '''sh\n  a\n  '''\n\n  ${SAMPLE}\n  '''`],
    ['one closing line for both', `'''md\n${SAMPLE}\n'''sh\na\n'''`],
    ['a log', `<pre>\n${SAMPLE}\n</pre>`],
    ['a log with gaps', `<PRE class="log">\nStart\n\n# Job\n\n- [ ] ${SAMPLE}\n</PRE>`],
    ['a log in code tags', `<pre><code>${SAMPLE}\n\n${SAMPLE}</code></pre>`],
    ['a log of one line', `<pre>${SAMPLE}</pre>`],
    ['a log after words', `It printed: <pre>\n${SAMPLE}\n\n${SAMPLE}\n</pre>`],
    ['a log within a line', 'It printed. <samp>Modify src/a.ts: failed</samp>'],
    ['a log in an item', `- Output\n  <pre>\n${SAMPLE}\n  </pre>`],
    ['a folded log', `<details><summary>Log</summary><pre>\n${SAMPLE}\n</pre></details>`],
    ['a log with a stray fence', `<pre>\n'''\n${SAMPLE}\n</pre>`],
    ['a tag that is only named', 'Wrap it in `<pre>`\n\nor in\n<pre>'],
  ])('%s', (_name, sample) => {
    expect(ordersOf(sample + NEXT)).toEqual(['src/next.ts']);
  });

  test.each([
    "'''md\nText\n\n'''\nModify `src/a.ts`:\n'''\nb\n'''\n",
    "'''md\nText:\n'''\nModify `src/a.ts`:\n'''ts\nb\n'''\n",
    "'''md\n'''sh\na\n'''\n\nModify `src/a.ts`:\n\n'''\nb\n'''\n",
    "'''ts\na\n  '''\n\nModify `src/a.ts`:\n\n'''\nb\n'''\n",
  ])('two blocks stay two: %j', (text) => {
    expect(ordersOf(text)).toEqual(['src/a.ts']);
  });

  test('a tree in <pre> is read, on its own lines', () => {
    const { steps } = read('<pre>\nsrc/\n└── otp.ts  # NEW\n</pre>');
    expect(steps.at(-1)).toMatchObject({ text: 'src/otp.ts', line: 3, action: 'create' });
  });
});

describe('an order to leave a file alone', () => {
  test.each([
    'Change nothing in `src/a.ts`',
    'Change absolutely nothing in `src/a.ts`.',
    'Modify nothing in `src/a.ts`, `src/b.ts`, `src/c.ts` and `src/d.ts`.',
    'Edit none of the old exported functions in `src/a.ts`.',
    'Touch nothing in `src/a.ts`',
    'Do nothing in `src/a.ts`',
    'Add nothing to `src/a.ts`',
    'Remove nothing from `src/a.ts`',
    'Make no changes to `src/a.ts`, `src/b.ts` and `src/c.ts`',
    'Make no further code changes in `src/a.ts`',
    'Nothing changes in `src/a.ts`',
    'Nothing in `src/a.ts` needs to change',
    'If no changes are needed, stop and update `src/a.ts`',
    'Refrain from editing `src/a.ts`',
    'Leave `src/a.ts` as it is',
    'In `src/a.ts`, change nothing',
    '`src/a.ts`: change nothing',
    '`src/a.ts` — nothing to change',
    '`src/a.ts` needs no changes',
    '`src/a.ts` must not be modified',
    '`src/a.ts` stays as is',
    '`src/a.ts` is off limits',
  ])('%s', (line) => {
    const moods = read(`- [ ] T002 ${line}`).steps.map(({ mood }) => mood);
    expect(new Set(moods)).toEqual(new Set(['hypothetical']));
  });

  test.each([
    'Change nothing in `src/b.ts` and update `src/a.ts`.',
    'Change nothing in `src/b.ts`, but modify `src/a.ts`.',
    'Touch nothing in `src/b.ts` and update `src/a.ts`.',
    'Change nothing in `src/a.ts` except the rate.',
    'Render nothing in `src/a.ts` for an empty cart.',
    'Update `src/a.ts` to change nothing for guests.',
    'Update `src/a.ts` (no behaviour change).',
    'Modify `src/a.ts` with no API changes.',
  ])('still an order: %s', (line) => {
    expect(ordersOf(line)).toEqual(['src/a.ts']);
  });
});

describe('ornaments', () => {
  test.each([
    '👩‍💻 ',
    '👩‍💻',
    '👍🏽 ',
    '🧑‍⚕️ ',
    '🇩🇪 ',
    '1️⃣ ',
    '#️⃣ ',
    '❤️‍🔥 ',
    ':rocket: ',
    '**👩‍💻** ',
    '\u202A',
    '\u200C',
  ])('%s before an order', (ornament) => {
    expect(read(`${ornament}Modify \`src/a.ts\` to add tax.`).steps).toMatchObject([
      { action: 'change', confidence: 'certain', mood: 'planned' },
    ]);
  });

  test.each([
    'Approved by the team ✅\n\n- Modify `src/a.ts`',
    '✅ Reviewed on Monday\n\n- Modify `src/a.ts`',
    '**Review:** passed ✅\n\n- Modify `src/a.ts`',
    '# Codes ✅\n\nModify `src/a.ts`',
  ])('a tick that finishes no work: %j', (text) => {
    expect(ordersOf(text)).toEqual(['src/a.ts']);
  });

  test.each([
    '**Backend** ✅\n\n- Modify `src/a.ts`',
    'Step 2: codes ✅\n\n- Modify `src/a.ts`',
    'This part is done ✅\n\n- Modify `src/a.ts`',
    '- Codes ✅\n  - Modify `src/a.ts`',
    '# Plan\n\n# Codes ✅\n\nModify `src/a.ts`',
  ])('a tick that does: %j', (text) => {
    expect(ordersOf(text)).toEqual([]);
  });
});

test.each([...'\u2010\u2011\u2012\u2013\u2212'])('a path with %s for its hyphen', (dash) => {
  const path = `src/one${dash}time/sign${dash}in.ts`;
  const text = `---\nfiles_modified: [${path}]\n---\nModify \`${path}\`. Modify ${path}.`;
  expect(ordersOf(text)).toEqual(Array(3).fill('src/one-time/sign-in.ts'));
});
