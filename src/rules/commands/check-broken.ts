import { flatMapAsync } from '../../core/group.js';
import { selectedTests } from '../../facts/claims/selected-test.js';
import { soughtTexts } from '../../facts/claims/sought-text.js';
import { lineForbiddenBy, searchesThatMust } from '../../facts/commands/searches.js';
import { allOf, eachAbsent } from '../absent.js';
import { quotedLine } from '../evidence.js';
import { eachSpec, type Rule } from '../rule.js';
import { listed, remedyWith } from '../wording.js';

const noTests = eachAbsent(selectedTests, ({ name, selector: { within } }, { near }) => ({
  subject: name,
  title: `No test matches \`${name}\``,
  message: `The spec runs the tests that match \`${name}\`${within.length > 0 ? ` in ${listed(within)}` : ''}. There is none, and no step adds one, so the command fails or passes without testing anything.`,
  remedy: remedyWith(near, 'add a step that writes the test'),
  fingerprint: 'selector',
}));

const unwrittenTexts = eachAbsent(soughtTexts, ({ name }, { lack: files }) => ({
  subject: name,
  path: files[0],
  title: `No step puts \`${name}\` in ${listed(files)}`,
  message: `A check must find \`${name}\` in ${listed(files)}. It is not there, and no step changes the file.`,
  remedy: 'Correct the pattern or the file, or add a step that writes it there.',
  fingerprint: files.join(),
}));

const forbiddenTexts = eachSpec(async (spec, context) =>
  flatMapAsync(await searchesThatMust('fail', spec, context), async (check) => {
    const written = await lineForbiddenBy(check, spec, context);
    if (!written) return [];
    const { at, search } = check;
    const finding = {
      at,
      subject: search.pattern,
      path: written.path,
      title: `A step writes \`${search.pattern}\`, which its check forbids`,
      message: `A check must not find \`${search.pattern}\` in \`${written.path}\`, but the code at line ${written.line} puts it there.`,
      remedy: 'Take it out of the code, comments included, or narrow the pattern.',
      fingerprint: `forbidden in ${written.path}`,
      evidence: [quotedLine(spec.document, written.line)],
    };
    return [finding];
  }),
);

export const checkBroken: Rule = {
  name: 'CHECK_BROKEN',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'certain',
  docs: {
    summary: 'A check of the spec cannot pass, or passes without testing anything.',
    description:
      'Reports a test selector that matches no test: `::Name` of pytest, `-run` of Go, the filter of ' +
      '`cargo test`, `-Dtest` of Maven, `--tests` of Gradle, and `--filter` of `dotnet` and PHPUnit. ' +
      'Tests that a plan adds without showing their code may have any name, and raise nothing. It ' +
      'also reports a `grep` or `rg` that must find what its file lacks though no step changes the ' +
      "file, and one that must not find what the plan's own code writes there.",
    wrong: 'Run `go test ./store -run TestConnect`, where the only test is `TestOpen`.',
    right: 'Run `go test ./store -run TestOpen`.',
  },
  check: allOf(noTests, unwrittenTexts, forbiddenTexts),
};
