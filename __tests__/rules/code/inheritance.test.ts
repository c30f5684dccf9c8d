import { describe } from '@jest/globals';
import { create, modify, type PlanCase, planCases } from '../../support/plan-code.js';

describe("a library's base whose members are known", () => {
  const java = (code: string) => ({ 'src/Pots.java': `package yard;\n${code}` });
  const inJava = (body: string) =>
    create('src/Bed.java', `package yard;\nclass Bed { void f(Pots p) { ${body} } }`);
  const repository = (from: string) =>
    java(`import ${from}.JpaRepository;\ninterface Pots extends JpaRepository<Pot, Long> {}`);
  const python = (head: string, base: string) => ({
    'pots.py': `${head}\nclass Pots(${base}): pass`,
  });
  const inPython = (code: string) => create('beds.py', `from pots import Pots\n${code}`);
  planCases({}, [
    [
      "Spring Data's",
      inJava('p.findById(1); p.findByColour(1);'),
      ['MEMBER_MISSING Pots.findByColour'],
      repository('org.springframework.data.jpa.repository'),
    ],
    ["another library's of that name", inJava('p.findByColour(1);'), [], repository('org.other')],
    [
      'one that needs no import',
      inJava('p.getMessage(); p.wipe();'),
      ['MEMBER_MISSING Pots.wipe'],
      java('class Pots extends RuntimeException {}'),
    ],
    [
      'one under another name',
      inPython('Pots().assertTrue(Pots().wipe)'),
      ['MEMBER_MISSING Pots.wipe'],
      python('from unittest import TestCase as Case', 'Case'),
    ],
    [
      'a base with type arguments',
      inPython('Pots().fill(Pots().wipe)'),
      ['MEMBER_MISSING Pots.wipe'],
      python('from typing import Generic\nclass Store(Generic[T]):\n    fill = 1', 'Store[int]'),
    ],
    [
      "a mock's assertions, and no others",
      inPython('Pots().assert_called_once(Pots().assert_full)'),
      ['MEMBER_MISSING Pots.assert_full'],
      python('', 'object'),
    ],
    [
      'an abstract class',
      inPython('Pots.register(Pots.parse_all)'),
      ['MEMBER_MISSING Pots.parse_all'],
      python('import abc', 'metaclass=abc.ABCMeta'),
    ],
    [
      "Pydantic's",
      inPython('Pots.parse_obj(Pots().model_dump())'),
      [],
      python('from pydantic import BaseModel', 'BaseModel'),
    ],
    [
      "a library's metaclass",
      inPython('Pots.wipe'),
      [],
      python('import other', 'metaclass=other.Meta'),
    ],
    [
      'a class that sets attributes of others, and one that sets its own',
      inPython('from pots import Tubs\nPots().wipe, Tubs().wipe'),
      ['MEMBER_MISSING Pots.wipe'],
      {
        'pots.py':
          '@total_ordering\nclass Pots:\n    def f(self): setattr(a, b, c)\nclass Tubs:\n    def f(self): setattr(self, b, c)',
      },
    ],
    [
      "Entity Framework's",
      create(
        'src/Bed.cs',
        'namespace Yard;\nclass Bed { void F(Store s) { s.SaveChanges(); G(s.Pots); } }',
      ),
      ['MEMBER_MISSING Store.Pots'],
      { 'src/Store.cs': 'namespace Yard;\nclass Store : DbContext {}' },
    ],
    [
      "a constant of Laravel's model, but not its methods",
      create('app/Bed.php', '<?php\nnamespace App;\nPot::where(Pot::CREATED_AT, Pot::GLAZED);'),
      ['MEMBER_MISSING Pot.GLAZED'],
      {
        'app/Pot.php':
          '<?php\nnamespace App;\nuse Illuminate\\Database\\Eloquent\\Model;\nclass Pot extends Model {}',
      },
    ],
    [
      'a class that makes another',
      inPython('Pots().wipe'),
      [],
      { 'pots.py': 'class Pots:\n    def __new__(cls): return other()' },
    ],
  ]);
});

describe('a new class', () => {
  const base = {
    'composer.json': '{"autoload":{"psr-4":{"Yard\\\\":"src/"}}}',
    'src/Trial.php':
      '<?php\nnamespace Yard;\nuse PHPUnit\\Framework\\TestCase;\nclass Trial extends TestCase { function pot(): static {} }',
  };
  const heir = (body: string, head = 'extends Trial') =>
    create(
      'src/Bed.php',
      `<?php\nnamespace Yard;\nclass Bed ${head} {\nfunction f() {\n${body}\n}\n}`,
    );
  const lacks = ['MEMBER_MISSING Bed.wipe'];
  const user = (head: string) => create('src/Use.php', `<?php\n${head}\n(new Bed())->wipe();`);
  planCases(base, [
    [
      'has what its bases have',
      heir('$this->assertSame($this->pot(), $this->once()); $this->f();'),
      [],
    ],
    ['and no more', heir('$this->wipe();'), lacks],
    ['in a closure too', heir('g(function () { $this->wipe(); });'), lacks],
    ['unless that is bound anew', heir('Closure::bind(function () { $this->wipe(); }, $a);'), []],
    ['a result of its own class', heir('$this->pot()->wipe();'), ['MEMBER_MISSING Trial.wipe']],
    ['with code left out', heir('$this->wipe();\n// ...'), []],
    ['with a second block', heir('$this->wipe();') + modify('src/Bed.php', 'function g() {}'), []],
    ['with a member in prose', `${heir('$this->wipe();')}Write \`wipe\` too.`, []],
    ['with a property that it sets', heir('$this->wipe = 1; g($this->wipe);'), []],
    ["with an interface's constant", heir('self::WIPE;', 'extends Trial implements Other'), []],
    ['without a base', heir('$this->wipe();', ''), lacks],
    ['imported by another new file', heir('') + user('namespace Shed;\nuse Yard\\Bed;'), lacks],
    ['used in its own namespace', heir('') + user('namespace Yard;'), lacks],
    ['a namesake in another namespace', heir('') + user('namespace Shed;'), []],
    [
      'in a language where a tool may add to it',
      create(
        'src/Bed.java',
        'package yard;\n@Builder class Bed extends Pot { Object a = Bed.builder(); }',
      ),
      [],
      { 'src/Pot.java': 'package yard;\nclass Pot {}' },
    ],
  ]);
});

describe('a class in the wrong package', () => {
  const pom = (artifact: string) => ({
    'pom.xml': `<project><dependencies><dependency><groupId>org.mart</groupId><artifactId>${artifact}</artifactId></dependency></dependencies></project>`,
  });
  const base = {
    'src/org/mart/stock/Shelf.java': 'package org.mart.stock;\nclass Shelf {}',
    ...pom('tax'),
  };
  const taking = (name: string) =>
    create('src/org/mart/Desk.java', `package org.mart;\nimport org.mart.${name};\nclass Desk {}`);
  planCases(base, [
    [
      'beside a library of the same group',
      taking('goods.Shelf'),
      ['IMPORT_MISSING org.mart.goods'],
    ],
    ...['goods.Bay', 'tax.Shelf', 'goods.all.Shelf'].map((name): PlanCase => [
      name,
      taking(name),
      [],
    ]),
    [
      'a package that the code imports from',
      taking('goods.Shelf'),
      [],
      { 'src/org/mart/A.java': 'package org.mart;\nimport org.mart.goods.Bay;' },
    ],
    [
      "under a domain's ending",
      create('src/Desk.java', 'import org.marts.stock.Shelf;'),
      ['IMPORT_MISSING org.marts.stock'],
    ],
    [
      'under the package of a generator',
      taking('goods.Shelf'),
      ['IMPORT_MISSING org.mart.goods'],
      { 'pom.xml': '<basePackage>org.mart</basePackage>' },
    ],
    [
      'in the package of a generator',
      taking('goods.Shelf'),
      [],
      { 'pom.xml': '<basePackage>org.mart.goods</basePackage>' },
    ],
    [
      'in a file of another name',
      taking('goods.Lid'),
      ['IMPORT_MISSING org.mart.goods'],
      { 'src/org/mart/stock/All.kt': 'package org.mart.stock\nclass Lid' },
    ],
    ['a constant is no generated class', taking('stock.MAX_SIZE'), ['IMPORT_MISSING MAX_SIZE']],
    [
      "beside a library that shares the start of Composer's prefix",
      create('src/Desk.php', '<?php\nuse Mart\\App\\Core\\Bay;'),
      ['IMPORT_MISSING Bay'],
      {
        'composer.json':
          '{"autoload":{"psr-4":{"Mart\\\\App\\\\Core\\\\":"src/"}},"require":{"mart/app-tax":"*"}}',
        'src/Bin.php': '<?php\nnamespace Mart\\App\\Core;\nclass Bin {}',
      },
    ],
    [
      "outside Composer's prefix",
      create('src/Desk.php', '<?php\nuse Mart\\Goods\\Bin;'),
      ['IMPORT_MISSING Mart\\Goods'],
      {
        'composer.json': '{"autoload":{"psr-4":{"Mart\\\\Stock\\\\":"src/"}}}',
        'src/Bin.php': '<?php\nnamespace Mart\\Stock;\nclass Bin {}',
      },
    ],
  ]);
});

describe('overloads and generic methods', () => {
  const java = (call: string) =>
    create(
      'src/yard/Bed.java',
      `package yard;\nclass Bed { void a(Shed it) { it.${call}.colour(); } }`,
    );
  const csharp = (call: string) =>
    create(
      'src/Bed.cs',
      `namespace Yard;\nclass Bed { void A(Shed it) { var b = ${call}.Colour; } }`,
    );
  planCases(
    {
      'src/yard/Pot.java': 'package yard;\nclass Pot {}',
      'src/yard/Shed.java':
        'package yard;\nclass Shed implements Store { Pot take() {} Other take(int a, int b) {} }',
      'src/yard/Store.java': 'package yard;\ninterface Store { <T> T take(Class<T> kind); }',
      'src/Shed.cs':
        'namespace Yard;\nclass Pot {}\nclass Shed : Store { Pot Take() {} T Find<T>() {} }',
    },
    [
      ['the overload that takes the arguments', java('take()'), ['MEMBER_MISSING Pot.colour']],
      ['an overload of a base, in Java', java('take(Tub.class)'), []],
      [
        'an overload of a base, in a call without a receiver',
        create(
          'src/yard/Bed.java',
          'package yard;\nclass Bed implements Store { Pot take() { take(Tub.class).colour(); } }',
        ),
        [],
      ],
      [
        'a field of a base',
        create(
          'src/yard/Bed.java',
          'package yard;\nclass Bed extends Row { void a() { first.colour(); } }',
        ),
        ['MEMBER_MISSING Pot.colour'],
        { 'src/yard/Row.java': 'package yard;\nclass Row { Pot first; }' },
      ],
      ['an overload of a base, in C#', csharp('it.Take(1)'), []],
      ['a type that a call spells out', csharp('it.Find<Pot>()'), ['MEMBER_MISSING Pot.Colour']],
      [
        'what JSON is read as',
        csharp('JsonSerializer.Deserialize<Pot>(a)'),
        ['MEMBER_MISSING Pot.Colour'],
      ],
    ],
  );
});

planCases({}, [
  [
    "an editor's stub of a library's class",
    create('app/Bed.php', '<?php\nnamespace App;\nfunction a(\\Soil\\Pot $it) { $it->colour(); }'),
    [],
    { '_ide_helper.php': '<?php\nnamespace Soil;\nclass Pot {}' },
  ],
  [
    'a base whose method returns itself under its own name',
    create('beds.py', 'from pots import Pot\ndef a():\n    with Pot() as it: it.fill(litres=1)'),
    [],
    {
      'pots.py':
        'class Base:\n    def __enter__(self) -> Base: return self\n    def fill(self): pass\nclass Pot(Base):\n    def fill(self, litres): pass',
    },
  ],
]);
