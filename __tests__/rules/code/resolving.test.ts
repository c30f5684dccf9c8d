import { describe } from '@jest/globals';
import { create, type PlanCase, planCases } from '../../support/plan-code.js';

const json = JSON.stringify;
const tsconfig = (compilerOptions: object, more = {}) => json({ compilerOptions, ...more });

describe('TypeScript and Node', () => {
  const base = { 'package.json': '{}', 'src/pots.ts': 'export const clay = 1;' };
  const takes = (name: string, from: string, path = 'src/beds.ts') =>
    create(path, `import { ${name} } from '${from}';`);
  const workspace = (manifest: object) => ({
    'package.json': json({ workspaces: ['kits/*'], dependencies: { tools: '^1.0.0' } }),
    'kits/tools/package.json': json({ name: 'tools', ...manifest }),
    'kits/tools/src/spade.ts': 'export const dig = 1;',
    'kits/tools/src/rake.ts': 'export const level = 1;',
  });
  const fixture = { 'kits/tools/test/fake/package.json': json({ name: 'tools' }) };
  planCases(base, [
    [
      'a workspace comes before a fixture of its name',
      takes('dig, hoe', 'tools'),
      ['IMPORT_MISSING hoe'],
      { ...workspace({ exports: './src/spade.ts' }), ...fixture },
    ],
    ...[['kits/*'], ['kits/*', '!kits/tools']].map((packages, excluded): PlanCase => [
      `pnpm's workspaces ${packages.join()}`,
      takes('dig, hoe', 'tools'),
      excluded ? [] : ['IMPORT_MISSING hoe'],
      {
        ...workspace({ exports: './src/spade.ts' }),
        'package.json': json({ dependencies: { tools: '^1.0.0' } }),
        'pnpm-workspace.yaml': json({ packages }),
      },
    ]),
    ...[
      { from: '@/pots', raised: ['IMPORT_MISSING glass'] },
      { from: '~/pots', raised: [] },
      { from: '@/shed/hoe', raised: ['IMPORT_MISSING @/shed/hoe'] },
      { from: '@/shed/fork', raised: [] },
      { from: '@/barn/hoe', raised: [] },
    ].map(({ from, raised }): PlanCase => [
      `an alias of a framework, ${from}`,
      takes('glass', from),
      raised,
      {
        'package.json': json({ dependencies: { umi: '4' } }),
        'src/shed/rake.ts': '',
        'kits/shed/fork.ts': '',
      },
    ]),
    [
      'a name that only starts as those of mocks do',
      takes('mockPot', './pots'),
      ['IMPORT_MISSING mockPot'],
    ],
    [
      'a folder beside a script of its name',
      takes('hoe', './shed/hoe'),
      ['IMPORT_MISSING ./shed/hoe'],
      { 'bin/src': '#!/bin/sh' },
    ],
    [
      'an inherited `${configDir}` is the folder of the heir',
      takes('clay, glass', '~/pots'),
      ['IMPORT_MISSING glass'],
      {
        'shared/all.json': tsconfig({ paths: { '~/*': ['${configDir}/src/*'] } }),
        'tsconfig.json': json({ extends: './shared/all' }),
      },
    ],
    [
      "inherited paths start at the heir's baseUrl",
      takes('clay, glass', '~/pots'),
      ['IMPORT_MISSING glass'],
      {
        'shared/all.json': tsconfig({ baseUrl: '.', paths: { '~/*': ['*'] } }),
        'tsconfig.json': tsconfig({ baseUrl: 'src' }, { extends: './shared/all' }),
      },
    ],
    [
      'each listed project keeps its paths',
      takes('clay, glass', '~/pots'),
      ['IMPORT_MISSING glass'],
      {
        'tsconfig.json': json({ references: [{ path: './a.json' }, { path: './b.json' }] }),
        'a.json': tsconfig({ paths: { '~/*': ['./src/*'] } }),
        'b.json': tsconfig({ paths: { '~/*': ['./jobs/*'] } }),
      },
    ],
    [
      'an exact key comes before a pattern',
      takes('clay', '~pots'),
      [],
      { 'tsconfig.json': tsconfig({ paths: { '~pots*': ['./x*'], '~pots': ['./src/pots'] } }) },
    ],
    [
      'an alias that looks like a package, and that the code uses',
      takes('clay', 'yard/tubs'),
      ['IMPORT_MISSING yard/tubs'],
      {
        'tsconfig.json': tsconfig({ paths: { 'yard/*': ['./src/*'] } }),
        'src/shed.ts': "import 'yard/pots';",
      },
    ],
    [
      'rootDirs are one folder',
      takes('wet, dry', './soil'),
      ['IMPORT_MISSING dry'],
      {
        'tsconfig.json': tsconfig({ rootDirs: ['src', 'more'] }),
        'more/soil.ts': 'export const wet = 1;',
      },
    ],
    [
      'a new folder at the root is not the one of its name further down',
      takes('clay', '../src/pots', 'helpers/beds.ts'),
      [],
      { 'test/helpers/old.ts': '' },
    ],
    ['`isNaN` is no invention', create('src/beds.ts', 'isNaN(1);'), []],
    ["a route's types are the framework's", takes('Route', './+types/beds'), []],
    [
      '`.mjs` means `.mts`',
      takes('glass', './pots.mjs'),
      [],
      { 'src/pots.mts': 'export const glass = 1;' },
    ],
    [
      '`..` means a folder',
      takes('glass', '..', 'src/pots/big/tub.ts'),
      [],
      { 'src/pots/index.ts': 'export const glass = 1;' },
    ],
    [
      'a name of any condition will do',
      takes('dig, level, mow', 'tools'),
      ['IMPORT_MISSING mow'],
      workspace({ exports: { node: './src/spade.ts', default: './src/rake.ts' } }),
    ],
    [
      'without `exports`, a subpath is a file',
      takes('mow', 'tools/src/rake'),
      ['IMPORT_MISSING mow'],
      workspace({}),
    ],
    [
      'a subpath that no file is named for',
      takes('mow', 'tools/mower') + takes('dig', 'tools/all') + takes('x', 'tools/look.css'),
      ['IMPORT_MISSING tools/mower'],
      workspace({ exports: { './all': './dist/bundle.js', './*': './dist/*.js' } }),
    ],
    [
      "a package's own imports",
      takes('clay, glass', '#pots'),
      ['IMPORT_MISSING glass'],
      { 'package.json': json({ imports: { '#*': './src/*.ts' } }) },
    ],
    [
      'a package outside the workspaces is not the dependency of its name',
      takes('mow', 'tools'),
      [],
      {
        ...workspace({ main: 'src/rake.ts' }),
        'package.json': json({ dependencies: { tools: '^1.0.0' } }),
      },
    ],
    [
      "a bundler's alias",
      takes('clay', 'yard/pots') + takes('x', 'meadow'),
      ['PACKAGE_UNDECLARED meadow'],
      { 'vite.config.ts': 'export default { resolve: { alias: { yard: here } } };' },
    ],
    [
      'Jest hands out its globals',
      takes('test', '@jest/globals'),
      [],
      { 'package.json': json({ devDependencies: { jest: '30' } }) },
    ],
    [
      'CommonJS that spells its exports out',
      create('src/beds.js', "const { sow, weed, reap } = require('./work');"),
      ['IMPORT_MISSING reap'],
      { 'src/work.js': 'module.exports = { sow };\nmodule.exports.weed = 1;' },
    ],
    ...['module.exports = { ...more };', 'exports[name] = 1;', 'Object.assign(exports, more);'].map(
      (code): PlanCase => [
        `CommonJS that does not: ${code}`,
        create('src/beds.js', "const { reap } = require('./work');"),
        [],
        { 'src/work.js': code },
      ],
    ),
  ]);
});

describe('Python', () => {
  const project = (more = '') => ({ 'pyproject.toml': `[project]\nname = "yard"\n${more}` });
  const base = { ...project(), 'yard/__init__.py': '', 'yard/pots.py': 'clay = 1' };
  const needsShed = project('dependencies = ["shed"]');
  const pond = create('yard/beds.py', 'from yard.pond import fish');
  planCases(base, [
    ['a module that is not there', pond, ['IMPORT_MISSING yard.pond']],
    ['a package of stubs', pond, [], { 'yard/pond/__init__.pyi': 'fish: int' }],
    ['a module that the build compiles', pond, [], project('[tool.x]\nmodule = "yard.pond"')],
    [
      'a package that others extend',
      pond,
      [],
      { 'yard/__init__.py': '__path__ = extend_path(__path__, __name__)' },
    ],
    [
      'a namespace that two projects share',
      create('a/src/town/beds.py', 'from town.pond import fish'),
      [],
      { 'a/src/town/lane.py': '', 'b/pyproject.toml': '', 'b/src/town/pond.py': 'fish = 1' },
    ],
    [
      "a project's own part of a shared namespace",
      create('src/town/park/beds.py', 'from town.park.pond import fish'),
      ['IMPORT_MISSING town.park.pond'],
      {
        ...project('dependencies = ["town-core"]'),
        'src/town/park/__init__.py': '',
        'src/town/cli.py': '',
      },
    ],
    [
      'a dependency that is a project of the workspace',
      create('yard/beds.py', 'from shed import mower'),
      ['IMPORT_MISSING mower'],
      {
        ...needsShed,
        'libs/a/pyproject.toml': '[project]\nname = "shed"',
        'libs/a/src/shed/__init__.py': '',
      },
    ],
    [
      'a folder that is only named as a dependency',
      create('yard/beds.py', 'from shed import mower'),
      [],
      { ...needsShed, 'shed/__init__.py': '' },
    ],
    [
      "a test's project that is named as a dependency",
      create('yard/beds.py', 'from shed import mower'),
      [],
      {
        ...needsShed,
        'tests/a/pyproject.toml': '[project]\nname = "shed"',
        'tests/a/shed/__init__.py': '',
      },
    ],
    [
      "a type checker's imports need their modules, but no package",
      create(
        'yard/beds.py',
        'if TYPE_CHECKING:\n    from hose import Hose\n    from yard.pond import fish\nelse:\n    import rake',
      ),
      ['IMPORT_MISSING yard.pond', 'PACKAGE_UNDECLARED rake'],
    ],
    [
      'an extra is no dependency',
      create('shed/beds.py', 'from shed.tools import mower'),
      ['IMPORT_MISSING mower'],
      { ...project('[project.optional-dependencies]\nshed = ["rich"]'), 'shed/tools.py': 'a = 1' },
    ],
    [
      "a module's name runs its distribution's words together",
      create('yard/beds.py', 'import rainguard'),
      [],
      project('dependencies = ["flask-rain-guard"]'),
    ],
  ]);
});

describe('Go', () => {
  const base = {
    'new/go.mod': 'module example.test/yard',
    'new/pots/pots.go': 'package pots\nfunc Fill() {}',
  };
  const beds = (from: string, call: string) =>
    create('new/pots/beds/beds.go', `package beds\nimport "${from}"\nfunc Sow() { ${call} }`);
  planCases(base, [
    [
      'of two modules with one name, the importer means its own',
      beds('example.test/yard/pots', 'pots.Fill(); pots.Drain()'),
      ['IMPORT_MISSING Drain'],
      { 'a/go.mod': 'module example.test/yard' },
    ],
    [
      'another module does not hide a standard package',
      beds('text/template', 'template.New("")'),
      [],
      { 'text/go.mod': 'module text' },
    ],
  ]);
});

describe('Rust', () => {
  const crate = (name: string, more = '') => `[package]\nname = "${name}"\n${more}`;
  const base = {
    'tools/Cargo.toml': crate('tools'),
    'tools/src/lib.rs': 'pub fn dig() {}',
    'yard/src/lib.rs': 'pub mod pots;',
    'yard/src/pots.rs': 'pub fn fill() {}',
  };
  const needs = (line: string) => ({ 'yard/Cargo.toml': crate('yard', `[dependencies]\n${line}`) });
  const beds = (code: string) => create('yard/src/beds.rs', code);
  planCases(base, [
    [
      'a dependency under another name, from the workspace',
      beds('use kit::{dig, mow};'),
      ['IMPORT_MISSING mow'],
      {
        ...needs('kit.workspace = true'),
        'Cargo.toml': '[workspace.dependencies]\nkit = { package = "tools", path = "tools" }',
      },
    ],
    ["a registry's crate is not the local one", beds('use tools::mow;'), [], needs('tools = "1"')],
    [
      'a crate needs no import, though an imported one has a module of its name',
      beds('use tools::dig;\nfn f(it: soil::Clod) {}'),
      [],
      {
        ...needs('soil = "1"\ntools.path = "../tools"'),
        'tools/src/lib.rs': 'pub mod soil; pub fn dig() {}',
      },
    ],
    [
      'a module of both the library and the program',
      beds('use crate::pots::{drain, fill};'),
      ['IMPORT_MISSING drain'],
      { ...needs(''), 'yard/src/main.rs': 'mod pots;' },
    ],
    [
      "a module's own `use …::*` gives no name to those outside it",
      beds('use crate::pots::Read;'),
      ['IMPORT_MISSING Read'],
      { ...needs(''), 'yard/src/pots.rs': 'use std::io::prelude::*;' },
    ],
    [
      'it does to those below it',
      create('yard/src/pots/clay.rs', 'use crate::pots::Read;'),
      [],
      { ...needs(''), 'yard/src/pots.rs': 'use std::io::prelude::*;' },
    ],
    [
      'a new crate takes from another, unless the name may be its own module',
      create('pond/src/lib.rs', 'use tool_shed::mow;\nuse tools::rake;'),
      ['IMPORT_MISSING mow'],
      { 'shed/Cargo.toml': crate('tool-shed'), 'shed/src/lib.rs': '', 'pond/README.md': '' },
    ],
    [
      "a child's import gives its parent no name",
      beds('use super::Hose;'),
      ['IMPORT_MISSING Hose'],
      needs(''),
    ],
  ]);
});

describe("the root of Python's imports", () => {
  const takes = (from: string) => create('tests/test_a.py', `from ${from} import clay, glass`);
  const GONE = ['IMPORT_MISSING glass'];
  const pots = (folder: string) => ({ [`${folder}/__init__.py`]: 'clay = 1' });
  planCases({}, [
    ['a package that holds only folders', takes('yard.pots'), GONE, pots('yard/pots')],
    ['the same in another project', takes('yard.pots'), GONE, pots('python/lib/yard/pots')],
    ['the same among tests', takes('yard.pots'), [], pots('other/tests/yard/pots')],
    [
      'a package before the tests that mirror it',
      takes('yard'),
      GONE,
      { ...pots('kits/a/src/yard'), 'tests/yard/test_b.py': '' },
    ],
    ['a folder deep in the sources', takes('stripe'), [], pots('src/yard/services/stripe')],
    [
      'a folder inside another package',
      takes('stripe'),
      [],
      { ...pots('yard'), ...pots('yard/services/stripe') },
    ],
  ]);
});
