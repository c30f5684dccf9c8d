import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { align } from '../../src/alignment/align.js';
import { applyCommand } from '../../src/alignment/apply.js';
import { type AlignVerb, isRefusal } from '../../src/alignment/command.js';
import { atHead, emptyLedger } from '../../src/alignment/ledger.js';
import { foldOverflow } from '../../src/alignment/overflow.js';
import { parseCommands } from '../../src/alignment/parse.js';
import { objectionTo } from '../../src/alignment/permit.js';
import type { Concern } from '../../src/core/concern.js';
import type { Access } from '../../src/core/ports/github.js';
import { blocker, drift, SPEC } from '../support/concerns.js';
import { PROPERTY } from '../support/property.js';

const TOKEN = 'I KNOW THIS WILL BREAK';
const [A, B] = ['COMP-1a2b3c4d', 'COMP-00ff00ff'];

describe('parseCommands', () => {
  test.each([
    ['/align check', { verb: 'check' }],
    ['Thanks!\r\n\r\n  /ALIGN   Check.  \r\nBye', { verb: 'check' }],
    ['\uFEFF/align\u00A0quit', { verb: 'quit' }],
    ['> earlier\n\n/align check', { verb: 'check' }],
    ['```\ncode\n```\n/align check', { verb: 'check' }],
    ['Use `<pre>` here\n<img src="x">\n/align check', { verb: 'check' }],
    ['<details><pre>\nlog\n</pre></details>\n/align check', { verb: 'check' }],
    ['<pre>\n\n    log</pre>\n\n/align check', { verb: 'check' }],
    ['- ```\n  code\n  ```\n\n/align check', { verb: 'check' }],
    ['- Mended the path\n/align check', { verb: 'check' }],
    ['<img src="x">\n/align check', { verb: 'check' }],
    ['What does <!-- mean?\n/align check', { verb: 'check' }],
    ['<!--\n```\n-->\n/align check\n---', { verb: 'check' }],
    ['/align guide wrap `<b>` in <code>x</code>', { text: 'wrap `<b>` in <code>x</code>' }],
    ['/align', { verb: 'help' }],
    [`/align ack ${A.toUpperCase()}, \`${B.toLowerCase()}\` fine`, { ids: [A, B], reason: 'fine' }],
    [`/align undo ${A},${B}`, { ids: [A, B] }],
    [`/align ack ${A} and ${B} and so on`, { ids: [A, B], reason: 'and so on' }],
    ['/align ack 1a2b3c4d', { ids: [A] }],
    ['/align ack COMP-12 typo', { ids: ['COMP-12'] }],
    ['/align ack compatible with `total`', { ids: [], reason: 'compatible with `total`' }],
    [`/align ignore ${A} ${TOKEN} ship it`, { verb: 'ignore', ids: [A], reason: 'ship it' }],
    [`/align ignore ${TOKEN} ${A}`, { verb: 'ignore', ids: [A], reason: '' }],
    ['/align plan `docs/a.md` —auction', { auction: true, spec: 'docs/a.md' }],
    ['/align guide keep the *old* API', { verb: 'guide', text: 'keep the *old* API' }],
  ])('reads %j', (body, command) => {
    expect(parseCommands(body)).toMatchObject([command]);
  });

  test.each([
    'Try /align check',
    '/alignment check',
    '`/align check`',
    '`a\n/align check\nb`',
    '> /align check',
    '> a quote runs on\n/align check',
    '- /align check',
    '    /align check',
    '```\n/align check',
    '~~~~\n~~~\n/align check\n~~~~',
    '<!--\n\n/align check\n\n-->',
    '<blockquote>\n\n/align check\n\n</blockquote>',
    '<PRE>\n/align check',
    '<details><pre>\n/align check\n</pre></details>',
    '<details><summary>Log</summary>\n\n/align check\n\n</details>',
    'It said <code>\n\n/align check\n\n</code>',
    '<blockquote><blockquote>a</blockquote>\n\n/align check\n</blockquote>',
    '<div>\n```\n/align check\n```\n</div>',
    '- ```\n  /align check\n  ```',
    '1. ~~~\n   /align check\n   ~~~',
    '1. Comment this:\n\n    /align check',
    'A note <!--\n/align check\n-->',
    'A note <!--\n\n/align check\n\n-->',
    '- > a quote\n  /align check',
    '- > a quote\n/align check',
    '# /align check',
    'a | b\n--|--\n/align check | c',
    '<img alt="\n/align check\n">',
    '[//]: # (\n/align check\n)',
  ])('finds none in %j', (body) => {
    expect(parseCommands(body)).toEqual([]);
  });

  test.each([
    ['/align ignore', `/align ignore ${TOKEN}`],
    [`/align ignore ${A} ${TOKEN.toLowerCase()}`, `/align ignore ${A} ${TOKEN}`],
    [`/align ignore ${TOKEN}S`, `/align ignore ${TOKEN}`],
    [`/align ignore because ${TOKEN}`, `/align ignore ${TOKEN}`],
    [`/align acknowledge ${A}`, `/align ack ${A}`],
    ['/align udpate', '/align update'],
    ['/align constructor', '/align help'],
    ['/align guide', '/align guide TEXT'],
  ])('gives the right command for %j', (body, instead) => {
    expect(parseCommands(body)).toEqual([{ reason: expect.any(String), instead }]);
  });

  const pieces = [
    '/align ',
    'ignore ',
    'ack ',
    TOKEN,
    A,
    '\n',
    '\n\n',
    ' ',
    '`',
    '```',
    '> ',
    '<!--',
    '-->',
  ];
  const bodies = fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.string()), { size: 'medium' })
    .map((all) => all.join(''));

  test('reads any text the same with either line end, and none of it once quoted', () => {
    fc.assert(
      fc.property(bodies, (body) => {
        expect(parseCommands(body.replaceAll('\n', '\r\n'))).toEqual(parseCommands(body));
        expect(parseCommands(body.replace(/^/gm, '> '))).toEqual([]);
      }),
      PROPERTY,
    );
  });
});

/** Checks and commands in turn, as comments 1, 2, 3 and so on. */
function conversation(...turns: (string | Concern[] | { concerns: Concern[]; text: string })[]) {
  let ledger = emptyLedger('head');
  let found = { concerns: [] as Concern[], specDigests: new Map([[SPEC, ['first']]]) };
  const refusals = [];
  for (const [index, turn] of turns.entries()) {
    if (typeof turn === 'string') {
      const [command] = parseCommands(turn);
      const origin = { by: 'writer', at: '2026-01-01T00:00:00Z', comment: index + 1 };
      const result = isRefusal(command) ? command : applyCommand(ledger, command, origin);
      if (isRefusal(result)) refusals.push(result);
      else ledger = result;
    } else {
      const { concerns, text } = Array.isArray(turn) ? { concerns: turn, text: 'first' } : turn;
      found = { concerns, specDigests: new Map([[SPEC, [text]]]) };
      ({ ledger } = align(found, ledger, index));
    }
  }
  const { verdict } = align(found, ledger, turns.length);
  return {
    ...verdict,
    ledger,
    refusals,
    resolutions: verdict.issues.map((issue) => issue.resolution),
  };
}

describe('align', () => {
  const [changed, deleted, missing] = [
    drift('changed'),
    drift('deleted', false),
    blocker('missing'),
  ];
  const all = [changed, deleted, missing];
  const edited = { concerns: all, text: 'second' };
  const IGNORE = `/align ignore ${TOKEN}`;

  test.each([
    [
      'ack takes only drift on a file that exists',
      [all, '/align ack'],
      ['ACKNOWLEDGE', null, null],
    ],
    [
      'ignore spares an earlier ack',
      [all, '/align ack', IGNORE],
      ['ACKNOWLEDGE', 'IGNORE', 'IGNORE'],
    ],
    ['ids narrow a command', [all, `/align ignore ${missing.id} ${TOKEN}`], [null, null, 'IGNORE']],
    [
      'undo withdraws by id',
      [all, IGNORE, `/align undo ${deleted.id}`],
      ['IGNORE', null, 'IGNORE'],
    ],
    ['a later blocker is not covered', [[changed], IGNORE, all], ['IGNORE', null, null]],
    ['nor is one that was away', [all, [changed], IGNORE, all], ['IGNORE', null, null]],
    ['a waiver outlives an absence', [[missing], IGNORE, [], [missing]], ['IGNORE']],
    ['update alone settles nothing', [all, '/align update'], [null, null, null]],
    ['an edit alone settles nothing', [all, edited], [null, null, null]],
    [
      'an edit and then update',
      [all, edited, '/align update'],
      ['UPDATE_SPEC', 'UPDATE_SPEC', null],
    ],
    [
      'update and then an edit',
      [all, '/align update', edited, '/align fix'],
      ['UPDATE_SPEC', 'UPDATE_SPEC', null],
    ],
    ['an edit that is taken back', [all, '/align update', edited, all], [null, null, null]],
    ['fix counts once the blocker is gone', [[missing], '/align fix', []], ['FIX_CODE']],
    ['fix may follow the push', [[missing], [], '/align fix'], ['FIX_CODE']],
    ['a push needs no command', [[missing], []], []],
  ])('%s', (_name, turns, resolutions) => {
    const result = conversation(...turns);
    expect(result).toMatchObject({ resolutions, refusals: [] });
    expect(result.status).toBe(resolutions.includes(null) ? 'NEEDS_ALIGNMENT' : 'COMPLETE');
  });

  const aliased = (name: string, fields = {}) =>
    ({ ...drift(name), aliases: ['shared'], ...fields }) as Concern;
  const [first, second] = [aliased('first'), aliased('second')];
  const changedAgain = { ...drift('again'), subject: changed.subject };
  const many = Array.from({ length: 230 }, (_, index) => blocker(`file ${index}`));

  test.each([
    ['a decision passes by an alias', [[first], '/align ack', [second]], ['ACKNOWLEDGE']],
    [
      'but not from a blocker that is still there',
      [[first], '/align ack', [first, second]],
      ['ACKNOWLEDGE', null],
    ],
    [
      'nor an ack to a file that is gone',
      [[first], '/align ack', [aliased('gone', { drift: { fileExists: false } })]],
      [null],
    ],
    [
      'blockers that become one keep a decision on any of them',
      [all, `/align ignore ${deleted.id} ${TOKEN}`, [{ ...changed, aliases: [deleted.hash] }]],
      ['IGNORE'],
    ],
    [
      'undo ends a decision under all its ids',
      [[first], IGNORE, [second], `/align undo ${first.id}`, [first]],
      [null],
    ],
    ['new evidence is no fix', [[changed], '/align update', [changedAgain], '/align fix'], [null]],
    [
      'but an edit before it was one',
      [[changed], '/align update', { concerns: [changedAgain], text: 'second' }],
      [null, 'UPDATE_SPEC'],
    ],
  ])('%s', (_name, turns, resolutions) => {
    expect(conversation(...turns)).toMatchObject({ resolutions, refusals: [] });
  });

  test.each([
    ['a listed one goes', many.slice(1), 0],
    ['a folded one goes', many.slice(0, -1), 0],
    ['so many go that none is folded', many.slice(100), 0],
    ['a new one is listed', [missing, ...many], 1],
    ['a new one is folded', [...many, missing], 1],
  ])('of 230 overridden blockers, when %s', (_name, later, open) => {
    const { resolutions } = conversation(foldOverflow(many), IGNORE, foldOverflow(later));
    expect(resolutions.filter((resolution) => resolution === null)).toHaveLength(open);
  });

  test.each([
    [[IGNORE, all], '/align check'],
    [[[changed], `/align ack ${A}`], `/align ack ${changed.id}`],
    [[all, `/align ack ${changed.id} ${missing.id}`], `/align ack ${changed.id}`],
    [[[missing], '/align ack'], `/align ignore ${missing.id} ${TOKEN}`],
    [[all, '/align undo'], '/align check'],
  ])('refuses case %# whole, and names the right command', (turns, instead) => {
    const { refusals, resolutions } = conversation(...turns);
    expect(refusals).toMatchObject([{ instead }]);
    expect(resolutions.filter(Boolean)).toEqual([]);
  });

  test('a command is dated by the clock as well as by its id', () => {
    const { ledger } = conversation([missing]);
    const entries = ledger.entries.map((entry) => ({ ...entry, listedAt: '2026-01-01T00:01:00Z' }));
    const ignoreAt = (at: string) =>
      applyCommand(
        { ...ledger, entries },
        { verb: 'ignore', ids: [], reason: '' },
        { by: 'x', at, comment: 9 },
      );
    expect(isRefusal(ignoreAt('2026-01-01T00:00:50Z'))).toBe(true);
    expect(isRefusal(ignoreAt('2026-01-01T00:01:00Z'))).toBe(false);
  });

  test('quit holds until a push or an accepted command', () => {
    const { status, ledger } = conversation(all, '/align quit', '/align undo');
    expect(status).toBe('ABORTED');
    expect(atHead(ledger, 'next').head.aborted).toBeNull();
    expect(conversation(all, '/align quit', '/align check').status).toBe('NEEDS_ALIGNMENT');
  });

  test('the blockers past 200 form one, which changes with any of them', () => {
    const folded = foldOverflow(many);
    expect([folded.length, folded[200].title]).toEqual([201, 'And 30 more blockers']);
    expect(foldOverflow([...many.slice(0, -1), missing])[200].id).not.toBe(folded[200].id);
  });

  test('folded blockers are no failed command, which a build of the merge could settle', () => {
    const failure = blocker('npm test', { project: '.' });
    expect(foldOverflow([...many.slice(0, 200), failure, missing])[200].project).toBeNull();
  });
});

test.each<[string, Access, object, AlignVerb[]]>([
  ['a stranger', 'none', {}, []],
  ['an author without access', 'none', { isAuthor: true }, ['quit']],
  ['a trusted bot', 'admin', { isTrustedBot: true }, ['quit', 'plan']],
  ['a writer', 'write', {}, ['quit', 'plan']],
  ['an author who is admin', 'admin', { isAuthor: true }, ['quit', 'plan', 'undo']],
  ['an admin', 'admin', {}, ['quit', 'plan', 'undo', 'ack', 'ignore']],
])('under a strict policy, %s has these commands', (_name, access, traits, allowed) => {
  const commenter = { access, isAuthor: false, isTrustedBot: false, ...traits };
  const policy = { override_permission: 'maintain', allow_self_override: false } as const;
  const verbs: AlignVerb[] = ['quit', 'plan', 'undo', 'ack', 'ignore'];
  expect(verbs.filter((verb) => !objectionTo(verb, commenter, policy))).toEqual(allowed);
});
