import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { impactOn } from '../../src/facts/drift/impact.js';
import { loadGrammars } from '../../src/integrations/grammars.js';
import { readDocument } from '../../src/spec/document.js';
import { BUNDLES } from '../support/bundle.js';
import { PROPERTY } from '../support/property.js';

const grammars = loadGrammars(join(BUNDLES, 'grammars'));

function documentOf(text: string) {
  return { ...readDocument('docs/specs/a.md', text), docType: 'tech' as const };
}

function impactOf(path: string, before: string, spec: string, from: string | RegExp, to: string) {
  expect(before).toMatch(from);
  const document = documentOf(spec);
  const steps = document.steps.filter(({ text }) => path.endsWith(text));
  return impactOn(document, grammars)(path, steps, [before, before.replace(from, to)]);
}

/** The symbols that changed, or why they do not tell. */
async function changes(...change: Parameters<typeof impactOf>) {
  const { names, unreadable } = await impactOf(...change);
  if (unreadable) return 'unreadable';
  if (names.length === 0) return 'whole-file';
  return names.flatMap(({ kind, label }) => (kind === 'none' ? [] : label)).join() || 'nothing';
}

/** The spec, the text that base replaces, its replacement, and what counts as changed. */
type Case = [spec: string, from: string, to: string, changed: string];

function cases(path: string, source: string, table: Case[]) {
  describe(path, () => {
    test.each(table)('%j, when %j becomes %j: %s', async (spec, from, to, changed) => {
      expect(await changes(path, source, spec, from, to)).toBe(changed);
    });
  });
}

cases(
  'src/auth.ts',
  `import { store } from './store';
export const LIMIT = 3;
export type Role = 'user';
export enum State { Open, Shut }

/** Signs in — größe 🙂 */
export function login(userId: string) {
  const retryLater = () => 10;
  return fetch('/api/sign-in');
}
export function logout(userId: string): void;
export function logout(userId: unknown) {
  store.drop(userId);
}
const refresh = () => 20;
function auth() {}

@Service()
export class Session {
  maxAge = 30;
  @Traced()
  open() { return 40 + this.maxAge; }
  close() { return 50; }
}
class Socket {
  close() { return 60; }
}
router.post('/refresh', guard, refresh);
export { refresh, auth };
`,
  [
    ['Change `logout()`.', 'sign-in', 'enter', 'nothing'],
    ['Change `logout()`.', 'drop', 'end', 'logout'],
    ['Change logout() in auth.ts.', 'sign-in', 'enter', 'nothing'],
    ['Change the logout function.', 'sign-in', 'enter', 'nothing'],
    ['Change `src/auth.ts::logout`.', 'sign-in', 'enter', 'nothing'],
    ['```ts\nawait logout(id);\n```', 'drop', 'end', 'logout'],
    ['Change `logout()`.', 'string): void', 'number): void', 'logout'],
    ['Change `login()`.', 'export function login', 'function login', 'login'],
    ['Change `login()`.', 'function login', 'function enter', 'login'],
    ['Change `login()`.', 'Signs in', 'Enters', 'nothing'],
    ['Change `login()`.', '10;\n', '10;  \r\n', 'nothing'],
    ['Change `login()` and add `renew()`.', 'function auth', 'function renew', 'renew'],
    ['Change `login()` and add `renew()`.', 'drop', 'end', 'nothing'],
    ['Raise `LIMIT`.', '= 3;', '= 4;', 'LIMIT'],
    ['Widen `Role`.', "'user'", "'guest'", 'Role'],
    ['Use `State.Open`.', 'Shut', 'Closed', 'State'],
    ['Change `refresh()`.', '{ refresh, auth }', '{ auth }', 'refresh'],
    ['Change `refresh()`.', '{ refresh, auth }', '{ refresh }', 'nothing'],
    ['Change `refresh()`.', 'guard, ', '', 'refresh'],
    ['Split `Session`.', '50', '51', 'Session'],
    ['Change `open()` of `Session`.', '50', '51', 'nothing'],
    ['Change `open()` of `Session`.', '30', '31', 'Session'],
    ['Split `Session`.\n\n```ts\nsession.open();\n```', '50', '51', 'Session'],
    ['Change `open()`.', '@Traced()', '', 'open'],
    ['Change `open()`.', '@Service()', '', 'open'],
    ['Change `close()`.', '60', '61', 'close'],
    ['Change `Session.close()`.', '60', '61', 'nothing'],
    ['Change `session.close()`.', '50', '51', 'close'],
    ['Change `Door.close()`.', 'drop', 'end', 'whole-file'],
    ['Change `open()` and `maxAge`.', '30', '31', 'maxAge'],
    ['Change `logout()` and `retryLater`.', '10', '11', 'retryLater'],
    ['Change `logout()` and `POST /api/sign-in`.', 'sign-in', 'enter', '/api/sign-in'],
    ['Change `logout()` and `auth.ts:8`.', '10', '11', 'auth.ts:8'],
    ['Call `logout()` and change line 8 of `src/auth.ts`.', '10', '11', 'src/auth.ts:8'],
    ['Change `logout()` at `auth.ts:12-14`.', '10', '11', 'nothing'],
    ['`logout(userId)` takes a `string`.', 'login(userId', 'login(name', 'nothing'],
    ['After login, call `logout()`.', 'sign-in', 'enter', 'nothing'],
    ['Improve the logout flow in `src/auth.ts`.', 'sign-in', 'enter', 'whole-file'],
    ['Tidy `auth.ts` and the auth-service.', 'sign-in', 'enter', 'whole-file'],
    ['Run `shop auth refresh --login`.', 'drop', 'end', 'whole-file'],
    ['Change `logout()`, as `try to fetch it` says.', 'sign-in', 'enter', 'nothing'],
    ['Make `logout()` a function fetch can call.', 'sign-in', 'enter', 'nothing'],
    ['Use `store` better.', 'sign-in', 'enter', 'whole-file'],
    ['Change `login()`.', '  return fetch(', '  // Asks.\n  return fetch(\n', 'nothing'],
    ['Change `logout()`.', 'return fetch(', 'return fetch((', 'unreadable'],
  ],
);

cases(
  'src/Cart.jsx',
  `const { price } = require('./price');
exports.total = function () { return 1; };
const handlers = { add() { return 2; }, drop: () => 3 };
export default function Cart() { return <b>4</b>; }
`,
  [
    ['Change `total()`.', '4', '5', 'nothing'],
    ['Change `total()`.', '1', '5', 'total'],
    ['Change `handlers.add()`.', '3', '5', 'nothing'],
    ['Change `<Cart />`.', '4', '5', 'Cart'],
    ['Use `price`.', '4', '5', 'whole-file'],
  ],
);

cases('Cart.tsx', 'const Cart = () => <b>1</b>;\nconst Bag = (p: Props) => <i>2</i>;', [
  ['Change `Cart`.', '2', '3', 'nothing'],
]);

cases(
  'app/cart.py',
  `__all__ = ["total", "Cart"]
TAX: float = 0.2

@cached
def total(items):
    if items:
        log()
        return 1

class Cart(Base):
    size = 2

    async def add_item(self):
        return 3

    def clear(self):
        return 4

if FAST:
    def quick_sum():
        return 5
`,
  [
    ['Change `total()`.', '4', '9', 'nothing'],
    ['Change `total()`.', '@cached\n', '', 'total'],
    ['Change `total()`.', '        return 1', '    return 1', 'total'],
    ['Change `total()`.', '"total", ', '', 'total'],
    ['Change `total()`.', '"Cart"', '"Bag"', 'nothing'],
    ['Change add_item.', '4', '9', 'nothing'],
    ['Change `Cart.add_item`.', '(Base)', '(Model)', 'Cart.add_item'],
    ['Change `Cart.size`.', '= 2', '= 9', 'Cart'],
    ['Change `TAX`.', '0.2', '0.9', 'TAX'],
    ['Change `total()` and `quick_sum()`.', '5', '9', 'quick_sum'],
  ],
);

cases(
  'cart/cart.go',
  `package cart

const (
	Open = iota
	Shut
)

var (
	limit = 1
)

type Cart struct{ size int }

func (c *Cart) Add() int { return 2 }
func (c Cart) Clear() int { return 3 }

//go:noinline
func Total[T any]() int { return 4 }
`,
  [
    ['Change `cart.Total()`.', '3', '9', 'nothing'],
    ['Change `Total()`.', '//go:noinline\n', '', 'Total'],
    ['Change `Cart`.', '3', '9', 'Cart'],
    ['Change `Cart.Add`.', '3', '9', 'nothing'],
    ['Change `(*Cart).Add`.', '2', '9', 'Add'],
    ['Use `Shut`.', 'iota\n', 'iota\n\tAjar\n', 'Shut'],
    ['Raise `limit`.', '1', '9', 'limit'],
  ],
);

cases(
  'src/cart.rs',
  `#[derive(Clone)]
/// A cart.
pub struct Cart<T> { items: Vec<T> }

impl<T> Cart<T> {
    #[inline]
    pub fn add(&self) -> u8 { 1 }
    pub fn clear(&self) -> u8 { 2 }
}

pub fn total() -> u8 { 3 }

mod tests {
    fn adds() { 4; }
}
`,
  [
    ['Change `Cart::add`.', '2', '9', 'nothing'],
    ['Change `Cart::add`.', '#[inline]', '', 'Cart.add'],
    ['Change `Cart`.', 'Clone', 'Copy', 'Cart'],
    ['Change `Cart`.', '2', '9', 'Cart'],
    ['Change `Cart`.', 'mod tests', 'impl Eq for Cart<u8> {}\nmod tests', 'Cart'],
    ['Change `total()`.', 'pub fn total', 'fn total', 'total'],
    ['Change `total()`.', '4', '9', 'nothing'],
  ],
);

cases(
  'src/Cart.java',
  `package shop;

public class Cart {
  static final int LIMIT = 1;
  @Transactional
  public int add(int count) { return 2; }
  public int add(String name) { return 3; }
  public int clear() { return 4; }
  enum State { OPEN; int rank() { return 5; } }
}
`,
  [
    ['Change `add()` in `Cart`.', '4', '9', 'nothing'],
    ['Change `Cart#add`.', '3', '9', 'Cart.add'],
    ['Change `add()`.', '@Transactional', '', 'add'],
    ['Change `add()` in `src/Cart.java`.', '= 1', '= 9', 'nothing'],
    ['Raise `LIMIT`.', '= 1', '= 9', 'LIMIT'],
    ['Change `State`.', 'OPEN', 'SHUT', 'State'],
    ['Change `Cart`.', '5', '9', 'Cart'],
  ],
);

cases('lib/cart.ex', 'def total do\n  1\nend\n', [['Change `total`.', '1', '2', 'unreadable']]);
cases('auth.py', 'def login(name):\n    return name\n\ndef logout():\n    pass\n', [
  ['Log the `name` in `logout()`.', 'return name', 'return name.strip()', 'nothing'],
]);
cases('cart.yml', 'total: 1\n', [['Change `total`.', '1', '2', 'whole-file']]);

cases(
  'src/route.rs',
  'mod tests;\nconst path: &str = "a";\nfn to() -> u8 { 1 }\nfn find() -> Option<u8> { Some(2) }\nfn total() {}\n',
  [
    ['Return `Some` from the `mod`, with a `path` and a `to`.', '1', '9', 'whole-file'],
    ['Change `total()` to give `Some(path)`.', 'Some(2)', 'None', 'nothing'],
    ['Change `total()` and `path`.', '"a"', '"b"', 'nothing'],
    ['Change `total()`.\n\n```rust\nlet a = to();\n```', '1', '9', 'nothing'],
    ['Change `total()` and `to()`.', '1', '9', 'to'],
    ['Change `total()`. Do not touch `find()`.', '2', '9', 'nothing'],
  ],
);

describe('a broken expectation', () => {
  const CART = `export interface Cart { unitPrice: number; size: number }
export const tax = (rate + 1) / 2;
export const round = (price: number) => price;
export function total(cart: Cart): number {
  const sum = cart.size * cart.unitPrice;
  return round(sum) + shipping;
}
`;
  const DART = 'class Cart {\n  Cart copyWith({int? size}) {\n    await save(1);\n  }\n}\n';
  const fence = (code, language = 'ts') => `\`\`\`${language}\n${code}\n\`\`\``;
  const SUM = 'const sum = cart.size * cart.unitPrice;';

  test.each(
    [
      ['Call `total()`.', 'function total', 'function sum', 'removed total'],
      ['Call `total()`.', 'cart: Cart)', 'cart: Cart, rate?: number)', 'signature total'],
      ['Call `total()`.', '): number', '): string', 'signature total'],
      ['Call `total()`.', '(cart: Cart)', '(\n  cart: Cart, // All of it.\n)', ''],
      ['Call `total()`.', '+ shipping', '', ''],
      ['Call `round()`.', 'price: number)', 'price: bigint)', 'signature round'],
      ['Raise `tax`.', 'rate + 1', 'rate + 2', ''],
      [fence('total(cart);'), 'cart: Cart)', 'cart: Cart, rate: number)', 'signature total'],
      [fence('total(cart);'), 'cart: Cart)', 'cart: Cart, rate?: number)', ''],
      ['Read `Cart.unitPrice`.', /unitPrice/g, 'price', 'unitPrice'],
      ['Read `unitPrice` in `cart.ts`.', /unitPrice/g, 'price', 'unitPrice'],
      ['Modify `cart.ts`.\n\nThe till has a `unitPrice`.', /unitPrice/g, 'price', ''],
      [fence(SUM), 'size *', 'size +', SUM],
      [fence(SUM), 'size * ', 'size *\n    ', ''],
      [fence(`${SUM}\n// ...\nreturn tax;`), 'size *', 'size +', SUM],
      [fence(`-${SUM}\n+const sum = 0;`, 'diff'), 'size *', 'size +', SUM],
      [fence('const sum = cart.size * 2;'), 'size *', 'size +', ''],
      [fence('cart.size *'), 'size *', 'size +', ''],
      ['`cart.ts` contains `round(sum) + shipping`.', '+ shipping', '', 'round(sum) + shipping'],
      ['Call `copyWith()`.', 'int? size', 'int? size, int? tax', 'signature copyWith', DART],
      ['Call `copyWith()`.', 'Cart copyWith', 'Cart copy', 'removed copyWith', DART],
      ['Call `copyWith()`.', 'Cart copyWith', 'Bag copyWith', 'signature copyWith', DART],
      [fence('cart.copyWith(size: 1);'), 'int? size', 'int? size, int? tax', '', DART],
      ['Call `save()`.', 'save(1)', 'save(1, 2)', '', DART],
    ].map(([spec, from, to, broken, before = CART]) => ({ spec, from, to, broken, before })),
  )('$spec, when $from becomes $to: $broken', async ({ spec, from, to, broken, before }) => {
    const path = before === DART ? 'cart.dart' : 'cart.ts';
    const { names, lost } = await impactOf(path, before, spec, from, to);
    const symbols = names.filter(({ kind }) => kind === 'removed' || kind === 'signature');
    expect([...symbols.map(({ kind, label }) => `${kind} ${label}`), ...lost].join()).toBe(broken);
  });
});

test('loads no grammar when the spec names nothing in the file', async () => {
  const document = documentOf('Add `renew()` to `src/auth.ts`.');
  const refuse = () => Promise.reject(new Error('loaded'));
  expect(await impactOn(document, refuse)('src/auth.ts', [], ['let a;', 'let b;'])).toMatchObject({
    names: [],
  });
});

test('reports exactly the named functions that were edited, however they are reordered', async () => {
  const fn = fc.record({ isNamed: fc.boolean(), isEdited: fc.boolean(), place: fc.nat() });
  const property = fc.asyncProperty(fc.array(fn, { minLength: 1 }), async (drawn) => {
    const all = drawn.map((one, index) => ({ ...one, name: `step${index}` }));
    const named = all.filter(({ isNamed }, index) => isNamed || index === 0);
    const code = (name: string, value: boolean) => `function ${name}() { return ${value}; }\n`;
    const document = documentOf(named.map(({ name }) => `- \`${name}()\``).join('\n'));
    const file = {
      before: all.map(({ name }) => code(name, false)).join(''),
      after: all
        .toSorted((one, other) => one.place - other.place)
        .map(({ name, isEdited }) => code(name, isEdited))
        .join('\n'),
    };
    const { names } = await impactOn(document, grammars)('a.ts', [], [file.before, file.after]);
    expect(names).toEqual(
      named.map(({ name, isEdited }) => ({ label: name, kind: isEdited ? 'edited' : 'none' })),
    );
  });
  await fc.assert(property, PROPERTY);
});
