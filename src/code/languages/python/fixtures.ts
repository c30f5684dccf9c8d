import { captured } from '../../../core/pattern.js';
import { wholeWord } from '../../../core/words.js';
import type { CodeFiles } from '../../files.js';
import type { Lookup, Module } from '../../lookup.js';
import { FIXTURES } from '../../model.js';
import { dependenciesAt, manifestsAbove } from './manifests.js';

/** Those of pytest, and of the plugins that `KNOWN_PLUGIN` lists or that come with a library. */
const PROVIDED =
  /^(request|pytestconfig|cache|cap(sys|fd|log|teesys)\w*|monkeypatch|recwarn|subtests|tmp_?(path|dir)(_factory)?|record_\w+|doctest_namespace|pytester|testdir|(\w+_)?mocker|event_loop\w*|(unused|free)_(tcp|udp)_port\w*|anyio_\w+|worker_id|testrun_uid|(no_)?cover|cov|benchmark|faker|freezer|time_machine|snapshot|(httpx|respx|requests)_mock|aiohttp_\w+|celery_\w+|fs)$/;
const KNOWN_PLUGIN =
  /^pytest_(asyncio|cov|mock|xdist|timeout|benchmark|httpx|freezer|freezegun|randomly|rerunfailures|sugar|html|env|dotenv|order|split|testmon|watch\w*|instafail|clarity|subtests|repeat|forked|json_report|ini_options)$/;
const FIXTURE = /@[\w.]*fixture\b[^]{0,300}?\bdef (\w+)/g;
/** With one of these, a fixture of any file may be in reach. */
const BRINGS_IN = /\bpytest_plugins\b|\bimport \*/;

export type FixtureLookup =
  | 'in reach'
  | 'unknown'
  /** `elsewhere` are the files out of reach that have it. */
  | { elsewhere: string[]; inReach: string[] };

function fixturesIn(text = ''): string[] {
  return captured(text, FIXTURE);
}

/** The files with this fixture that a text names as plugins, or takes all names from. */
async function broughtIn(name: string, text: string, files: CodeFiles): Promise<string[]> {
  const plugins = /^pytest_plugins\b.*?= *([[(][^\])]*|.*)/m.exec(text)?.[1] ?? '';
  const modules = [
    ...captured(plugins, /["']([\w.]+)["']/g),
    ...captured(text, /^from \.*([\w.]+) import \*/gm),
  ];
  const paths = modules.flatMap((it) => files.named(`${it.replaceAll('.', '/')}.py`));
  const texts = await Promise.all(paths.map((it) => files.text(it)));
  return paths.filter((_, index) => fixturesIn(texts[index]).includes(name));
}

/** The nearest file that declares or imports a fixture for a test in the file at `path`. */
export async function homeOfFixture(
  name: string,
  path: string,
  files: CodeFiles,
): Promise<Lookup<Module>> {
  const gives = new RegExp(
    String.raw`(\bdef |\bimport .*|\bname=.|^ +)\b${name}(\(|["']|,?$|, )`,
    'm',
  );
  for (const file of [path, ...files.above(path, 'conftest.py')]) {
    const text = (await files.text(file)) ?? '';
    const homes = gives.test(text) ? [file] : await broughtIn(name, text, files);
    if (homes.length > 0)
      return { found: { specifier: FIXTURES, files: homes, mayHaveMoreNames: true } };
  }
  return { unknown: 'a plugin may have the fixture' };
}

/** Whether pytest would find a fixture for a test in the file at `path`, or else in any file. */
export async function lookUpFixture(
  name: string,
  path: string | null,
  files: CodeFiles,
): Promise<FixtureLookup> {
  if (PROVIDED.test(name)) return 'in reach';
  const reach =
    path === null ? files.named('conftest.py') : [path, ...files.above(path, 'conftest.py')];
  const texts = await Promise.all(reach.map(async (it) => (await files.text(it)) ?? ''));
  const word = wholeWord(name);
  if (texts.some((text) => word.test(text))) return 'in reach';

  const holders = await files.search(word, (it) => it.endsWith('.py'), `the fixture \`${name}\``);
  if (!holders) return 'unknown';
  const sources = await Promise.all(holders.map(async (it) => (await files.text(it)) ?? ''));
  const elsewhere = holders.filter((_, index) => fixturesIn(sources[index]).includes(name));
  const answer = { elsewhere, inReach: texts.flatMap(fixturesIn) };
  if (elsewhere.length > 0) {
    const isOwnedByTests = elsewhere.every((it) =>
      /(^|\/)(test_\w+|\w+_test|conftest)\.py$/.test(it),
    );
    return path === null || !isOwnedByTests || texts.some((it) => BRINGS_IN.test(it))
      ? 'unknown'
      : answer;
  }
  const asParameter = new RegExp(`def test\\w*\\([^)]*\\b${name}\\b`);
  const manifests = await Promise.all(
    manifestsAbove(path ?? '', files).map((it) => files.derived(dependenciesAt, it)),
  );
  const hasPlugin = manifests
    .flat()
    .some((it) => it?.startsWith('pytest_') && !KNOWN_PLUGIN.test(it));
  return hasPlugin || sources.some((text) => asParameter.test(text)) ? 'unknown' : answer;
}
