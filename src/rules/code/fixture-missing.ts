import { respelling } from '../../core/correction.js';
import { fixturesInCode } from '../../facts/claims/fixture.js';
import { eachAbsent } from '../absent.js';
import type { Rule } from '../rule.js';
import { listed, remedyWith } from '../wording.js';

export const fixtureMissing: Rule = {
  name: 'FIXTURE_MISSING',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'certain',
  docs: {
    summary: "A test in the spec's code takes a pytest fixture that is not in reach.",
    description:
      'Neither pytest, the test file, a `conftest.py` above it nor the spec defines the fixture. In a project with a pytest plugin that is not well known, only a fixture of another test file is reported.',
    wrong: 'def test_seed(test_db): …',
    right: 'def test_seed(db_conn): …',
  },
  check: eachAbsent(fixturesInCode, ({ name }, { near, lack: homes }) => {
    const elsewhere =
      homes.length > 0 ? ` It is defined in ${listed(homes)}, where pytest will not look.` : '';
    return {
      subject: name,
      title: `No fixture \`${name}\` is in reach`,
      message: `A test takes \`${name}\`, which neither its file nor a \`conftest.py\` above it defines.${elsewhere}`,
      remedy: remedyWith(near, 'add a step that puts the fixture in a `conftest.py`'),
      correction: respelling(name, near),
    };
  }),
};
