import { describe } from '@jest/globals';
import { create, fence, modify, type PlanCase, planCases } from '../../support/plan-code.js';

const LACKS = ['MEMBER_MISSING Pot.colour'];
const diff = (path: string, ...lines: string[]) =>
  `Modify \`${path}\`:\n${fence('diff', lines.join('\n'))}`;

/** Each piece of code takes `colour` from a `Pot`, or from what may be something else. */
function reach(plan: (code: string) => string, pot: string[], other: string[]): PlanCase[] {
  return [
    ...pot.map((code): PlanCase => [`a Pot: ${code}`, plan(code), LACKS]),
    ...other.map((code): PlanCase => [`perhaps no Pot: ${code}`, plan(code), []]),
  ];
}

describe('TypeScript', () => {
  const base = {
    'package.json': '{}',
    'src/pots.ts': [
      "import { EventEmitter } from 'node:events';",
      'export class Pot extends EventEmitter { size = 1; lid?: Pot }',
      'export class Crack extends Error {}',
      'export interface Tap<T> { open(flow: T): void }',
      'export function pick(): Pot { return new Pot(); }',
      'export function fill(',
      '  pot: Pot,',
      '  litres: number,',
      ') {}',
    ].join('\n'),
  };
  const beds = (code: string) =>
    create('src/beds.ts', `import { Crack, fill, pick, Pot, Tap } from './pots';\n${code}`);
  planCases(base, [
    ...reach(
      beds,
      [
        '(all: Pot[]) => all[0].colour',
        '(all: readonly Pot[]) => all.map((it) => it.colour)',
        '(all: Array<Pot>) => [...all].sort((a, b) => b.colour)',
        '(all: Pot[]) => { for (const it of all) it.colour }',
        'function make() { return new Pot(); }\nmake().colour',
        'interface Bed { pot: Pot }\n(bed: Bed) => bed.pot.colour',
        '() => { { const it = 1; } { const it = pick(); it.colour } }',
        '(it: ReturnType<typeof pick>) => it.colour',
        "(it: Pot['lid']) => it.colour",
        'const it = load() as Pot;\nit.colour',
        "(pot: Pick<Pot, 'size'>) => pot.colour",
        '(all: Pot[]) => all.filter((it) => it.size).find((it) => it.lid).colour',
        '(all: Record<string, Pot>) => all[key].colour',
        '({ lid = other }: Pot) => lid.colour',
        'const [it] = useState<Pot>();\nit.colour',
        'const it = useRef<Pot>();\nit.current.colour',
        'const Own = createContext<Pot>(null);\nfunction use() { const it = useContext(Own); return it; }\nuse().colour',
        'const again = () => pick();\nagain().colour',
        'function each(at: number, visit: (it: Pot) => void) {}\neach(1, (it) => it.colour)',
        'type Visit = (at: number, it: Pot) => void;\nconst visit: Visit = (at, it) => it.colour',
        'function on(all: { done(it: Pot): void }) {}\non({ done: (it) => it.colour })',
        'export const Bed: FC<Pot> = ({ lid }) => lid.colour',
        'type Make = () => Pot;\n(make: Make) => make().colour',
        '(load() as Pot).colour',
        'interface A { it: Pot }\ninterface B { it: Crack }\n(one: A | B) => one.it.colour',
        '(it: Pot) => { it.colour = 1; }',
        '(it: Pot | Crack) => it.colour',
        '(it?: Pot) => (it ?? pick()).colour',
        '(it: Pot) => (near ? it : null).colour',
        '(all?: Pot[]) => (all || []).at(0).colour',
        '(all: Pot[]) => { const some = all.slice(1); some[0].colour }',
        '(all: Pot[]) => all.reduce((sum, it) => it.colour)',
        '(all: Map<string, Pot>) => all.get(key).colour',
        'const all = new Set<Pot>();\nArray.from(all)[0].colour',
        '({ lid: top }: Pot) => top.colour',
        '(it: jest.Mocked<Pot>) => vi.mocked(it).colour',
        'interface Box<T> { it: T }\n(box: Box<Pot>) => box.it.colour',
        'type Page<T> = { all: T[] };\ninterface Box<T> { page: Page<T> }\n(box: Box<Pot>) => box.page.all[0].colour',
        'class Shelf<T> { take(): T {} }\nclass Pots extends Shelf<Pot> {}\nnew Pots().take().colour',
        'class Shelf { get top() { return pick(); } }\nnew Shelf().top.colour',
        'class Shelf { pot: Pot; tidy(): this {} }\nnew Shelf().tidy().pot.colour',
        'function some(a: Pot) { if (!a) return null; const { lid } = a; return lid; }\nsome(a).colour',
        'async function load(): Promise<Pot> {}\nconst again = () => load();\nasync () => (await again()).colour',
        'async function load(): Promise<Pot> {}\nasync function again() { return load(); }\nagain().then((it) => it.colour)',
        'const it = useMemo(() => pick(), []);\nit.colour',
        'const { result } = renderHook(() => pick());\nresult.current.colour',
        'const use = create<Pot>()(make);\nuse((it) => it.colour)',
        'const use = create<Pot>(make);\nuse.getState().colour',
      ],
      [
        '(all: Pot[]) => all.map((it, at) => at.colour)',
        '(all: Pot[]) => all.filter(isRed).map((it) => it.colour)',
        '(all: Pot[]) => { for (const key in all) key.colour }',
        '(all: Pot[]) => all.filter((it) => it instanceof Red).map((it) => it.colour)',
        'const it = pick();\nconst same = (it) => it;\nsame(1).colour',
        'class Tub { self() { return this; } }\nclass Vat extends Tub { colour = 1 }\nnew Vat().self().colour',
        'function each(visit: (it: Pot) => void) {}\neach(...all, (it) => it.colour)',
        '(pot: Pot) => pot[key].colour',
        '(pot: Pot) => isRed(pot) && pot.colour',
        'interface Bed { pot: Pot\n// ...\n}\n(bed: Bed) => bed.colour',
        '(bed: { pot: Pot; /* ... */ }) => bed.colour',
        'interface Tub { colour: 1 }\n(it: Pot | Tub) => it.colour',
        '(it: Pot | Other) => it.colour',
        '(it: Pot) => canGlaze(it.lid) && it.lid.colour',
        '(all: Pot[]) => all.every(isRed) && all[0].colour',
        '(all: Pot[]) => all.filter((it) => canGlaze(it))[0].colour',
        'interface Bed { isRed(): this is Red }\n(it: Bed) => it.isRed() && it.colour',
        'interface Tub { colour: 1 }\ninterface A { it: Pot }\ninterface B { it: Tub }\n(one: A & B) => one.it.colour',
        'class Tub { self() { return this; } again() { return this.self(); } }\nclass Vat extends Tub { colour = 1 }\nnew Vat().again().colour',
        'class Tub { self() { const it = this; return it; } }\nclass Vat extends Tub { colour = 1 }\nnew Vat().self().colour',
        '() => { type Pot = Other; const it: Pot = load(); it.colour }',
        'function kind() { return Pot; }\n(it: typeof Pot) => [it.name, kind().name]',
        "enum Clay { Red = 'red' }\n(it: Clay) => it.toUpperCase()",
        'interface A { it: Pot }\ninterface B { it: Other }\n(one: A | B) => one.it.colour',
        '(it: Pot) => (it ?? other).colour',
        '(all: Map<string, Pot>) => { for (const it of all) it.colour }',
        'interface Box<T> { map<T>(): T }\n(box: Box<Pot>) => box.map().colour',
        'interface Box<Pot> { it: Pot }\n(box: Box<Other>) => box.it.colour',
        'function first<Pot>(all: Pot[]): Pot {}\nfirst(all).colour',
        '<Pot,>(it: Pot) => it.colour',
        'function only() { const it = pick(); assertRed(it); return it; }\nonly().colour',
        'function some(a) { if (a) return pick(); return other; }\nsome(1).colour',
        'async function load(): Promise<Pot> {}\nconst again = () => load();\nagain().colour',
        '(all: Pot[]) => all.reduce((sum, it) => sum.colour)',
        '(all: Pot[]) => Array.from(all, paint)[0].colour',
        'const use = create<Pot>()(make);\nuse((it) => it.lid).colour',
        "(it: Omit<Pot, 'lid'> & { lid: Other }) => it.lid.colour",
      ],
    ),
    [
      'a type that the plan shows whole',
      beds('interface Bed { pot: Pot }\n(bed: Bed) => bed.colour'),
      ['MEMBER_MISSING Bed.colour'],
    ],
    [
      'the same, if something else is left out',
      beds('interface Bed { pot: Pot }\n\n\n// ...\n(bed: Bed) => bed.colour'),
      ['MEMBER_MISSING Bed.colour'],
    ],
    [
      'the same, if a string ends in dots',
      beds("class Bed { label = 'Digging...' }\nnew Bed().colour"),
      ['MEMBER_MISSING Bed.colour'],
    ],
    [
      'a class with a well-known symbol',
      beds(
        'class Bed { [Symbol.iterator]() {} }\nclass Row { [key]() {} }\nnew Bed().colour, new Row().colour',
      ),
      ['MEMBER_MISSING Bed.colour'],
    ],
    [
      'a type that is written in place',
      beds('(bed: { pot: Pot }) => bed.colour'),
      ['MEMBER_MISSING bed.colour'],
    ],
    [
      'an object inside a schema',
      beds(
        "import { Bed } from './plots';\n(it: Bed) => [it.rows[0].depth, it.rows[0].gap, it.sun, it.id]",
      ),
      ['MEMBER_MISSING [].gap'],
      {
        'src/plots.ts':
          'const row = z.object({ depth: z.number() });\nconst bed = z.object({ rows: z.array(row).optional() }).extend({ sun: z.any(), id });\nexport type Bed = z.infer<typeof bed>;',
      },
    ],
    [
      'a default export without a name',
      beds("import it from './kiln';\nit.colour"),
      LACKS,
      { 'src/kiln.ts': "import { Pot } from './pots';\nexport default new Pot();" },
    ],
    [
      'what JavaScript assigns',
      create(
        'src/beds.js',
        "import { pick } from './pots';\nimport { fire } from './kiln';\npick().colour = 1;\npick().colour, fire().colour",
      ),
      [],
      {
        'src/kiln.js':
          "import { pick } from './pots';\nexport function fire() { const it = pick(); it.colour = 1; return it; }",
      },
    ],
    [
      'a union whose file the plan changes',
      diff('src/kinds.ts', '@@', '   | Pot', '+  | Tub') +
        beds("import { Kind } from './kinds';\n(it: Kind) => it.colour"),
      [],
      {
        'src/kinds.ts':
          "import { Crack, Pot } from './pots';\nexport type Kind =\n  | Crack\n  | Pot",
      },
    ],
    [
      'a field that the plan gives another type',
      diff('src/shed.ts', '@@', '-  top: Pot;', '+  top: Tub;') +
        beds("import { Shed } from './shed';\n(it: Shed) => it.top.colour"),
      [],
      { 'src/shed.ts': "import { Pot } from './pots';\nexport interface Shed {\n  top: Pot;\n}" },
    ],
    [
      'a method with a default value, in a hunk that does not parse',
      diff(
        'src/pots.ts',
        '@@',
        '     }',
        '   }',
        '+  glaze(coats = 2): void {',
        '+    this.size++;',
      ) + beds('pick().glaze()'),
      [],
    ],
    [
      "a function's variable, which another piece does not see",
      modify('src/pots.ts', '    const it = pick();') + modify('src/pots.ts', '    it.colour;'),
      [],
    ],
    [
      'an argument that may be void',
      beds("import { Wait } from './wait';\n(it: Wait<void>) => it.done()"),
      [],
      { 'src/wait.ts': 'export type Wait<T> = { done(it: T | Promise<T>): void };' },
    ],
    ['what every class has', beds('Pot.name.trim(), Pot.length'), []],
    [
      "a callback's parameter in a prop",
      create(
        'src/Bed.tsx',
        "import { List } from './List';\n<List ref={(it) => it.any} onPick={(it) => it.colour} />",
      ),
      LACKS,
      {
        'src/List.tsx':
          "import { Pot } from './pots';\nexport const List = (props: { onPick: (it: Pot) => void }) => null;",
      },
    ],
    [
      'the result of a function in another new file',
      create('src/kiln.ts', "import { Pot } from './pots';\nexport function fire(): Pot {}") +
        beds("import { fire } from './kiln';\nfire().colour"),
      LACKS,
    ],
    [
      'a result that is not written down, of a function that the plan changes',
      modify('src/kiln.ts', 'return { ...pick(), colour };') +
        beds("import { fire } from './kiln';\nfire().colour"),
      [],
      {
        'src/kiln.ts': "import { pick } from './pots';\nexport function fire() { return pick(); }",
      },
    ],
    [
      'computed members, which only JavaScript has',
      beds(
        "import { Tub } from './tubs';\nimport { Vat } from './vats';\nnew Tub().colour, new Vat().colour",
      ),
      ['MEMBER_MISSING Tub.colour'],
      {
        'src/tubs.ts': 'export class Tub { f() { this[key] = 1; } }',
        'src/vats.js': 'export class Vat { f() { this[key] = 1; } }',
      },
    ],
    [
      'a base that a function makes',
      beds("import { Tub } from './tubs';\nnew Tub().colour"),
      [],
      {
        'src/tubs.ts': 'function made(): { new (): Other } {}\nexport class Tub extends made() {}',
      },
    ],
    [
      'a name of a module that the plan passes on',
      diff('src/pots.ts', '@@', "+export * from './tubs';") +
        create('src/beds.ts', "import { Tub } from './pots';"),
      [],
      { 'src/tubs.ts': 'export class Tub {}' },
    ],
    [
      'a method in a hunk, with a space before its bracket',
      diff('src/pots.ts', '@@', '   }', '+  protected colour () {', '+  }', ' ', '   other () {') +
        beds('pick().colour()'),
      [],
    ],
    [
      'a method in a hunk is no call of its namesake',
      diff('src/shed.ts', '@@', "+import { Pot } from './pots';") +
        diff(
          'src/shed.ts',
          '@@',
          '     return a;',
          '   }',
          '+',
          '+  @Post()',
          '+  async fill(',
          '+    @Body() dto: Dto,',
          '+  ) {',
          '+    g();',
          '+  }',
          ' ',
          '   @Get()',
        ),
      [],
      { 'src/shed.ts': 'export {};' },
    ],
    [
      'a package that is imported by its folder',
      create('test/beds.ts', "import { pick } from '..';\npick().colour"),
      LACKS,
      { 'package.json': '{"main":"dist/pots.js"}', 'test/a.ts': '' },
    ],
    [
      'a doubled slash in an alias',
      create('src/beds.ts', "import { Pot } from '@/kit//pots';"),
      [],
      { 'tsconfig.json': '{"compilerOptions":{"paths":{"@/kit/*":["./src/*"]}}}' },
    ],
    ["the runtime's bases", beds("pick().emit('a'); new Crack('a').message"), []],
    ...["import type { Pot } from 'garden';", 'export class Pot extends Painted {}'].map(
      (code): PlanCase => [
        `a type that is replaced: ${code}`,
        modify('src/pots.ts', code) + beds('pick().colour'),
        [],
        { 'package.json': '{"dependencies":{"garden":"1"}}' },
      ],
    ),
    [
      "the keys of a schema's type",
      create(
        'src/beds.ts',
        "import { Tub } from './tubs';\n(it: Tub) => it.depth.toFixed(it.colour)",
      ),
      ['MEMBER_MISSING Tub.colour'],
      {
        'src/tubs.ts':
          'const tub = z.object({ depth: z.number() }).strict();\nexport type Tub = z.infer<typeof tub>;',
      },
    ],
    ['an argument that may be void', beds('(tap: Tap<void>) => tap.open()'), []],
    [
      'a function that is to return something else',
      modify('src/pots.ts', 'export function pick(): Tub {}') + beds('pick().colour'),
      [],
    ],
    [
      'a function that keeps its head',
      modify('src/pots.ts', 'export function pick(): Pot { return new Pot(); }') +
        beds('pick().colour'),
      LACKS,
    ],
    [
      'a diff that adds a parameter, and does not show the name',
      diff('src/pots.ts', '@@', '   litres: number,', '+  slowly: boolean,') +
        beds('fill(pick(), 1, true)'),
      [],
    ],
    ['two hunks are not one call', diff('src/pots.ts', '@@', '+pick(', '@@', '+  1, 2);'), []],
    [
      'a diff for a file of unknown kind is not for the file before it',
      modify('src/pots.ts', 'export const rim = 1;') +
        diff('man/yard.1', '-.TH yard 1 "old"', '+.TH yard 1 "new"'),
      [],
      { 'man/yard.1': '.TH yard 1 "old"' },
    ],
    [
      'a variable of another hunk is no forgotten import',
      diff('src/shed.ts', '@@', "+import { Pot } from './pots';") +
        diff('src/shed.ts', '@@', '+function f() { const pick = kit.pick; }', '@@', '+pick();'),
      [],
      { 'src/shed.ts': 'export {};' },
    ],
  ]);
});

describe('Python', () => {
  const base = {
    'yard/__init__.py': '',
    'yard/pots.py':
      'class Pot:\n    size = 1\nclass Shed:\n    def __init__(self):\n        self.pot = Pot()',
  };
  const beds = (code: string) => create('yard/beds.py', `from yard.pots import *\n${code}`);
  const kinds = (head: string, parent: string) => ({
    'yard/pots.py': `${head}\nclass Kind(${parent}):\n    CLAY = "c"`,
  });
  planCases(base, [
    ...reach(
      beds,
      [
        'def f(all: list[Pot]):\n    for it in all: it.colour',
        'def f(all: "tuple[Pot, ...] | None"): return [it.colour for it in all]',
        'def f(all: Optional[Sequence[Pot]]): return all[0].colour',
        'Shed().pot.colour',
        'def f(all: list[Pot]):\n    for at, it in enumerate(sorted(all)): it.colour',
        'def f():\n    it = Pot()\n    it = Pot()\n    it.colour',
      ],
      [
        'def f(all: dict[str, Pot]): return [it.colour for it in all]',
        'def f(all: list[Pot]): return all[1:].colour',
        'def f(all: list[Pot]):\n    for at, it in enumerate(all): at.colour',
        'def f():\n    it = Pot()\n    it = g()\n    it.colour',
        'def f(all: list[Pot]): return [it.colour for it in all if isinstance(it, Red)]',
        'def f(it: Pot): return it.colour if isinstance(it, Red) else None',
      ],
    ),
    ...[
      ['from django.db import models', 'models.TextChoices'],
      ['import enum', 'str, enum.Enum'],
      ['from enum import (\n    StrEnum,\n)', 'StrEnum'],
    ].map(([head = '', parent = '']): PlanCase => [
      `the constants of ${parent}`,
      beds('Kind.CLAY, Kind.choices, Kind.WOOD'),
      ['MEMBER_MISSING Kind.WOOD'],
      kinds(head, parent),
    ]),
    [
      "a base of the repository that is named as a library's",
      beds('Kind.shape, Kind.WOOD'),
      ['MEMBER_MISSING Kind.WOOD'],
      kinds('class BaseModel:\n    shape = 1', 'BaseModel'),
    ],
    [
      'a mixin may use what it lacks, but gives a class only what it has',
      beds('def f(it: ShinyMixin): it.gloss\nKind.WOOD'),
      ['MEMBER_MISSING Kind.WOOD'],
      kinds('class ShinyMixin:\n    shine = 1', 'ShinyMixin'),
    ],
    [
      'a module that is named as its namespace package',
      create('src/farm/beds.py', 'from farm.pots import Pot\nPot().colour'),
      LACKS,
      { 'src/farm/farm.py': '', 'src/farm/pots.py': 'class Pot: pass' },
    ],
    [
      'an attribute that is set from outside',
      beds('class Fake: pass\nit = Fake()\nit.calls = 0\nit.calls'),
      [],
    ],
    [
      'a hunk that starts in a docstring',
      diff(
        'yard/pots.py',
        '@@',
        '+        It ends with a',
        '         ``self.db.flush()`` (via ``update``); and',
        '         """',
      ),
      [],
      { 'yard/pots.py': 'class Pot:\n    size = 1' },
    ],
    [
      'a module beside the tests that the plan creates',
      create('tests/seed.py', 'x = 1') + create('tests/test_a.py', 'from seed import x'),
      [],
      { 'pyproject.toml': '[project]\nname = "yard"\ndependencies = []', 'tests/conftest.py': '' },
    ],
    [
      'a function inside a fixture',
      create(
        'tests/test_a.py',
        'import pytest\n@pytest.fixture\ndef made():\n    def one(prefix): pass',
      ),
      [],
      { 'tests/conftest.py': '' },
    ],
    [
      'a member of a subclass',
      beds('def f(it: Pot): it.colour'),
      [],
      { 'yard/red.py': 'class Red(Pot):\n    colour = 1' },
    ],
    [
      'a name that `with` binds',
      beds('from yard.pots import tried'),
      [],
      { 'yard/pots.py': 'with g() as tried:\n    pass' },
    ],
    [
      'a field with an alias',
      beds('Tub(howDeep=1)'),
      [],
      { 'yard/pots.py': '@dataclass\nclass Tub:\n    depth: int = Field(alias="howDeep")' },
    ],
  ]);
});

describe('Go', () => {
  const base = {
    'go.mod': 'module example.test/yard',
    'pots/pots.go': 'package pots\ntype Pot struct{}\nfunc Pick() *Pot {}\nvar Spare = Pick()',
  };
  const beds = (code: string) =>
    create('pots/beds/beds.go', `package beds\nimport "example.test/yard/pots"\n${code}`);
  planCases(
    base,
    reach(
      beds,
      [
        'func f(pots *pots.Pot, other pots.Pot) { _ = pots.colour }',
        'func f() { pots := pots.Pick(); _ = pots.colour }',
        'func f(all map[string]pots.Pot) { for _, it := range all { _ = it.colour } }',
        'func f() { all := []struct{ pot pots.Pot }{}; _ = all[0].pot.colour }',
        'func f() { if it := g(); ok {}; it := pots.Pick(); _ = it.colour }',
        'func f(x any) { it, ok := x.(pots.Pot); _ = it.colour }',
        'func f() { _ = pots.Spare.colour }',
        'func f(o struct{ Get func() (pots.Pot, error) }) { it, _ := o.Get(); _ = it.colour }',
      ],
      [
        'func f(all map[Key]pots.Pot) { for key := range all { _ = key.colour } }',
        'func f(it Other) { if it := pots.Pick(); ok {}; _ = it.colour }',
        'func f(it pots.Pot) { switch it := g().(type) { case Red: _ = it.colour } }',
      ],
    ),
  );
});

describe('Go, in hunks', () => {
  const base = {
    'go.mod': 'module example.test/yard',
    'pots.go': 'package yard\ntype pot struct{}\nfunc (p pot) fill() {}',
  };
  planCases(base, [
    ['a variable that is named as a type', diff('pots.go', '@@', '+\tpot.Colour = 1'), []],
    [
      'a method that moves to another file',
      create(
        'fill.go',
        'package yard\nfunc (p pot) fill(litres int) {}\nfunc f(p pot) { p.fill(1) }',
      ),
      [],
    ],
  ]);
});

describe('Rust', () => {
  const base = {
    'Cargo.toml': '[package]\nname = "yard"',
    'src/lib.rs':
      'pub enum Lid { Flat(u8) }\nimpl Lid { fn shut(&self) {} }\npub struct Pot {}\npub fn pick() -> Pot {}\npub fn find() -> io::Result<Pot> {}',
    'src/shed.rs': [
      'use crate::Pot;',
      'pub enum Held { Two(u8, Pot), Named { pot: Pot } }',
      'pub struct Own(pub Pot);',
      'pub fn each(at: u8, visit: impl Fn(u8, &Pot)) {}',
      'pub fn once<F>(visit: F) where F: FnOnce(Pot) {}',
      'pub mod prelude { pub use crate::Pot as Vessel; }',
    ].join('\n'),
    'src/main.rs': 'mod shed;',
  };
  const beds = (code: string) =>
    create('src/beds.rs', `use crate::{find, pick, Pot, shed::*};\n${code}`);
  planCases(
    base,
    reach(
      beds,
      [
        'fn f() { assert_eq!(pick().colour, 1); }',
        'fn f() { let it = find().context("a")?; it.colour; }',
        'fn f() { find().unwrap().colour; }',
        'fn f(it: Option<Pot>) { if let Some(it) = it.as_ref() { it.colour; } }',
        'fn f(all: &[Pot]) { for it in all { it.colour; } }',
        'fn f(all: Vec<Pot>) { all.iter().map(|it| it.colour); }',
        'fn f() { let it = 1; let it = pick(); it.colour; }',
        'fn f(State(it): State<Arc<Pot>>) { it.colour; }',
        'fn f() { Arc::new(Pot::default()).clone().colour; }',
        'fn f() { match find() { Ok(ref it) => it.colour, _ => 0 } }',
        'fn f() { if let Held::Two(_, it) = g() { it.colour; } }',
        'fn f() { match g() { Some(Held::Named { pot }) => pot.colour } }',
        'fn f(it: Own) { it.0.colour; }',
        'fn f(all: Vec<Pot>) { for (at, it) in all.iter().enumerate() { it.colour; } }',
        'fn f(all: Vec<Pot>) { all.first().is_some_and(|it| it.colour); }',
        'fn f() { each(1, |_, it| it.colour); }',
        'fn f() { once(|it| it.colour); }',
        'fn f(it: prelude::Vessel) { it.colour; }',
        'struct Bed; impl Bed { fn pot(&self) -> Pot {} } fn f(it: Bed) { it.pot().colour; }',
      ],
      [
        'fn f() { if let Held::Two(it, _) = g() { it.colour; } }',
        'fn f() { if let Held::Two(.., it, _) = g() { it.colour; } }',
        'fn f() { if let Held::Two(_, _, it) = g() { it.colour; } }',
        'fn f(it: Other) { match find() { Ok(it) => 0, _ => it.colour } }',
        'fn f(all: Vec<Pot>) { for (at, it) in all.iter().enumerate() { at.colour; } }',
        'fn f() { each(1, |it, _| it.colour); }',
        'fn f() { crate::Lid::Flat(1).shut(); }',
        'async fn f() { pick().await.colour; }',
        'fn f() { let it = pick(); let it = g(it); it.colour; }',
        'fn f(all: Vec<Pot>) { all.iter().map(g).map(|it| it.colour); }',
        'fn f() { if let Err(it) = find() { it.colour; } }',
        'fn f(it: Other) { if let Ok(it) = find() {} else { it.colour; } }',
      ],
    ),
  );
});

describe('Rust, in hunks', () => {
  planCases(
    { 'Cargo.toml': '[package]\nname = "yard"', 'src/lib.rs': 'mod config;', 'src/config.rs': '' },
    [
      [
        'a variable that is named as a module',
        diff('src/lib.rs', '@@', '+let a = config.ai.as_ref();'),
        [],
      ],
      [
        'a variable that is named as a module of both the library and the program',
        diff('src/run.rs', '@@', '+let a = config.ai.as_ref();'),
        [],
        { 'src/main.rs': 'mod config;', 'src/run.rs': 'use crate::config;' },
      ],
      [
        'a hunk that starts in a string',
        diff('src/lib.rs', '@@', '+    Undid: 90267f31f904 (today) add', '     ");'),
        [],
      ],
      [
        'a hunk that ends inside a method, whose head runs into a chain',
        diff(
          'src/config.rs',
          '@@ -3,7 +3,7 @@ impl Pot {',
          '     pub fn kind(&self) -> Kind {',
          '         if self.name.starts_with("a") || self.name.starts_with("b") {',
          '             Kind::Clay',
          '+        } else if self.name.starts_with("c") {',
          '             Kind::Wood',
          '         } else {',
        ),
        [],
        { 'src/config.rs': 'pub enum Kind { Clay, Wood }\npub struct Pot { name: String }' },
      ],
      [
        'a method that moves to another folder',
        create(
          'src/acts/fill.rs',
          'use crate::config::Pot;\nimpl Pot { fn fill(&self, litres: u8) { self.fill(1) } }',
        ),
        [],
        { 'src/config.rs': 'pub struct Pot {}\nimpl Pot { fn fill(&self) {} }' },
      ],
      [
        'a module of the tests, whichever file is their root',
        create('tests/a.rs', 'use crate::{common::Rake, helper};'),
        ['IMPORT_MISSING Rake'],
        { 'tests/common/mod.rs': '' },
      ],
      [
        'a path of its own, or one that is not followed, hides only that name',
        create('src/a.rs', 'use crate::config::{Hoe, Rake, tools::Fork};'),
        ['IMPORT_MISSING Rake'],
        {
          'src/config.rs': 'pub use super::super::Hoe;\n#[path = "b.rs"]\n#[cfg(unix)]\nmod tools;',
          'src/config/tools.rs': '',
        },
      ],
      [
        'a new module',
        diff('src/lib.rs', '@@', '+pub use jobs::Job;') +
          create('src/jobs/mod.rs', 'pub struct Job;'),
        [],
      ],
      [
        "the root's manifest beside a member's",
        diff('Cargo.toml', '@@', ' [package]', '-name = "yard"', '+name = "garden"') +
          diff('cli/Cargo.toml', '@@', '+edition = "2024"'),
        [],
        { 'cli/Cargo.toml': '[package]\nname = "cli"' },
      ],
      [
        'a name that a macro may pass on',
        create('src/a.rs', 'use crate::Rake;'),
        [],
        { 'src/lib.rs': 'kit::mod_flat!(tools);' },
      ],
      [
        'the root of a test in a folder',
        create('tests/all/a.rs', 'use crate::prelude::Rake;'),
        ['IMPORT_MISSING Rake'],
        { 'tests/all/main.rs': 'mod prelude;', 'tests/all/prelude.rs': '' },
      ],
      [
        'a new dependency',
        diff('Cargo.toml', '@@', '+tool-shed = { path = "shed" }') +
          create('src/a.rs', 'use tool_shed::Rake;'),
        [],
      ],
    ],
  );
});

describe('C#', () => {
  const beds = (code: string) =>
    create(
      'src/Beds.cs',
      `namespace Yard;\nclass Beds : Shed { void F(IEnumerable<Pot> all, Pot[] row) { ${code} } }`,
    );
  planCases(
    {
      'src/Pot.cs': 'namespace Yard;\nclass Pot : ISerializable {}',
      'src/Shed.cs':
        'namespace Yard;\nclass Shed { Pot Pick() {} Pot Pick(int at) {} Pot Get() {} Tub Get(int at) {} }',
    },
    reach(
      beds,
      [
        'foreach (var it in row) G(it.colour);',
        'all.Where(G).Any(it => it.colour);',
        'G(all.First().colour);',
        'G(row[0].colour);',
        'G((G() as Pot).colour);',
        'G(base.Pick(1).colour);',
      ],
      [
        'all.Select(G).Any(it => it.colour);',
        'foreach (Red it in all) G(it.colour);',
        'G(row.Length);',
        'G(row[1..].colour);',
        'G(base.Get(1).colour);',
      ],
    ),
  );
});

describe('TypeScript and Java, in hunks', () => {
  planCases({ 'package.json': '{}' }, [
    [
      'a method whose head reads as a call',
      diff(
        'src/pots.ts',
        '@@',
        '         return 1;',
        '     }',
        '+    values(options: Options = {}): Many<Lid> & Promise<Lid> {',
        '+        return g(options);',
        '+    }',
        '+    entries(',
        '+        options: Options = {},',
        '+    ): Many<[number, Lid]> & Promise<Lid> {',
        '+        return g(options);',
        '+    }',
      ) +
        create(
          'src/beds.ts',
          "import { Pot } from './pots';\n(it: Pot) => [it.values(), it.entries()]",
        ),
      [],
      { 'src/pots.ts': 'export class Pot {\n    size() {\n        return 1;\n    }\n}' },
    ],
    [
      "a class of the file's own package",
      diff('yard/Bed.java', '@@', '+import static yard.Lid.flat;', '@@', '+    Pot.pick();'),
      [],
      {
        'yard/Bed.java': 'package yard;\nclass Bed {}',
        'yard/Lid.java': 'package yard;\nenum Lid { flat }',
        'yard/Pot.java': 'package yard;\nclass Pot { static void pick() {} }',
      },
    ],
  ]);
});

describe('Kotlin and Dart, in hunks', () => {
  planCases({ 'pubspec.yaml': 'name: yard' }, [
    [
      'a hunk that ends in an annotation',
      diff('Pot.kt', '@@', '+    val size: Int = 1', '', '     @Inject'),
      [],
      { 'Pot.kt': 'class Pot {\n    @Inject\n    lateinit var lid: Lid\n}' },
    ],
    [
      'a new factory',
      diff('lib/pot.dart', '@@', '+  factory Pot.small(int size) {', '+    return Pot();', '+  }'),
      [],
      { 'lib/pot.dart': 'class Pot {\n  Pot();\n}' },
    ],
  ]);
});

describe('C#, in hunks', () => {
  planCases({ 'src/Pot.cs': 'namespace Yard;\nclass Pot {}', 'src/kit/More.cs': '' }, [
    [
      'an extension in a hunk that does not parse',
      diff(
        'src/kit/More.cs',
        '@@',
        '             return pot.With<Lid>();',
        '         }',
        '+        public static Pot Paint(',
        '+            this Pot pot)',
        '+        {',
        '+            return pot.With<Paint>();',
        '+        }',
        '         public static Pot Fill(',
        '             this Pot pot,',
      ) + create('src/Beds.cs', 'namespace Yard;\nclass Beds { void F(Pot it) { it.Paint(); } }'),
      [],
    ],
  ]);
});

describe('Kotlin', () => {
  const base = {
    'src/Box.kt':
      'package yard\nclass Box(val all: List<Pot>) {\n  class Pot(val colour: Int)\n}\n',
    'src/Pot.kt':
      'package yard\nclass Pot\nclass Shed(val pots: List<Pot>) {\n  fun find(id: Int): Pot? = null\n  fun apply(id: Int): Other = TODO()\n}\n',
  };
  const beds = (code: string) => create('src/Beds.kt', `package yard\n${code}\n`);
  planCases(
    base,
    reach(
      beds,
      [
        'fun f(shed: Shed) = shed.pots.filter { true }.map { it.colour }',
        'fun f(all: List<Pot>) = all.forEach { one -> one.colour }',
        'fun f(all: Set<Pot>) { for (one in all) { one.colour } }',
        'fun f(all: List<Pot>) = all.first().colour',
        'fun f(pot: Pot?) = pot?.let { it.colour }',
        'fun f() = Pot().apply { g() }.colour',
        'fun f(shed: Shed) {\n  val one = shed.find(1) ?: return\n  one.colour\n}',
        'fun f(any: Any) {\n  val one = any as Pot\n  one.colour\n}',
        'fun f(pot: Pot) {\n  val one = g(pot) as Other\n  pot.colour\n}',
      ],
      [
        'fun f(all: List<Pot>) = all.map { g(it) }.map { it.colour }',
        'fun f(all: List<Pot>) = all.forEach { g { it.colour } }',
        'fun f(all: List<Pot>) = all.forEachIndexed { at, one -> at.colour }',
        'fun f(all: List<Pot>) = all.any { it is Red && it.colour }',
        'fun f(shed: Shed) = shed.apply(1).colour',
        'fun <Pot> f(all: List<Pot>) = all.first().colour',
        'fun f(box: Box) = box.all.first().colour',
      ],
    ),
  );
});
