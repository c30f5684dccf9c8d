import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { align } from '../../src/alignment/align.js';
import { parseCommands } from '../../src/alignment/parse.js';
import { decodeLedger, encodeLedger, withinLimit } from '../../src/bot/ledger-text.js';
import type { Concern } from '../../src/core/concern.js';
import { emptyLedger, type Ledger } from '../../src/alignment/ledger.js';
import { defaultSettings } from '../../src/engine/settings.js';
import { renderCheckRun } from '../../src/report/check-run.js';
import { renderComment } from '../../src/report/comment.js';
import { renderMarkdown } from '../../src/report/markdown.js';
import { statusFor } from '../../src/report/status.js';
import { renderText } from '../../src/report/text.js';
import { blocker, drift, reportOf, SPEC } from '../support/concerns.js';
import { PROPERTY } from '../support/property.js';

const STORED = readFileSync(new URL('../fixtures/ledger-v1.md', import.meta.url), 'utf8');
const settings = defaultSettings();

function judged(concerns: Concern[], before = emptyLedger('head')) {
  const { verdict, ledger } = align({ concerns, specDigests: new Map() }, before, 0);
  const report = reportOf(concerns, verdict);
  const urls = { repositoryUrl: 'https://github.test/a/b', url: 'https://github.test/a/b/pull/1' };
  const comment = (maxBytes = 60_000) =>
    renderComment({ report, concerns, ledger, settings, ...urls }, maxBytes);
  return { report, ledger, comment };
}

describe('the ledger', () => {
  test('of version 1 still opens, with its decisions', () => {
    const ledger = decodeLedger(STORED, 7) as Ledger;
    expect(Object.values(ledger.memo).map((list) => list.length)).toEqual([1, 1, 1, 1]);
    expect(judged([blocker('missing')], ledger).comment()).toMatch(
      /overridden\*\* by maintainer .*It lands next week[^]*build: \*\*fixed/,
    );
  });

  test('does not open on another pull request, and a newer one is refused', () => {
    expect(decodeLedger(STORED, 8)).toBeNull();
    expect(() => decodeLedger(STORED.replace(' v1 ', ' v2 '), 7)).toThrow(/newer/);
  });

  test('holds any text, and is unreadable or the same once damaged', () => {
    const text = fc.string({ unit: 'binary' });
    fc.assert(
      fc.property(text, fc.nat(), text, (title, place, damage) => {
        const { ledger } = judged([blocker('a', { title })]);
        const body = encodeLedger(ledger, 1);
        expect(decodeLedger(body, 1)).toEqual(ledger);
        const at = 28 + (place % (body.length - 28));
        expect([null, ledger]).toContainEqual(
          decodeLedger(body.slice(0, at) + damage + body.slice(at + 1), 1),
        );
      }),
      PROPERTY,
    );
  });

  test('gives up aliases, and no decision, to fit', () => {
    const aliases = Array.from({ length: 4000 }, () => randomBytes(32).toString('hex'));
    const { ledger } = judged([blocker('a', { aliases })]);
    expect(withinLimit(ledger).entries).toEqual([{ ...ledger.entries[0], aliases: [] }]);
  });

  test('gives up reviews, and no decision, to fit', () => {
    const ledger = decodeLedger(STORED, 7) as Ledger;
    const reviews = Array.from({ length: 40 }, () => ({
      spec: SPEC,
      digest: randomBytes(2000).toString('hex'),
      findings: [],
    }));
    const kept = withinLimit({ ...ledger, memo: { ...ledger.memo, reviews } });
    expect(encodeLedger(kept, 7).length).toBeLessThan(45_000);
    expect(kept.memo.reviews.length).toBeGreaterThan(5);
    expect(kept.entries).toEqual(ledger.entries);
  });
});

describe('what GitHub shows', () => {
  const markdown = new MarkdownIt({ html: true });
  const pieces = [
    '`',
    '``',
    '```',
    '\n',
    '\n\n',
    '<img src=x>',
    '![a](b)',
    '[a](b)',
    '@team',
    '<!--',
    '</details>',
  ];
  const hostile = fc
    .array(fc.constantFrom(...pieces, '\\', ')', '**', ' ', 'a', '😀'), {
      size: 'small',
    })
    .map((all) => all.join(''));

  test("users' text stays text", () => {
    fc.assert(
      fc.property(hostile, fc.constantFrom('BLOCKER', 'WARN' as const), (text, severity) => {
        const concern = blocker('a', {
          ...{
            severity,
            title: text,
            message: text,
            remedy: text,
            location: { path: text, line: 1 },
          },
          evidence_refs: [{ type: 'FILE_CONTENT', source: text, excerpt: text }],
        });
        const { report, comment } = judged([concern]);
        for (const body of [comment(), renderMarkdown(report), renderCheckRun(report).text]) {
          const html = markdown.render(body).replace(/<code[^]*?<\/code>/g, '');
          expect(html).not.toMatch(/<img|<!--|@team|href="b"/);
          expect(html.split('</details>')).toHaveLength(html.split('<details').length);
        }
        expect(JSON.parse(renderCheckRun(report).text)).toMatchObject([{ title: text }]);
        expect(statusFor(report, settings).description).not.toMatch(/[\n😀]/u);
      }),
      PROPERTY,
    );
  });

  test('a file that several specs name is shown once, with each place and id', () => {
    const same = { subject: 'src/cart.ts', title: 'The cart was changed' };
    const concerns = ['plan', 'tasks', 'notes'].map((name) => ({
      ...drift(name),
      ...same,
      location: { path: `${name}.md`, line: 1 },
      severity: name === 'notes' ? ('WARN' as const) : ('BLOCKER' as const),
    }));
    const body = judged(concerns).comment();
    expect(body.split(same.title)).toHaveLength(2);
    expect(body).toMatch(new RegExp(`plan.md.*${concerns[0].id}.*tasks.md.*${concerns[1].id}`));
  });

  test('warnings are counted as they are shown, and a remedy that they share stands once', () => {
    const warning = (name: string, fields = {}) => blocker(name, { severity: 'WARN', ...fields });
    const again = warning('again', { subject: 'a', title: 'a' });
    const body = judged([
      warning('a'),
      warning('b', { remedy: 'Rest.' }),
      again,
      warning('c'),
    ]).comment();
    expect(body.match(/\d warnings/g)).toEqual(['3 warnings', '3 warnings']);
    expect(body.match(/To do.*/g)).toEqual([
      'To do for these 2: Correct the path.',
      'To do: Rest.',
    ]);
  });

  test.each([
    ['a wrong path', blocker('a'), ['ignore']],
    ['a changed file', drift('a'), ['update', 'ack', 'ignore']],
    ['a deleted file', drift('a', false), ['update', 'ignore']],
    ['a broken build', blocker('a', { category: 'BUILD', location: null }), ['fix', 'ignore']],
  ])('%s gets only the commands that fit, below the warnings', (_name, concern, verbs) => {
    const body = judged([concern, blocker('Mind this', { severity: 'WARN' })]).comment();
    expect(body.match(/(?<=^\/align )\w+/gm)).toEqual(verbs);
    expect(body).toMatch(/Mind this[^]*in a review[^]*\/align/);
  });

  test('long evidence starts folded', () => {
    const showing = (excerpt: string) =>
      judged([blocker('a', { evidence_refs: [{ type: 'GIT_LOG', source: 'main', excerpt }] })]);
    expect(showing('line\n'.repeat(3)).comment()).toContain('<details open>');
    expect(showing('line\n'.repeat(30)).comment()).not.toContain('<details open>');
  });

  test('only the addresses that a concern lists become links', () => {
    const url = 'https://github.test/a/b/pull/7';
    const message = `It is in ${url}, not in https://evil.test/pull/8`;
    const body = judged([blocker('a', { message, links: [{ label: '#7', url }] })]).comment();
    expect(body).toContain(`[#7](${url})`);
    expect(body).not.toContain('https://evil');
  });

  test('a pasted copy of the comment holds no command', () => {
    expect(parseCommands(judged([blocker('a'), drift('b')]).comment())).toEqual([]);
  });

  test('evidence is cut before any blocker or command is', () => {
    const long = 'é'.repeat(3000);
    const evidence_refs = [{ type: 'GIT_LOG' as const, source: 'main', excerpt: long }];
    const concerns = Array.from({ length: 200 }, (_, n) =>
      blocker(`${n}`, { title: long.slice(0, 400), message: long, evidence_refs }),
    );
    const { report, comment } = judged(concerns);
    const body = comment(21_000);
    expect(Buffer.byteLength(body)).toBeLessThanOrEqual(21_000);
    expect(concerns.filter(({ id }) => !body.includes(id))).toEqual([]);
    expect(body).toContain('/align ignore I KNOW THIS WILL BREAK');

    const { summary, text } = renderCheckRun(report);
    expect(Math.max(Buffer.byteLength(summary), Buffer.byteLength(text))).toBeLessThan(65_535);
    expect(JSON.parse(text)).toHaveLength(200);
  });
});

test('notes are folded away, and crowd out no warning', () => {
  const many = (count: number, severity: Concern['severity']) =>
    Array.from({ length: count }, (_, n) => blocker(`${severity}-${n}.`, { severity }));
  const gap = blocker('the-build', { severity: 'INFO', rule: 'NOT_CHECKED' });
  const { report, comment } = judged([...many(60, 'WARN'), ...many(200, 'INFO'), gap]);
  expect(comment(20_000)).toContain('WARN-59');
  expect(renderCheckRun(report).annotations).toHaveLength(60);
  const text = renderText(report, { paint: (_, it) => it, locate: (it) => it });
  expect(text).toContain('200 notes: 200 FILE_MISSING');
  expect(text).not.toContain('INFO-0');
  expect(text).toContain('the-build');
});
