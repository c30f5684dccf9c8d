import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { PROPERTY } from '../support/property.js';
import { reader, readerWith, referencesOf, SPEC } from './reading.js';

const read = (text: string) => reader.read(SPEC, text);

describe('formats', () => {
  test.each([
    ['specs/004-cart/spec.md', 'prd'],
    ['specs/004-cart/tasks.MD', 'tech'],
    ['openspec/changes/add-cart/proposal.md', 'tech'],
    ['.kiro/specs/cart/requirements.md', 'prd'],
    ['.kiro/specs/cart/design.md', 'tech'],
    ['.planning/phases/03-billing/03-01-PLAN.md', 'tech'],
    ['.planning/quick/7-fix/PLAN.md', 'tech'],
    ['.planning/debug/crash.md', 'debug'],
    ['docs/superpowers/specs/2026-01-02-cart-design.md', 'tech'],
    ['docs/stories/2.1.cart.md', 'tech'],
    ['_bmad-output/implementation-artifacts/2-1-cart.md', 'tech'],
    ['rfcs/0001-cart.md', 'tech'],
    ['docs/adr/-my résumé.md', 'tech'],
    ['docs/prd/cart.md', 'prd'],
    ['docs/debug/crash.md', 'debug'],
  ])('%s is a %s spec', (path, docType) => {
    expect([reader.isSpec(path), reader.read(path, '').docType]).toEqual([true, docType]);
  });

  test.each([
    '.taskmaster/tasks/task_003.txt',
    'web/.taskmaster/tasks/task_003_cart.md',
    '.taskmaster/docs/prd.txt',
    'backlog/tasks/task-4.1 - Write-the-changelog.md',
    '.trellis/tasks/04-30-cart/implement.md',
    '.agent/execplans/active/cart.md',
    'PRPs/cart.md',
    'apps/web/tasks/todo.md',
    '.github/prompts/plan-cartTotals.prompt.md',
    'docs/plans/tasks/12-cart.md',
    'docs/enhancements/cart.md',
    'packages/cart/adr/0002-totals.md',
  ])('%s is guessed to be a spec, until the settings name it', (path) => {
    expect([reader.isSpec(path), reader.isGuess(path)]).toEqual([true, true]);
    expect(readerWith({ specs: [path] }).isGuess(path)).toBe(false);
  });

  test.each([
    ['backlog/archive/tasks/task-4 - Cart.md', 'backlog/tasks/task-4 - Cart.md'],
    ['.trellis/tasks/archive/2026-05/04-30-cart/prd.md', '.trellis/tasks/04-30-cart/prd.md'],
    ['.agent/execplans/archive/cart.md', '.agent/execplans/cart.md'],
    ['PRPs/completed/cart.md', 'PRPs/cart.md'],
    ['docs/plans/tasks/done/12-cart.md', 'docs/plans/tasks/12-cart.md'],
  ])('%s is the archived %s', (path, former) => {
    expect([reader.isSpec(path), reader.isArchived(path)]).toEqual([false, true]);
    expect(reader.unarchived(path)).toBe(former);
  });

  test.each([
    '.taskmaster/templates/example_prd.txt',
    '.taskmaster/docs/research/cart.md',
    'backlog/docs/doc-1 - Cart.md',
    '.trellis/tasks/00-bootstrap-guidelines/prd.md',
    '.agent/execplans/INDEX.md',
    'PRPs/templates/prp_base.md',
    'PRPs/EXAMPLE_multi_agent_prp.md',
    'PRPs/ai_docs/hooks.md',
    'examples/shop/tasks/todo.md',
    'tasks/lessons.md',
    '.github/prompts/review.prompt.md',
    'packages/cli/adr/usage.md',
    'docs/plans/notes.txt',
    'specs/004-cart/quickstart.md',
    'specs/004-cart/checklists/spec.md',
    '.specify/templates/plan.md',
    'openspec/changes/archive/2026-cart/tasks.md',
    'openspec/specs/cart/spec.md',
    '.kiro/steering/design.md',
    '.planning/phases/03-billing/03-01-SUMMARY.md',
    '.planning/debug/resolved/crash.md',
    '.planning/debug/knowledge-base.md',
    'docs/stories/2-retrospective.md',
    'docs/adr/0000-template.md',
    'docs/adr/README.md',
    'rfcs/Implemented/0001-cart.md',
    'docs/guide.md',
  ])('%s is no spec', (path) => {
    expect(reader.isSpec(path)).toBe(false);
  });

  test('knows where finished specs are kept', () => {
    expect(reader.isArchived('openspec/changes/archive/2026-cart/tasks.md')).toBe(true);
    expect(reader.isArchived('openspec/changes/cart/tasks.md')).toBe(false);
  });

  test.each([
    ['specs/1-a/tasks.md', 'specs/1-a/research.md', 'specs/2-b/plan.md'],
    [
      'openspec/changes/a/tasks.md',
      'openspec/changes/a/specs/x/spec.md',
      'openspec/changes/ab/design.md',
    ],
    [
      '.planning/phases/1/1-2-PLAN.md',
      '.planning/phases/1/1-1-PLAN.md',
      '.planning/phases/1/1-1-SUMMARY.md',
    ],
    [
      'docs/superpowers/plans/2026-01-a.md',
      'docs/superpowers/specs/2026-01-a-design.md',
      'docs/plans/2026-01-b.md',
    ],
    [
      '.taskmaster/tasks/task_2.txt',
      '.taskmaster/tasks/task_1.txt',
      '.taskmaster/tasks/tasks.json',
    ],
    [
      'backlog/tasks/task-4.1 - a.md',
      'backlog/tasks/task-4 - b.md',
      'backlog/tasks/task-41 - c.md',
    ],
    ['docs/stories/2.1.a.md', 'docs/stories/2.2.b.md', 'docs/stories/21.1.c.md'],
    ['web/work/cart/tasks.md', 'web/work/cart/plan.md', 'web/work/cart/logo.png'],
  ])('%s has the sibling %s, but not %s', (spec, sibling, stranger) => {
    expect(reader.siblingsOf(spec, [spec, sibling, stranger])).toEqual([sibling]);
  });

  test('`specs` replaces the defaults, or narrows them if it only excludes', () => {
    const paths = ['notes/a.txt', 'notes/draft.txt', 'rfcs/a.md', 'docs/adr/a.md'];
    const chosen = (specs: string[]) => paths.filter(readerWith({ specs }).isSpec);
    expect(chosen(['notes/*', '!**/draft*'])).toEqual(['notes/a.txt']);
    expect(chosen(['!rfcs/**'])).toEqual(['docs/adr/a.md']);
  });

  test('front matter makes a type stricter, never laxer', () => {
    const configured = readerWith({ doc_types: { prd: ['rfcs/*'] } });
    const typeOf = (path: string, asked: string) =>
      configured.read(path, `---\ndoc_type: ${asked}\n---`).docType;
    expect(typeOf('rfcs/a.md', 'nonsense')).toBe('prd');
    expect(typeOf('rfcs/a.md', 'Tech')).toBe('tech');
    expect(typeOf('docs/adr/a.md', 'prd')).toBe('tech');
    expect(configured.read('rfcs/a.md', '', 'debug').docType).toBe('debug');
  });
});

describe('front matter', () => {
  const values = { wave: '01', depends_on: ['01', '7.10'], must: { files: ['a b'] } };
  const block = 'wave: 01\ndepends_on: [01, 7.10]\nmust:\n  files:\n    - a b\n';

  test.each([
    ['as typed', `---\n${block}---\n`],
    ['with a byte-order mark and CRLF', `\uFEFF\n---\n${block}---\n`.replaceAll('\n', '\r\n')],
    ['with non-breaking spaces', `---\n${block.replaceAll(' ', '\u00A0')}---\n`],
    ['with curly quotes', `---\n${block.replace('7.10', '“7.10”')}---\n`],
    ['with an unclosed list', `---\n${block.replace(']', '')}---\n`],
    ['beside a broken key', `---\ntitle: a: "b\n${block}---\n`],
    ['with a blank line and a comment', `---\ntitle: a\n\n# The order\n\n${block}---\n`],
    ['without its closing fence', `---\n${block}\n# Plan\n\nText\n\n---\n`],
  ])('keeps lists, maps and scalars %s', (_name, text) => {
    expect(read(text).frontMatter).toMatchObject(values);
  });

  test.each([
    '---\na: b\n\n# Plan\nModify a/b.ts\n\n---',
    '---\na: b\n# Plan\n\nModify a/b.ts\n\n---',
  ])('an unclosed block does not swallow the text: %j', (text) => {
    expect(read(text).steps).toMatchObject([{ text: 'a/b.ts', line: 5, action: 'change' }]);
  });
});

describe('structure', () => {
  const lines = [
    '- [X] 1.1 Done `a`',
    '  - detail in src/a.ts',
    '  - [ ]* 1.2 Open, with `b`',
    '    and src/b.ts',
    '',
    '<!-- pre-gauntlet-ignore -->',
    '',
    '| `c` | src/c.ts |',
    '|-|-|',
    '<action>',
    '      ```SQL',
    '      <files>x</files>',
    '      ```',
    '</action>',
    'Write `<!-- pre-gauntlet-ignore -->` above',
    'a line. <!-- pre-gauntlet-ignore -->',
    'Not this one.',
  ];
  const document = read(lines.join('\r\n'));

  test('tasks, and the task of each claim', () => {
    expect(document.tasks).toMatchObject([
      { line: 1, text: '1.1 Done `a`', ticked: true },
      { line: 3, text: '1.2 Open, with `b`', ticked: false },
    ]);
    expect(document.steps).toMatchObject([
      { line: 2, task: { line: 1 }, mood: 'done' },
      { line: 4, task: { line: 3 }, mood: 'current' },
      { line: 8, task: null, mood: 'current' },
    ]);
  });

  test('code, with its lines', () => {
    expect(document.snippets.slice(0, 4)).toMatchObject([
      { line: 1, text: 'a', mood: 'done' },
      { line: 3, text: 'b', mood: 'planned' },
      { line: 8, text: 'c', form: 'span' },
      { line: 12, text: '<files>x</files>\n', language: 'sql', form: 'fence' },
    ]);
  });

  test('the ignore marker covers the next line of text, or its own', () => {
    expect([...document.ignoredLines]).toEqual([6, 8, 16]);
  });

  test.each([
    ['---\nstatus: resolved\n---', true],
    ['# Story\n\n**Status**: ✅ Done', true],
    ['**Date:** today | **Status:** Superseded by 7', true],
    ['## Status\n\nImplemented', true],
    ['Status: Implemented (phase 1)', false],
    ['Status: Done, except for the migration', false],
    ['Status: Completed in #12', true],
    ['| Status | Done |\n|-|-|', true],
    ['Status: Accepted', false],
    ['Status: not done', false],
    ['# Plan\n\n## Order\n\n- Status: completed when paid', false],
    ['| Task | Status |\n|-|-|\n| Done button | open |', false],
  ])('%j is finished: %s', (text, finished) => {
    expect(read(text).status !== 'open').toBe(finished);
  });
});

describe('rough input', () => {
  test.each([
    ['a megabyte token', `src/${'a'.repeat(1_000_000)}.ts`],
    ['forty brace sets', `src/${'{a,b}'.repeat(40)}.ts`],
    ['50,000 nested quotes', `${'> '.repeat(50_000)}deep`],
    ['50,000 open brackets', `${'[('.repeat(50_000)}a`],
  ])('the line after %s is still read', (_name, rough) => {
    const references = referencesOf(`${rough}\n\nModify src/a.ts`, ['src/a.ts']);
    expect(references.at(-1)).toMatchObject({ path: 'src/a.ts', action: 'change', line: 3 });
  });

  test('front matter that is nested too deep for YAML loses only that key', () => {
    const text = `---\ndeep: ${'['.repeat(40_000)}\nwave: 2\n---`;
    expect(read(text).frontMatter.wave).toBe('2');
  });

  test('a spec of countless names says where the reading stopped', () => {
    const names = `\`\`\`ts\n${'a.b '.repeat(1000).concat('\n').repeat(101)}`;
    expect([read(names).lastLineRead, read('a.b').lastLineRead]).toEqual([101, null]);
  });

  const pieces = fc.constantFrom(
    ...['src/a.ts', 'a.ts', 'src/n.ts:4', 'x/{a,b}.ts', '../a.md', 'src/', '__proto__', '%E0'],
    ...['Modify ', 'Create ', 'not ', ' in ', ' to ', '(new)', ' → ', '更新', '\uFFFD', '\\', '/'],
    ...['`', '```\n', '\n', '\n\n', '- [x] ', '# ', '> ', '|', '|-|\n', '├── ', '    ', '---\n'],
    ...['[', '](', ')', '"', ': ', '. ', '<files>', '</files>', '<!--', '-->', '*', '~~', ' '],
  );
  const specs = fc
    .array(fc.oneof({ weight: 9, arbitrary: pieces }, fc.string({ unit: 'binary' })), {
      size: 'medium',
    })
    .map((parts) => parts.join(''));

  test('any text gives references on its own lines, whatever the line ends', () => {
    fc.assert(
      fc.property(specs, (text) => {
        const clean = text.replaceAll('\r', '');
        const references = referencesOf(clean, ['src/a.ts']);
        const lines = clean.split('\n');
        for (const { line, path } of references) {
          expect(lines[line - 1]?.trim()).toBeTruthy();
          expect([null, 'src/a.ts']).toContain(path);
        }
        expect(referencesOf(clean.replaceAll('\n', '\r\n'), ['src/a.ts'])).toEqual(references);
      }),
      PROPERTY,
    );
  });
});
