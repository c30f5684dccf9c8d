import { describe } from '@jest/globals';
import { create, fence, modify, planCases } from '../../support/plan-code.js';

describe('Java', () => {
  const root = 'src/main/java/org/mart';
  const file = (name: string, code: string) => ({
    [`${root}/stock/${name}.java`]: `package org.mart.stock;\n${code}`,
  });
  const desk = (imports: string, body = '') =>
    create(`${root}/desk/Desk.java`, `package org.mart.desk;\n${imports}\nclass Desk { ${body} }`);
  const taking = (name: string) => desk(`import org.mart.${name};`);
  const using = (body: string) => desk('import org.mart.stock.*;', body);
  const pom = (xml: string) => ({ 'pom.xml': `<project>${xml}</project>` });
  const lombok = file('Bin', 'import lombok.Data;\n@Data class Bin { Boolean isFull; }');
  const nested = {
    ...file('Lid', 'class Lid { void lift() {} }'),
    ...file('Box', 'class Box<Shelf> { Lid lid; Shelf held; static class Lid { void seal() {} } }'),
  };
  planCases(file('Shelf', 'public class Shelf implements Serializable { int freeSlots() {} }'), [
    ['a class', taking('stock.Shelff'), ['IMPORT_MISSING Shelff → Shelf']],
    ['a package', taking('goods.Shelf'), ['IMPORT_MISSING org.mart.goods']],
    ["another project's package", desk('import org.other.Shelf;'), []],
    ['generated names', taking('stock.QShelf') + taking('ui.R') + taking('databinding.*'), []],
    ['a class that a step creates', `Create \`stock/Bay.java\`.\n\n${taking('stock.Bay')}`, []],
    ['a package that a step creates', `Create \`goods/Bay.java\`.\n\n${taking('goods.Bay')}`, []],
    [
      'a library of the same group',
      taking('tax.Rate'),
      [],
      pom(
        '<dependencies><dependency><groupId>org.mart</groupId><artifactId>t</artifactId></dependency></dependencies>',
      ),
    ],
    [
      "a generator's package",
      taking('api.Order'),
      [],
      pom('<apiPackage>org.mart.api</apiPackage>'),
    ],
    ['beside an unknown package', taking('fee.Fee'), [], file('A', 'import org.mart.tax.Rate;')],
    [
      'beside an unknown class',
      taking('stock.Bay'),
      [],
      { [`${root}/A.java`]: 'package org.mart;\nimport org.mart.stock.Row;' },
    ],
    [
      'beside a generated package',
      taking('fee.Fee'),
      ['IMPORT_MISSING org.mart.fee'],
      file('A', 'import org.mart.ui.R;'),
    ],
    ['a class in Groovy', taking('stock.Bay'), [], { [`${root}/stock/Bay.groovy`]: '' }],
    ['MapStruct', taking('stock.ToDtoImpl'), [], file('ToDto', '@Mapper interface ToDto {}')],
    [
      'the result of its own method',
      using('int f() { return make().slots(); } Shelf make() {}'),
      ['MEMBER_MISSING Shelf.slots → freeSlots'],
    ],
    ['a type parameter', using('<Shelf> void f(Shelf s, Shelf t[]) { s.any(); }'), []],
    ['an array', using('int f(Shelf all[]) { return all.length; }'), []],
    ['inner names', using('void f(Box b) { b.lid.seal(); b.held.any(); }'), [], nested],
    ["Lombok's names", using('void f(Bin b) { b.getIsFull(); Bin.builder(); }'), [], lombok],
    [
      'no such field',
      using('void f(Bin b) { b.getAge(); }'),
      ['MEMBER_MISSING Bin.getAge'],
      lombok,
    ],
    [
      'the accessor of a new field',
      modify(`${root}/stock/Bin.java`, 'int age;') + using('void f(Bin b) { b.getAge(); }'),
      [],
      lombok,
    ],
    [
      "a field of the block's class, unless a variable may hide it",
      modify(`${root}/stock/Row.java`, 'void f() { shelf.wipe(); next.any(); }'),
      ['MEMBER_MISSING Shelf.wipe'],
      file('Row', 'class Row { Shelf shelf; Shelf next; }'),
    ],
  ]);
});

describe('Kotlin', () => {
  const file = (name: string, code: string) => ({ [`src/${name}`]: `package org.mart\n${code}\n` });
  const desk = (code: string) => create('src/Desk.kt', `package org.mart\n${code}`);
  const state = file('State.kt', 'sealed interface State\nclass Done(val sum: Int) : State');
  planCases(
    file(
      'Shelf.kt',
      'data class Shelf(val size: Int) {\n  companion object {\n    fun empty(): Shelf = TODO()\n  }\n}\nfun <T> List<T>.stack() = 1',
    ),
    [
      ['a function', desk('import org.mart.stack\nimport org.mart.pile'), ['IMPORT_MISSING pile']],
      ['a member', desk('val n = Shelf.empty().width'), ['MEMBER_MISSING Shelf.width']],
      ['what the compiler gives', desk('val n = Shelf(1).copy().let { it.any }'), []],
      ['an extension', desk('val n = Shelf(1).tag'), [], file('E.kt', 'val Shelf.tag get() = 1')],
      ['a new extension', desk('fun <T> T.tag() = 1\nval n = Shelf(1).tag()'), []],
      [
        'an extension in prose',
        `Write an extension, \`tag\`.\n\n${desk('val n = Shelf(1).tag')}`,
        [],
      ],
      ['an imported extension', desk('import arrow.right\nval n = Shelf(1).right()'), []],
      ["a library's package", desk('import arrow.*\nval n = Shelf(1).right()'), []],
      ['a smart cast', desk('fun f(s: State) = if (s is Other) s.any else 0'), [], state],
      ['a subtype', desk('fun f(s: State) = s.sum'), [], state],
      [
        "Java's getter",
        desk('fun f(b: Bin) = b.label + b.age'),
        ['MEMBER_MISSING Bin.age'],
        file('Bin.java', ';class Bin { String getLabel() {} }'),
      ],
      ['a name that no line binds', modify('src/Shelf.kt', 'fun f() = _state.value'), []],
    ],
  );
});

describe('C#', () => {
  const file = (name: string, code: string) => ({
    [`src/${name}`]: `namespace Mart.Stock;\n${code}`,
  });
  const desk = (usings: string, body = '') =>
    create(
      'src/Desk.cs',
      `${usings}\nnamespace Mart.Desks;\nclass Desk { async void F(Shelf s) { ${body} } }`,
    );
  const using = (body: string) => desk('using Mart.Stock;', body);
  const project = (xml: string) => ({ 'src/Mart.csproj': `<Project>${xml}</Project>` });
  const parts = (attribute: string) => ({
    ...file('A.cs', `partial class Bin { ${attribute} int _a; }`),
    ...file('B.cs', 'partial class Bin { int B; }'),
  });
  planCases(file('Shelf.cs', 'class Shelf { Task<Shelf> Next() {} string Name; }'), [
    ['a namespace', desk('using Mart.Stocks;'), ['IMPORT_MISSING Mart.Stocks → Mart.Stock']],
    ['one that holds others', desk('using Mart;\nusing static Mart.Stock.Shelf;'), []],
    [
      "a library's",
      desk('using Mart.Tax;'),
      [],
      project('<PackageReference Include="Mart.Tax" />'),
    ],
    [
      'one whose name only starts as Unity does',
      desk('using UnityMart.Tax;'),
      ['IMPORT_MISSING UnityMart.Tax'],
      { 'src/U.cs': 'namespace UnityMart;' },
    ],
    ["Razor's", desk('using Mart.Pages;'), [], { 'src/Pages/Home.razor': '' }],
    ['a new one', desk('using Mart.Tax;') + create('src/Rate.cs', 'namespace Mart.Tax;'), []],
    [
      'a global using',
      desk('', 's?.Wipe();'),
      ['MEMBER_MISSING Shelf.Wipe'],
      project('<Using Include="Mart.Stock" />'),
    ],
    ['a task', using('s.Next().Wait(); (await s.Next()).Wipe();'), ['MEMBER_MISSING Shelf.Wipe']],
    [
      'a mock',
      using('var m = new Mock<Shelf>(); m.Setup(it => it.Wipe()); F(m.Object);'),
      ['MEMBER_MISSING Shelf.Wipe'],
    ],
    [
      'an extension inside a chain',
      using('var n = s.Tag().Length;'),
      [],
      file('E.cs', 'static class E { static string Tag(this Shelf s) {} }'),
    ],
    [
      'a new extension',
      using('s.Tag();') + create('src/E.cs', 'class E { static void Tag(this Shelf s) {} }'),
      [],
    ],
    [
      'a generic namesake',
      using('Action<int> a; a.Invoke();'),
      [],
      file('A.cs', 'class Action {}'),
    ],
    ['all the parts', using('var n = new Bin().Age;'), ['MEMBER_MISSING Bin.Age'], parts('')],
    ['a generated part', using('var n = new Bin().Age;'), [], parts('[ObservableProperty]')],
  ]);
});

describe('PHP', () => {
  const file = (name: string, code: string) => ({
    [`src/Stock/${name}.php`]: `<?php\nnamespace Mart\\Stock;\n${code}`,
  });
  const composer = (more = {}) => ({
    'composer.json': JSON.stringify({ autoload: { 'psr-4': { 'Mart\\': 'src/' } }, ...more }),
  });
  const desk = (code: string) => create('src/Desk.php', `<?php\nnamespace Mart;\n${code}`);
  const using = (body: string) => desk(`use Mart\\Stock\\Bin;\nfunction f(Bin $b) { ${body} }`);
  const bin = (code: string) => file('Bin', code);
  planCases(
    { ...composer(), ...bin('class Bin implements \\Countable { function fill(): self {} }') },
    [
      ['one of a group', desk('use Mart\\Stock\\{Bin, Bay};'), ['IMPORT_MISSING Bay']],
      [
        'a namespace',
        desk('use Mart\\Stock;\nuse Mart\\Goods\\Bin;'),
        ['IMPORT_MISSING Mart\\Goods'],
      ],
      ['a library', desk('use Mart\\Tax\\Rate;'), [], composer({ require: { 'mart/tax': '*' } })],
      ['what Composer does not load', desk('use Mart\\Stock\\Bay;'), [], { 'composer.json': '{}' }],
      ['artisan', fence('bash', 'php artisan make:model Bay') + desk('use Mart\\Stock\\Bay;'), []],
      ['a chain', using('$b->FILL(); $b->fill()->wipe();'), ['MEMBER_MISSING Bin.wipe']],
      [
        'a piece',
        modify('src/Stock/Bin.php', 'public function f() { $this->wipe(); }'),
        ['MEMBER_MISSING Bin.wipe'],
      ],
      [
        "a stub of a library's class",
        desk('use Kit\\Tray;\nfunction f(Tray $t) { $t->wipe(); }'),
        [],
        { 'stubs/Tray.php': '<?php\nnamespace Kit;\nclass Tray {}' },
      ],
      ['setting and testing', using('$b->a = $b->b ?? isset($b->c); $b->expects(); Bin::MAX;'), []],
      ['magic', using('$b->wipe();'), [], bin('class Bin { function __call($n, $a) {} }')],
      ['a comment', using('$b->wipe();'), [], bin('/** @method void wipe() */\nclass Bin {}')],
      ['a trait', using('$b->wipe();'), [], bin('class Bin { use \\Other\\Wipes; }')],
      [
        'a subtype',
        using('$b->wipe();'),
        [],
        file('Tub', 'class Tub extends Bin { function wipe() {} }'),
      ],
      [
        'a new subtype',
        using('$b->wipe();') +
          create('src/Vat.php', '<?php class Vat extends Tub { function wipe() {} }'),
        [],
      ],
      ['instanceof', using('if ($b instanceof Tub) $b->wipe();'), []],
      [
        'a type in a comment',
        using('$b->next->wipe();'),
        ['MEMBER_MISSING Bin.wipe'],
        bin('class Bin {\n/** @var Bin|null */\npublic $next; }'),
      ],
    ],
  );
});

describe('Dart', () => {
  const desk = (code: string) => create('lib/desk.dart', code);
  const using = (code: string) => desk(`import 'package:mart/all.dart';\n${code}`);
  const bin = (code: string) => ({ 'lib/bin.dart': code });
  planCases(
    {
      'pubspec.yaml': 'name: mart\ndependencies:\n  http: any\n',
      'lib/all.dart': "export 'bin.dart';\n",
      ...bin("part 'lid.dart';\nclass Bin {\n  final label = '}';\n  int freeSlots() => 1;\n}\n"),
      'lib/lid.dart': "part of 'bin.dart';\nenum Lid { open, shut }\n",
    },
    [
      ['a file', desk("import 'bins.dart';"), ['IMPORT_MISSING bins.dart → bin.dart']],
      ['a shown name', desk("import 'all.dart' show Lid, Bay;"), ['IMPORT_MISSING Bay']],
      ['generated files', desk("import 'desk.mocks.dart';\npart 'desk.g.dart';"), []],
      [
        'a package',
        desk("import 'package:http/http.dart';\nimport 'package:dio/dio.dart';"),
        ['PACKAGE_UNDECLARED dio'],
      ],
      ['a new package', fence('yaml', 'dio: ^5.0.0') + desk("import 'package:dio/dio.dart';"), []],
      [
        'a locked package',
        desk("import 'package:dio/dio.dart';"),
        [],
        { 'pubspec.lock': 'packages:\n  dio:\n' },
      ],
      ['a member', using('f(Bin bin) => bin.slots();'), ['MEMBER_MISSING Bin.slots → freeSlots']],
      ['through a part', using('final a = [Lid.values, Lid.ajar];'), ['MEMBER_MISSING Lid.ajar']],
      ['a name of two things', using('f(Bin bin) => all.map((bin) => bin.any);'), []],
      ['a tested type', using('f(Bin bin) => bin is Tub && bin.any;'), []],
      [
        'an extension',
        using('f(Bin b) => b.tag;'),
        [],
        { 'lib/e.dart': 'extension on Bin { get tag => 1; }' },
      ],
      [
        'a generated part',
        using('f(Bin b) => b.any;'),
        [],
        bin("part 'bin.g.dart';\nclass Bin {}"),
      ],
      ["a library's base", using('f(Bin b) => b.any;'), [], bin('class Bin extends Model {}')],
    ],
  );
});
