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
    [
      'one that passes on another',
      test(),
      LACKS,
      conftest('(clay):\n    return clay\n@pytest.fixture\ndef clay() -> Pot: pass'),
    ],
    [
      'one that a base class may have',
      create(
        'tests/test_a.py',
        'class TestA(Base):\n    def test_a(self, pot, kiln):\n        pot.colour',
      ),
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
    gives('def make(a: Pot):\n    if not a: return None\n    return a', 'make(1).colour', LACKS),
    gives(shed('def __call__(self) -> Pot: pass'), 'it = Shed()\n    it().colour', LACKS),
    gives(shed('def __init__(self, a: Pot): self.it = a or Pot()'), 'Shed(1).it.depth', [
      'MEMBER_MISSING it.depth',
    ]),
    gives(
      shed('def a(self): self.it = None\n    def b(self): self.it = Pot()'),
      'Shed().it.depth',
      ['MEMBER_MISSING Pot.depth'],
    ),
    gives(
      shed('def a(self): self.it = g()\n    def b(self): self.it = Pot()'),
      'Shed().it.depth',
      [],
    ),
    gives(
      shed('@property\n    def it(self) -> Pot: pass\n    @it.setter\n    def it(self, a): pass'),
      'Shed().it.depth',
      ['MEMBER_MISSING Pot.depth'],
    ),
    ...['class Box(Generic[T]):', 'class Box[T]:'].map((head) =>
      gives(
        `${head}\n    def take(self) -> T: pass\nclass Shed(Box[Pot]): pass`,
        'Shed().take().colour',
        LACKS,
      ),
    ),
    gives(
      'def make(a):\n    it = Pot()\n    setattr(it, a, 1)\n    return it',
      'make(1).colour',
      [],
    ),
    gives(shed('it: Pot'), 'a = Shed()\n    with patch.object(a, "it"): a.it.depth', []),
    gives(shed('it: Mapped[Pot]'), 'Shed.it.in_([])', []),
    gives(shed('it: Mapped[Pot]'), 'Shed().it.depth', ['MEMBER_MISSING Pot.depth']),
    gives(`${shed('it: Pot')}\nclass Fake:\n    calls: list`, 'Shed().it.calls', []),
    gives(shed('it: Pot'), 'Shed().it.calls\nclass Fake:\n    def calls(self): pass', []),
    gives(opened, 'with opened() as it: it.colour', LACKS),
    gives(opened, 'opened().colour', []),
    gives(shed('def a(self): self.__dict__.pop("b")'), 'Shed().door', ['MEMBER_MISSING Shed.door']),
    gives(shed('def a(self, b): self.__dict__.update(b)'), 'Shed().door', []),
    gives(shed('def a(cls): cls.__new__(cls)'), 'Shed().door', ['MEMBER_MISSING Shed.door']),
    gives('', 'it = Pot()\n    it.colour = g()\n    it.colour.name, it.colour', []),
  ]);
});

describe('what a Python variable holds', () => {
  const holds =
    (found: string[]) =>
    (code: string): PlanCase => [
      code,
      create('yard/beds.py', `from yard.pots import *\n${code}`),
      found,
    ];
  const taking = (parameter: string, body: string) => `def f(${parameter}):\n    ${body}`;
  planCases(base, [
    ...[
      taking('it: Annotated[Pot, Depends(a, b)]', 'it.colour'),
      `Given = Annotated[Pot, Depends(a)]\n${taking('it: Given', 'it.colour')}`,
      taking('it: "Optional[list[Pot]]"', 'it[0].colour'),
      taking('all: dict[str, Pot]', 'all[key].colour'),
      taking('all: Mapping[str, Pot]', 'for it in all.values(): it.colour'),
      taking('make: Callable[[int, str], Pot]', 'make(1, "a").colour'),
      taking('all: list[Pot]', 'next(it for it in all[1:] if it.size).colour'),
      taking('it: Pot | None', '(it if a else Pot()).colour'),
      taking('', 'cast("Pot", a).colour'),
      taking('', 'MagicMock(spec=Pot).colour'),
      taking('', 'create_autospec(Pot, instance=True).colour'),
      taking('', 'it = Tub()\n    it = Pot()\n    it.colour'),
      taking('', 'it = Pot()\n    it.colour\n    it = Tub()'),
    ].map(holds(LACKS)),
    ...[
      taking('it: Pot | Tub', 'it.colour'),
      taking('it: Literal["Pot"]', 'it.colour'),
      taking('all: dict[str, Pot]', 'for it in all: it.colour'),
      taking('all: list[Pot]', 'next(iter(all), other).colour'),
      taking('all: list[Pot]', '[it for it in all if isinstance(it, Red)][0].colour'),
      taking('all: list[Pot]', '[g(it) for it in all][0].colour'),
      taking('', 'MagicMock(spec=Pot, colour=1).colour'),
      taking('', 'it = Pot()\n    it=Tub()\n    it.colour'),
      taking('', 'it = Pot()\n    if a:\n        it = Tub()\n    it.colour'),
      taking('', 'it = Tub()\n    if a:\n        it = Pot()\n    it.colour'),
      taking('', 'it = Pot()\n    while a:\n        it.colour\n        it, b = g()'),
    ].map(holds([])),
  ]);
});

describe('a Python class or module that may have more than it shows', () => {
  const has = (declared: string, found: string[]): PlanCase => [
    declared,
    create('yard/beds.py', 'from yard.pots import Pot\nPot().colour'),
    found,
    { 'yard/pots.py': declared },
  ];
  const ORM = 'from sqlalchemy.orm import DeclarativeBase, declarative_base\n';
  const exports = (module: string, found: string[]): PlanCase => [
    module,
    create('yard/beds.py', 'from yard.kit import rake'),
    found,
    { 'yard/kit.py': module },
  ];
  const LAZY =
    'def __getattr__(name):\n    if name in ALL:\n        globals()[name] = load(name)\n';
  const REFUSES = '    raise AttributeError(name)';
  const GONE = ['IMPORT_MISSING rake'];
  planCases(base, [
    has('class Pot:\n    def a(self): object.__setattr__(self, "size", 1)', LACKS),
    has('class Pot:\n    def a(self): object.__setattr__(self, "colour", 1)', []),
    has('class Pot:\n    def a(self, b): object.__setattr__(self, b, 1)', []),
    has('class Pot:\n    def __new__(cls): return super().__new__(cls)', LACKS),
    has('class Pot:\n    def __get__(self, a, b): pass', []),
    has('@attrs.define\nclass Pot:\n    size: int', LACKS),
    has(`${ORM}class Pot(DeclarativeBase): pass`, LACKS),
    has(`${ORM}Base = declarative_base()\nclass Pot(Base): pass`, LACKS),
    has(`${ORM}class Pot(DeclarativeBase):\n    __table__ = pots`, []),
    has(`${ORM}class Pot(DeclarativeBase): pass\nclass Hue:\n    a = g(backref="colour")`, []),
    has('from sqlmodel import SQLModel\nclass Pot(SQLModel, table=True): pass', LACKS),
    exports(`ALL = {"spade": "tools"}\n${LAZY}${REFUSES}`, GONE),
    exports(`ALL = {"rake": "tools"}\n${LAZY}${REFUSES}`, []),
    exports(`ALL = ["spade", *MORE]\n${LAZY}${REFUSES}`, []),
    exports(`ALL = ["spade"]\nALL.extend(MORE)\n${LAZY}${REFUSES}`, []),
    exports(`from yard.all import ALL\n${LAZY}${REFUSES}`, []),
    exports(`ALL = ["spade"]\n${LAZY}    return getattr(other, name)`, []),
    exports(`ALL = ["spade"]\n${LAZY}    if hasattr(other, name): return 1\n${REFUSES}`, []),
    exports('known = [it for it in globals().values()], sys.modules["other"]', GONE),
    exports(`def __getattr__(name):\n    if name == "a":\n    ${REFUSES}\n    return g(name)`, []),
    exports('globals().update(other)', []),
    exports('globals()[name] = 1', []),
    exports('install(globals())', []),
    exports('sys.modules[__name__] = other', []),
  ]);
});
