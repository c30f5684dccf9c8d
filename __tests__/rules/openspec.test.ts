import { describe, expect, test } from '@jest/globals';
import { collectOpenPlans } from '../../src/facts/open-plans.js';
import { createSpecReader } from '../../src/spec/reader.js';
import { check, checkFiles, checkRepo, settingsOf } from '../support/check.js';
import { repositoryOf } from '../support/repository.js';

const MAIN = 'openspec/specs/login/spec.md';
const DELTA = 'openspec/changes/shorter/specs/login/spec.md';
const ARCHIVED = 'openspec/changes/archive/2026-01-01-a/specs/login/spec.md';
const PROPOSAL = { 'openspec/changes/shorter/proposal.md': '## Why\nToo long.\n' };
const IDLE = 'Idle sessions end';

const block = (name, time = 'an hour', scenarios = ['idle']) =>
  `### Requirement: ${name}\nThe shop SHALL ask again after ${time}.\n\n${scenarios.map((it) => `#### Scenario: ${it}\n- **WHEN** it passes\n`).join('\n')}\n`;
const section = (kind, ...entries) => `## ${kind} Requirements\n\n${entries.join('')}`;
const rename = (from, to) =>
  section('RENAMED', `- FROM: \`### Requirement: ${from}\`\n- TO: \`### Requirement: ${to}\`\n`);
const main = (time?, other?) => ({
  [MAIN]: `# Login\n\n## Requirements\n\n${block(IDLE, time)}${block('Codes expire', other)}`,
});
const SHORTER = section('MODIFIED', block(IDLE, 'a minute'));

describe('DELTA_NOT_ARCHIVABLE', () => {
  const refusals = async (delta, base = {}) => {
    const branch = { ...PROPOSAL, [DELTA]: delta };
    return (await checkFiles({ base: { ...main(), ...base }, branch })).of('DELTA_NOT_ARCHIVABLE');
  };

  test.each([
    [section('MODIFIED', block('Idle session ends')), 'no requirement of exactly that name', IDLE],
    [section('MODIFIED', block('Idle sessions')), 'no requirement of exactly that name', IDLE],
    [section('ADDED', block(IDLE, 'a day')), 'already has', null],
    [section('ADDED', block('Guests', 'a day', [])), 'no scenario', null],
    [SHORTER + section('REMOVED', `### Requirement: ${IDLE}\n`), 'another entry', null],
    [section('REMOVED', '- `### Requirement: idle sessions end`\n'), 'exactly that name', IDLE],
    [section('ADDED', block(IDLE.toLowerCase())), 'already has', null],
    [section('ADDED', block('Guests').replace(/- .*/, '')), 'no scenario', null],
    [SHORTER + rename('Codes expire', 'B').replace(/- TO.*/, ''), 'only one side', null],
    [SHORTER + section('ADDDED', block('Guests')), 'would lose `Guests`', null],
    [rename(IDLE, 'codes  expire'), 'already has', null],
    [rename(IDLE, 'Codes expire'), 'already has', null],
    [rename('Guests', 'Visitors'), 'exactly that name', null],
    [rename(IDLE, 'Sessions end') + SHORTER, 'renames it first', 'Sessions end'],
    [`## Requirements\n\n${block('Guests')}`, 'finds no requirement', null],
  ])('refuses %#: %s', async (delta, fault, suggestion) => {
    expect(await refusals(delta)).toMatchObject([
      {
        severity: 'WARN',
        message: expect.stringContaining(fault),
        suggestion,
        location: { path: DELTA },
      },
    ]);
  });

  test.each([
    ['an amendment', SHORTER],
    ['an amendment with a BOM and CRLF', `\uFEFF${SHORTER.replaceAll('\n', '\r\n')}`],
    ['other bullets', rename(IDLE, 'Ends').replaceAll('- ', '* ')],
    ['a closed heading', section('MODIFIED', block(`${IDLE} ###`))],
    ['a repeated section', section('ADDED', block('Guests')) + section('ADDED', 'None.\n')],
    ['a rename, then an amendment', rename(IDLE, 'Ends') + section('MODIFIED', block('Ends'))],
    ['a name that a rename frees', rename(IDLE, 'Ends') + section('ADDED', block(IDLE, 'a day'))],
    ['what is applied already', rename('Old', IDLE) + section('ADDED', block('Codes expire'))],
    ['the removal of what is gone', section('REMOVED', '### Requirement: Guests\n')],
    ['a header in a fence', `${SHORTER}\`\`\`\n### Requirement: Guests\n\`\`\`\n`],
  ])('accepts %s', async (_name, delta) => {
    expect(await refusals(delta)).toEqual([]);
  });

  test.each([
    ['## Requirements', '## ADDED Requirements', {}, 'WARN'],
    ['## Requirements', '## Behaviour', {}, 'WARN'],
    ['Codes expire', IDLE, {}, 'WARN'],
    ['## Requirements', '## ADDED Requirements', { [ARCHIVED]: SHORTER }, 'INFO'],
  ])('a main spec with %j as %j takes no delta', async (right, wrong, archive, severity) => {
    const base = { [MAIN]: main()[MAIN].replace(right, wrong), ...archive };
    expect(await refusals(SHORTER, base)).toMatchObject([{ subject: MAIN, severity }]);
  });

  test.each([
    ['login.md', SHORTER, 1],
    ['spec.md', SHORTER, 1],
    ['login/notes.md', '## Notes\n', 0],
  ])('OpenSpec reads no delta from specs/%s', async (name, text, count) => {
    const path = `openspec/changes/shorter/specs/${name}`;
    const { raised } = await checkFiles({ base: main(), branch: { [path]: text } });
    expect(raised('DELTA_NOT_ARCHIVABLE')).toEqual(Array(count).fill(`WARN ${path}`));
  });

  test('refuses a modification that leaves out a scenario', async () => {
    const base = { [MAIN]: `## Requirements\n\n${block(IDLE, 'a day', ['idle', 'away'])}` };
    expect(await refusals(SHORTER, base)).toMatchObject([
      { severity: 'WARN', message: expect.stringContaining('leaves out scenarios') },
    ]);
  });

  test.each([
    [['a', 'b'], 'INFO'],
    [['a', 'b', 'c'], 'WARN'],
  ])('the scenarios %j, traded for as many, are a %s', async (old, severity) => {
    const base = { [MAIN]: `## Requirements\n\n${block(IDLE, 'a day', old)}` };
    const delta = section(
      'MODIFIED',
      block(
        IDLE,
        'a day',
        old.map((it) => `new ${it}`),
      ),
    );
    expect(await refusals(delta, base)).toMatchObject([{ severity }]);
  });

  test('accepts a requirement that another open change adds, but not an archived one', async () => {
    const delta = section('MODIFIED', block('Guests'));
    const added = (change) => ({
      [`openspec/changes/${change}/specs/login/spec.md`]: section('ADDED', block('Guests')),
    });
    expect(await refusals(delta, added('guests'))).toEqual([]);
    expect(await refusals(delta, added('archive/guests'))).toHaveLength(1);
  });

  test('one wrong heading is one concern, which a decision on any requirement covers', async () => {
    const [first] = await refusals(section('MODIFIED', block('Guests')));
    const [second] = await refusals(section('MODIFIED', block('Tokens')));
    expect(await refusals(section('MODIFIED', block('Guests'), block('Tokens')))).toMatchObject([
      { id: first.id, aliases: [second.hash], message: expect.stringContaining('`Tokens`') },
    ]);
  });

  test('requirements without a scenario are one concern', async () => {
    const bare = ['Guests', 'Tokens'].map((name) => block(name, 'a day', []));
    expect(await refusals(section('ADDED', ...bare))).toMatchObject([{ subject: 'Guests' }]);
  });

  test('a change that the branch only renames is left alone', async () => {
    const files = { ...PROPOSAL, [DELTA]: section('MODIFIED', block('Guests')) };
    const moves = Object.entries(files).flatMap(([path, text]) => [
      [path, null],
      [path.replace('shorter', 'v2-shorter'), text],
    ]);
    const { all } = await check({
      base: { ...main(), ...files },
      branch: Object.fromEntries(moves),
    });
    expect(all).toEqual([]);
  });

  test.each([
    ['shorter', 1],
    ['longer', 2],
  ])('another delta without entries, in the change %s, makes %d concerns', async (name, count) => {
    const other = `openspec/changes/${name}/specs/cart/spec.md`;
    const branch = { ...PROPOSAL, [DELTA]: '# Login\n', [other]: '# Cart\n' };
    const { of } = await checkFiles({ base: main(), branch });
    expect(of('DELTA_NOT_ARCHIVABLE')).toHaveLength(count);
  });

  test.each([
    ['the main spec has it', main()[MAIN], {}, 'INFO'],
    ['the main spec differs', main('a day')[MAIN], {}, 'WARN'],
    ['the team archives by hand', main('a day')[MAIN], { [ARCHIVED]: main()[MAIN] }, 'INFO'],
    ['the team archives with OpenSpec', main('a day')[MAIN], { [ARCHIVED]: SHORTER }, 'WARN'],
  ])('a whole spec as a delta, when %s', async (_name, delta, base, severity) => {
    expect(await refusals(delta, base)).toMatchObject([{ severity }]);
  });

  test('blocks only a branch that edits the delta, with or without its proposal', async () => {
    const wrong = { [DELTA]: section('MODIFIED', block('Guests')) };
    const settings = { severity: { DELTA_NOT_ARCHIVABLE: 'BLOCKER' } };
    const raised = async (base, branch) =>
      (await checkFiles({ base: { ...main(), ...base }, branch, settings })).all;
    expect(await raised(PROPOSAL, wrong)).toEqual(['BLOCKER DELTA_NOT_ARCHIVABLE Guests']);
    expect(await raised(wrong, PROPOSAL)).toEqual(['WARN DELTA_NOT_ARCHIVABLE Guests']);
    expect(await raised(wrong, { 'README.md': 'Shop' })).toEqual([]);
  });
});

describe('REQUIREMENT_CONFLICT', () => {
  const branch = { ...PROPOSAL, [DELTA]: SHORTER };

  test.each([
    ['rewrites the requirement', main('a day'), [`WARN ${IDLE}`]],
    ['rewrites another', main(undefined, 'a day'), []],
    ['wraps its lines', main('an\nhour'), []],
    ['takes the text of the delta', main('a minute'), []],
  ])('when base %s', async (_name, later, expected) => {
    const { raised } = await checkFiles({ base: main(), branch, later });
    expect(raised('REQUIREMENT_CONFLICT')).toEqual(expected);
  });

  test('outlasts a merge of base, and ends with an edit of the delta', async () => {
    const { repo } = await check({ base: main(), branch, later: main('a day') });
    const raised = async () => (await checkRepo(repo)).raised('REQUIREMENT_CONFLICT');
    repo.git('merge', '--no-edit', 'main');
    expect(await raised()).toEqual([`WARN ${IDLE}`]);
    repo.commit({ [DELTA]: section('MODIFIED', block(IDLE, 'half a day')) });
    expect(await raised()).toEqual([]);
  });

  test('names the open pull request that amends the same requirement', async () => {
    const { repo } = await check({ base: main(), branch });
    const rivals = [
      { 'openspec/changes/longer/specs/login/spec.md': section('MODIFIED', block(IDLE, 'a day')) },
      { 'openspec/changes/codes/specs/login/spec.md': section('MODIFIED', block('Codes expire')) },
      { 'openspec/changes/admin/specs/admin/spec.md': SHORTER },
      branch,
    ].map((files, number) => {
      repo.git('branch', `rival-${number}`, 'main');
      repo.commitOn(`rival-${number}`, files);
      const head = repo.git('rev-parse', `rival-${number}`);
      return { number, url: `https://example.test/pull/${number}`, head };
    });
    const settings = await settingsOf();
    const base = { commit: repo.git('rev-parse', 'main') };
    const sources = { repository: repositoryOf(repo), reader: createSpecReader(settings) };
    const openPlans = () => collectOpenPlans({ ...sources, settings, base }, rivals);
    const { of } = await checkRepo(repo, { request: { openPlans } });
    expect(of('REQUIREMENT_CONFLICT')).toMatchObject([{ subject: IDLE, links: [{ label: '#0' }] }]);
  });
});
