import { describe } from '@jest/globals';
import { create, fence, type PlanCase, planCases } from '../../support/plan-code.js';

const LACKS = ['MEMBER_MISSING Pot.colour'];
const POTS = 'class Pot:\n    size = 1\nclass Tub:\n    colour = 1';
const base = { 'yard/__init__.py': '', 'yard/pots.py': POTS };
const IMPORTS = 'import pytest\nfrom yard.pots import *\n';

describe("pytest's fixtures", () => {
  const test = (before = '', head = 'def test_a(pot)') =>
    create('tests/beds/test_a.py', `${IMPORTS}${before}\n${head}:\n    assert pot.colour`);
  const fixture = (rest: string) => `@pytest.fixture\ndef pot${rest}`;
  const conftest = (rest: string) => ({ 'tests/conftest.py': IMPORTS + fixture(rest) });
  planCases({ ...base, ...conftest('() -> Pot: pass') }, [
    ['an annotated one', test(), LACKS],
    ['one that yields', test(), LACKS, conftest('() -> Iterator[Pot]:\n    yield g()')],
    ['one that makes it', test(), LACKS, conftest('():\n    it = Pot()\n    yield it')],
    ['one of the same file', test(fixture('():\n    return Pot()')), LACKS, conftest('(): pass')],
    [
      'one that is bound again',
      test(),
      [],
      conftest('():\n    it = Pot()\n    it = g(it)\n    return it'),
    ],
    ['one that sets the member', test(), [], conftest('() -> Pot:\n    it.colour = 1')],
    [
      'a nearer one',
      test(),
      [],
      { 'tests/beds/conftest.py': IMPORTS + fixture('() -> Tub: pass') },
    ],
    [
      'a nearer one that is imported',
      test(),
      [],
      { 'tests/beds/conftest.py': 'from kit import pot' },
    ],
    ...['pytest_plugins = [\n    "yard.kit",\n]', 'from yard.kit import *'].map(
      (text): PlanCase => [
        `one that comes by ${text}`,
        test(),
        LACKS,
        { 'tests/conftest.py': text, 'yard/kit.py': IMPORTS + fixture('() -> Pot: pass') },
      ],
    ),
    [
      'one that the plan adds',
      create('tests/beds/conftest.py', IMPORTS + fixture('(): pass')) + test(),
      [],
    ],
    ['a parameter of the test', test('@pytest.mark.parametrize("pot", ALL)'), []],
    ['a parameter of a helper', test('', 'def check(pot)'), []],
    [
      'one whose body the plan changes',
      `Modify \`tests/conftest.py\`:\n${fence('diff', '@@\n-    return Pot()\n+    return Tub()')}${test()}`,
      [],
      conftest('():\n    return Pot()'),
    ],
  ]);
});

describe('what a Python function gives', () => {
  const gives = (declared: string, use: string, found: string[]): PlanCase => [
    `${use} after ${declared}`,
    create('yard/beds.py', `from yard.pots import *\nasync def f():\n    ${use}`),
    found,
    { 'yard/pots.py': `${POTS}\n${declared}` },
  ];
  const shed = (body: string) => `class Shed:\n    ${body}`;
  const opened = '@contextmanager\ndef opened() -> Iterator[Pot]:\n    yield g()';
  planCases(base, [
    gives('def make():\n    return Pot()', 'make().colour', LACKS),
    gives('def make(a):\n    if a: return Pot()\n    return Tub()', 'make(1).colour', []),
    gives('def make():\n    yield 1\n    return Pot()', 'make().colour', []),
    gives(shed('def make(self): return Pot()'), 'Shed().make().colour', []),
    gives(shed('def __enter__(self) -> Pot: pass'), 'with Shed() as it: it.colour', LACKS),
    gives(
      shed('async def __aenter__(self) -> Pot: pass'),
      'async with Shed() as it: it.colour',
      LACKS,
    ),
    gives(shed('def __enter__(self): return self'), 'with Shed() as it: it.door', [
      'MEMBER_MISSING Shed.door',
    ]),
    gives(`${shed('def tidy(self) -> Self: pass')}\nclass Barn(Shed): pass`, 'Barn().tidy().door', [
      'MEMBER_MISSING Barn.door',
    ]),
    gives(opened, 'with opened() as it: it.colour', LACKS),
    gives(opened, 'opened().colour', []),
    gives(shed('def a(self): self.__dict__.pop("b")'), 'Shed().door', ['MEMBER_MISSING Shed.door']),
    gives(shed('def a(self, b): self.__dict__.update(b)'), 'Shed().door', []),
    gives(shed('def a(cls): cls.__new__(cls)'), 'Shed().door', ['MEMBER_MISSING Shed.door']),
    gives('', 'it = Pot()\n    it.colour = g()\n    it.colour.name, it.colour', []),
  ]);
});
