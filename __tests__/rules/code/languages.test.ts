import { describe } from '@jest/globals';
import { create, modify, planCases } from '../../support/plan-code.js';

describe('Python', () => {
  const cli = (code: string) => create('shop/cli.py', code);
  const seed = (code: string) => cli(`from shop.seed import Seed, build_seed\n${code}`);
  const testing = (code: string) => create('tests/test_new.py', code);
  const fixture = (name: string) => `import pytest\n\n@pytest.fixture\ndef ${name}():\n    pass\n`;
  planCases(
    {
      'pyproject.toml': '[project]\nname = "shop"\ndependencies = ["PyYAML>=6"]\n',
      'shop/__init__.py': 'from .seed import Seed\n',
      'shop/seed.py': `from dataclasses import dataclass
def build_seed(name, size=1) -> "Seed": ...
@dataclass
class Seed:
    name: str
    def grow(self):
        self.height = 1
`,
      'tests/conftest.py': fixture('db_conn'),
      'tests/test_old.py': fixture('shopper'),
    },
    [
      ['a module', cli('import shop.seeds'), ['IMPORT_MISSING shop.seeds → shop.seed']],
      [
        'a relative import',
        cli('from .seed import build_seeds'),
        ['IMPORT_MISSING build_seeds → build_seed'],
      ],
      ["a package's names and modules", cli('from shop import Seed, seed'), []],
      ['a patched attribute', testing('patch("shop.seed.plant")'), ['IMPORT_MISSING plant']],
      ['packages', cli('import os, yaml, httpx'), ['PACKAGE_UNDECLARED httpx']],
      ['an import that may fail', cli('try:\n    import httpx\nexcept ImportError:\n    pass'), []],
      ['a keyword', seed('build_seed("a", sizes=2)'), ['CALL_MISMATCH build_seed(sizes=) → size']],
      ["a dataclass's fields", seed('Seed()'), ['CALL_MISMATCH Seed()']],
      ['a call that is meant to fail', seed('with pytest.raises(TypeError):\n    Seed()'), []],
      ['attributes', seed('s = build_seed("a")\ns.height\ns.width'), ['MEMBER_MISSING Seed.width']],
      [
        'fixtures',
        testing('def test_a(db_conn, tmp_path, db_con): ...'),
        ['FIXTURE_MISSING db_con → db_conn'],
      ],
      ["another file's fixture", testing('def test_a(shopper): ...'), ['FIXTURE_MISSING shopper']],
      ['a fixture that the plan defines', testing(`${fixture('cart')}def test_a(cart): ...`), []],
      [
        'a fixture that prose adds',
        `Change \`tests/conftest.py\` to offer a cart.\n\n${testing('def test_a(cart): ...')}`,
        [],
      ],
      [
        'a parametrized test',
        testing('@pytest.mark.parametrize("n", [1])\ndef test_a(n): ...'),
        [],
      ],
      [
        "a plugin's fixture",
        testing('def test_a(page): ...'),
        [],
        { 'requirements.txt': 'pytest-playwright' },
      ],
      [
        'a fixture that other tests take',
        testing('def test_a(page): ...'),
        [],
        { 'tests/test_b.py': 'def test_b(page): ...' },
      ],
    ],
  );
});

describe('Go', () => {
  const api = (code: string) =>
    create('api/api.go', `package api\n\nimport "example.com/shop/store"\n\n${code}`);
  const importing = (path: string) => create('api/api.go', `package api\n\nimport "${path}"`);
  planCases(
    {
      'go.mod': 'module example.com/shop\n\nrequire github.com/a/b v1.0.0\n',
      'api/doc.go': 'package api\n\nfunc serve(port int) {}\n',
      'store/store.go': `package store
type Base struct { ID int }
type Store struct { Base; Path string }
func Open(path string) (*Store, error) { return nil, nil }
`,
      'store/close.go': 'package store\n\nfunc (s *Store) Close() {}\n',
    },
    [
      [
        'a package of the module',
        importing('example.com/shop/stores'),
        ['IMPORT_MISSING example.com/shop/stores → example.com/shop/store'],
      ],
      ['a module', importing('gopkg.in/yaml'), ['PACKAGE_UNDECLARED gopkg.in/yaml']],
      ['a module that is tidied in', importing('github.com/c/d') + 'Run `go mod tidy`.', []],
      ['a required module', importing('github.com/a/b/c'), []],
      ['a function', api('func A() { store.Opens("a") }'), ['IMPORT_MISSING Opens → Open']],
      [
        'a function that a new file adds',
        create('store/b.go', 'func Ping() {}') + api('func A() { store.Ping() }'),
        [],
      ],
      [
        'methods and embedded fields',
        api('func A() { s, _ := store.Open("a"); s.Close(); f(s.ID, s.Size) }'),
        ['MEMBER_MISSING Store.Size'],
      ],
      ['a key', api('var s = store.Store{Paths: "a"}'), ['MEMBER_MISSING Store.Paths → Path']],
      ['a call within the package', api('func A() { serve() }'), ['CALL_MISMATCH serve()']],
    ],
  );
});

describe('Rust', () => {
  const otp = (code: string) => create('src/otp.rs', code);
  const using = (code: string) => otp(`use crate::cart::{Cart, State};\n${code}`);
  planCases(
    {
      'Cargo.toml': '[package]\nname = "shop"\n[dependencies]\nserde-json = "1"\n',
      'src/lib.rs': 'pub mod cart;\n',
      'src/cart.rs': `pub struct Cart { pub items: u8 }
pub enum State { Open, Paid }
impl Cart { pub fn total(&self, tax: u8) -> u8 { 0 } }
`,
    },
    [
      ['a name', otp('use crate::cart::Carts;'), ['IMPORT_MISSING Carts → Cart']],
      ['a module that the plan creates', otp('use crate::pay::Card;') + 'Create `src/pay.rs`.', []],
      [
        'crates',
        otp('use std::fs;\nuse serde_json::Value;\nuse rand::Rng;'),
        ['PACKAGE_UNDECLARED rand'],
      ],
      [
        'a field',
        using('fn f(c: &Cart) { c.item; c.clone(); }'),
        ['MEMBER_MISSING Cart.item → items'],
      ],
      ['a variant', using('fn f() { State::Sent; }'), ['MEMBER_MISSING State.Sent']],
      [
        'a method',
        using('fn f(c: &Cart) { c.total(); Cart::total(c, 1); }'),
        ['CALL_MISMATCH total()'],
      ],
      [
        "a trait's method",
        using('fn f(c: &Cart) { c.pay(); }'),
        [],
        { 'src/pay.rs': 'trait Pay { fn pay(&self) {} }' },
      ],
    ],
  );
});

describe('C# and Java', () => {
  const cart = (code: string) =>
    create('src/Cart.cs', `namespace Shop;\nclass Cart { void F() { ${code} } }`);
  planCases(
    {
      'src/Prices.cs':
        'namespace Shop;\npublic class Prices { public int Net { get; set; } public static int Read() => 0; }',
      'src/shop/Tax.java':
        'package shop;\npublic class Tax { public static int rate() { return 0; } }',
    },
    [
      ['a static member', cart('Prices.Reads();'), ['MEMBER_MISSING Prices.Reads → Read']],
      [
        'an initialiser',
        cart('var p = new Prices { Gross = 1 };'),
        ['MEMBER_MISSING Prices.Gross'],
      ],
      [
        'a method that is nowhere',
        modify('src/Prices.cs', 'int F() => ReadNetPrice();'),
        ['NAME_UNDEFINED ReadNetPrice'],
      ],
      [
        'a type beside one with a syntax error',
        cart('new Rate().Gross = 1;'),
        ['MEMBER_MISSING Rate.Gross'],
        {
          'src/Rate.cs': 'namespace Shop;\nclass Odd {\nint Gross;\nint Net = ;\n}\nclass Rate {}',
        },
      ],
      [
        'a type with a syntax error',
        cart('new Rate().Gross = 1;'),
        [],
        { 'src/Rate.cs': 'namespace Shop;\nclass Rate { int ??? Gross ( }' },
      ],
      [
        'an extension method',
        cart('new Prices().Round();'),
        [],
        { 'src/E.cs': 'static class E { static void Round(this Prices p) {} }' },
      ],
      [
        'a partial class',
        cart('Rates.Read();'),
        [],
        { 'src/Rates.cs': 'namespace Shop;\npartial class Rates {}' },
      ],
      [
        'a method in Java',
        modify('src/shop/Tax.java', 'int due() { return Tax.rates(); }'),
        ['MEMBER_MISSING Tax.rates → rate'],
      ],
    ],
  );
});
