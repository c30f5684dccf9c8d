import { describe } from '@jest/globals';
import { create, fence, modify, planCases } from '../../support/plan-code.js';

const diff = (path: string, ...lines: string[]) =>
  `Modify \`${path}\`:\n${fence('diff', ['@@', ...lines].join('\n'))}`;

describe('what a piece of a file declares', () => {
  planCases({}, [
    [
      'a function in a field, after the end of another',
      diff(
        'src/pot.ts',
        '     });',
        ' ',
        '+  public glaze = (): string => {',
        '+    return a;',
        '+  };',
        '   dry = () => {',
        '+    this.glaze();',
      ) + create('src/bed.ts', "import { Pot } from './pot';\nnew Pot().glaze();"),
      [],
      { 'src/pot.ts': 'export class Pot {\n  dry = () => {\n  };\n}' },
    ],
    [
      "a module's `__getattr__`",
      diff('pots.py', '+def __getattr__(name):', '+    return g(name)') +
        create('beds.py', 'from pots import clay'),
      [],
      { 'pots.py': 'size = 1' },
    ],
    [
      "Kotlin's extension, after the end of another",
      diff(
        'src/yard/kit.kt',
        '   }',
        ' }',
        '+inline fun <reified A, B> File.dig(depth: A) {',
        '+  a.b(c) {',
      ) + create('src/shed/Bed.kt', 'package shed\nimport yard.dig'),
      [],
      { 'src/yard/kit.kt': 'package yard\nfun rake() {\n  a {\n  }\n}' },
    ],
    [
      "PHP's use of a trait",
      diff('src/Pot.php', ' {', '+    use Glazed;') + create('src/Bed.php', '<?php\nPot::glaze();'),
      [],
      { 'src/Pot.php': '<?php\nclass Pot\n{\n}' },
    ],
    [
      'a line that its file has today',
      diff('src/bed.ts', ' pots.made();', '+pots.gone();'),
      ['IMPORT_MISSING gone'],
      {
        'src/bed.ts': "import * as pots from './pot';\npots.made();",
        'src/pot.ts': 'export const a = 1;',
      },
    ],
    [
      'what a test expects to be missing',
      create('test_a.py', 'import pots\nwith raises(AttributeError):\n    pots.clay'),
      [],
      { 'pots.py': 'size = 1' },
    ],
    [
      'a field between two comments that are cut',
      diff(
        'src/pot.ts',
        '    */',
        '   private lid = new Lid(this);',
        '+  /**',
        '+   * Its glaze',
        '+   */',
        '+  private glaze = new Glaze();',
        '   /**',
        '    * Makes one.',
        '    *',
        '@@',
        '+    log(this.glaze);',
      ),
      [],
      {
        'src/pot.ts':
          'export class Pot {\n  /**\n   */\n  private lid = new Lid(this);\n  /**\n   * Makes one.\n   *\n   */\n  constructor() {}\n}',
      },
    ],
    [
      'a variant, before the head of a function',
      diff(
        'src/lib.rs',
        ' pub enum Clay {',
        '     /// Burnt.',
        '     Red,',
        '+',
        '+    /// Not burnt.',
        '+    Grey,',
        ' }',
        ' ',
        ' fn mix<const N: usize>(all: [&str; N]) -> Vec<Clay> {',
      ) + create('src/beds.rs', 'use crate::Clay;\nfn a() { b(Clay::Grey); }'),
      [],
      {
        'Cargo.toml': '[package]\nname = "yard"',
        'src/lib.rs':
          'pub enum Clay {\n    /// Burnt.\n    Red,\n}\n\nfn mix<const N: usize>(all: [&str; N]) -> Vec<Clay> {\n}',
      },
    ],
    [
      'a key that its file gives to another type',
      modify('src/bed.ts', 'const pot: Pot = {\n  done: true,\n};'),
      ['MEMBER_MISSING Pot.done'],
      { 'src/bed.ts': 'interface Pot { size?: number }\nconst job = {\n  done: true,\n};' },
    ],
    [
      "Dart's named constructor",
      diff('lib/pot.dart', '   }', '+  const Pot.raw(this.size);'),
      [],
      { 'pubspec.yaml': 'name: yard', 'lib/pot.dart': 'class Pot {\n  final int size;\n}' },
    ],
    [
      'a module that a diff shows to be passed on already',
      diff('src/all.ts', " export * from './pot';", '+export const a = 1;') +
        create('src/bed.ts', "import { rake } from './all';"),
      ['IMPORT_MISSING rake'],
      { 'src/all.ts': "export * from './pot';", 'src/pot.ts': 'export class Pot {}' },
    ],
  ]);
});

describe('Go', () => {
  const base = {
    'go.mod': 'module example.test/yard',
    'pot/pot.go': 'package pot\ntype Pot struct{ Size int }',
  };
  const user = (parameter: string) => ({
    'bed/bed.go': `package bed\nimport "example.test/yard/pot"\nfunc Fill(${parameter} *pot.Pot) {}`,
  });
  planCases(base, [
    ['a variable that hides a package', modify('bed/bed.go', 'log(pot.Size)'), [], user('pot')],
    [
      'a package that none hides',
      modify('bed/bed.go', 'log(pot.Size)'),
      ['IMPORT_MISSING Size'],
      user('it'),
    ],
    [
      'a package of a module that the plan requires',
      diff('go.mod', '+\texample.test/soil/v2 v2.1.0') +
        create('pot/clay.go', 'package pot\nimport "example.test/soil/v2/pkg/clay"'),
      [],
    ],
  ]);
});
