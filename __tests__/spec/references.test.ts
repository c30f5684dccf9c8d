import { describe, expect, test } from '@jest/globals';
import { intentOfReference } from '../../src/repo/reference.js';
import { referencesOf } from './reading.js';

const FILES = [
  '.gitignore',
  'Dockerfile',
  'README.md',
  'apps/web/README.md',
  'apps/web/package.json',
  'apps/web/src/lib/api/cart.ts',
  'api/routes.py',
  'admin/routes.py',
  'bin/setup',
  'docs/a-api.md',
  'docs/b-api.md',
  'docs/my notes.md',
  'docs/re\u0301sume\u0301.md',
  'docs/設計.md',
  'docs/4_🔧_Tools.md',
  'lib/index.js',
  'My Docs/guide.md',
  '-dash.md',
  'package.json',
  'pkg/__init__.py',
  'pkg/a.go',
  'plan.md',
  'routes/(app)/[id]/+page.svelte',
  'routes/[...rest]/page.tsx',
  'specs/003-old/research.md',
  'specs/004-cart/plan.md',
  'specs/004-cart/spec.md',
  'specs/img/a.png',
  'src/a.ts',
  'src/b.ts',
  'src/config.rs',
  'src/legacy/one.ts',
  'src/ui/Cart.tsx',
  'src/x.svelte.ts',
  'other/Cart.tsx',
  'ui/Bag.vue',
  'ui/Cart.vue',
];

/** "intent path" for each reference; a name without a file is shown as written, after a `?`. */
function read(text: string) {
  return referencesOf(text, FILES).map(
    (it) => `${intentOfReference(it)} ${it.path ?? `?${it.text}`}`,
  );
}

function paths(text: string) {
  return referencesOf(text, FILES).map(({ path }) => path);
}

const fenced = (text: string, language = '') => `\`\`\`${language}\n${text}\n\`\`\``;

describe('words that are no paths', () => {
  test.each([
    'Update Next.js, `Response.json()`, `shop.cart`, v1.2.0 and 1.3.',
    'Update `Node.js` and React/Next.js, e.g. through `res.json(body)`.',
    'Change read/write, on/off, `linux/arm64`, `acme/tool:8.4.0`, `org/action@v2`, `fix/login`.',
    'Modify `/api/v1/carts`, `/stats/card.png` and https://x.dev/a.html or x.dev/b.html.',
    'Update `~/lib/cart`, `../ui/Cart` and `CartService`.',
    'Edit `~/.app/x.json`, /tmp/a.m and @$HOME/.tool/run.md, then `cd /Users/sam/app`.',
    'Edit `C:\\temp\\a.ts`.',
    fenced('main: index.js', 'yaml'),
    fenced('main: index.js'),
    fenced('import a from "src/a.ts";', 'ts'),
    'See [README.md](https://github.com/other/tool/blob/main/docs/x.md).',
    'See [`src/a.ts`](https://example.com/elsewhere).',
  ])('%s', (text) => {
    expect(read(text)).toEqual([]);
  });
});

describe('finding the file', () => {
  test.each<[string, (string | null)[]]>([
    ['[pkg/b.go](https://github.com/me/app/blob/1a2b/pkg/a.go#L9)', ['pkg/a.go']],
    ['[spec](./spec.md) and ![](../img/a.png)', ['specs/004-cart/spec.md', 'specs/img/a.png']],
    ['[notes](../../docs/my%20notes.md), [a](src/a.ts)', ['docs/my notes.md', 'src/a.ts']],
    ['[design]: ../../docs/a-api.md', ['docs/a-api.md']],
    ['<img src="../img/a.png" width="80">', ['specs/img/a.png']],
    ['See plan.md', ['specs/004-cart/plan.md']],
    ['See research.md', [null]],
    ['`/src/a.ts`, `myrepo/docs/a-api.md`, @src/b.ts', ['src/a.ts', 'docs/a-api.md', 'src/b.ts']],
    ['@/Users/sam/code/app/src/a.ts', ['src/a.ts']],
    ['`lib/api/cart.ts`', ['apps/web/src/lib/api/cart.ts']],
    ['Update `ib/api/cart.ts`', [null]],
    ['`routes.py`', [null]],
    ['`routes.py`, that is `api/routes.py`', ['api/routes.py', 'api/routes.py']],
    ['`README.md` and `package.json`', ['README.md', 'package.json']],
    ['Create `config.rs`', [null]],
    ['Create `cart/config.rs`. Update `config.rs`.', [null, null]],
    ['Cart.tsx (src/ui/)', ['src/ui/Cart.tsx', null]],
    ['`ui/{Cart,Bag}.vue`', ['ui/Cart.vue', 'ui/Bag.vue']],
    ['docs/{a,b}-api.md', ['docs/a-api.md', 'docs/b-api.md']],
    ['`routes/(app)/[id]/+page.svelte`', ['routes/(app)/[id]/+page.svelte']],
    ['(routes/(app)/[id]/+page.svelte)', ['routes/(app)/[id]/+page.svelte']],
    ['routes/[...rest]/page.tsx', ['routes/[...rest]/page.tsx']],
    ['a.ts:40, `a.ts:40-52`, `a.ts:7, 9`', ['src/a.ts', 'src/a.ts', 'src/a.ts']],
    ['`config.rs::run()`, a-api.md#Intro', ['src/config.rs', 'docs/a-api.md']],
    ['[Source: docs/a-api.md#Story 2.1]', ['docs/a-api.md']],
    ['Dockerfile, .gitignore, x.svelte.ts', ['Dockerfile', '.gitignore', 'src/x.svelte.ts']],
    ['Run bin/setup.', ['bin/setup']],
    ['**src/a.ts**, _src/b.ts_, pkg/__init__.py', ['src/a.ts', 'src/b.ts', 'pkg/__init__.py']],
    ['pkg/\\_\\_init\\_\\_.py', ['pkg/__init__.py']],
    ['src/a.ts,src/b.ts; a.ts/b.ts', ['src/a.ts', 'src/b.ts', 'src/a.ts', 'src/b.ts']],
    ['Delete `src/legacy/`', [null]],
    ['`a.ts` に追加', ['src/a.ts']],
    ['更新README.md和src/b.ts。（a.go）', ['README.md', 'src/b.ts', 'pkg/a.go']],
    ['src/a.ts를 수정', ['src/a.ts']],
    ['📁docs/4_🔧_Tools.md', ['docs/4_🔧_Tools.md']],
    ['`apps/.../api/cart.ts`, `apps/.../api/bag.ts`', ['apps/web/src/lib/api/cart.ts', null]],
    ['`docs/設計.md`', ['docs/設計.md']],
    ['`docs/r\u00e9sum\u00e9.md`', ['docs/re\u0301sume\u0301.md']],
    ['docs/r\uFFFDsum\uFFFD.md', ['docs/re\u0301sume\u0301.md']],
    ['`docs/my notes.md`, “docs/my notes.md”', ['docs/my notes.md', 'docs/my notes.md']],
    ['Modify docs/my notes.md.', ['docs/my notes.md']],
    ['`My Docs/guide.md`, `-dash.md`', ['My Docs/guide.md', '-dash.md']],
    ['`src\\ui\\Cart.tsx`, src\\a.ts', ['src/ui/Cart.tsx', 'src/a.ts']],
    ['Run `node lib/index.js --fast`', ['lib/index.js']],
    [fenced('git add src/a.ts src/new.ts', 'bash'), ['src/a.ts']],
    [fenced('// src/a.ts\nexport {};', 'ts'), ['src/a.ts']],
    [fenced('Error: boom\n    at run (src/a.ts:4:2)'), ['src/a.ts']],
  ])('%s', (text, expected) => {
    expect(paths(text)).toEqual(expected);
  });
});

describe('intent', () => {
  test.each<[string, ...string[]]>([
    ['Modify `src/a.ts` and `src/b.ts`.', 'modify src/a.ts', 'modify src/b.ts'],
    ['We will also need to delete src/a.ts.', 'delete src/a.ts'],
    ['Update `src/a.ts` and create `src/n.ts`', 'modify src/a.ts', 'create ?src/n.ts'],
    ['Create `src/n.ts` based on `src/a.ts`', 'create ?src/n.ts', 'mention src/a.ts'],
    ['Remove the call in `a.ts`', 'modify src/a.ts'],
    ['Remove the `a.ts` import', 'mention src/a.ts'],
    ['Remove `a.ts` from `package.json`', 'mention src/a.ts', 'modify package.json'],
    ['Create a test in `src/a.ts`', 'modify src/a.ts'],
    ['Create a test in `src/n.ts`', 'create ?src/n.ts'],
    ['Add a field to `a.ts`', 'modify src/a.ts'],
    ['- [ ] T007 [P] [US1] Add totals in src/a.ts', 'modify src/a.ts'],
    ['- [ ] T008 Extend Cart to hold totals in src/a.ts', 'modify src/a.ts'],
    ['In `src/a.ts`, replace the loop.', 'modify src/a.ts'],
    ['`src/a.ts` must be updated.', 'modify src/a.ts'],
    ['Migrate `src/a.ts` → `b/a.ts`', 'delete src/a.ts', 'create ?b/a.ts'],
    ['Rename `src/a.ts` to `src/n.ts`', 'delete src/a.ts', 'create ?src/n.ts'],
    ['- `src/n.ts`: New — replaces `src/a.ts`', 'create ?src/n.ts', 'mention src/a.ts'],
    ['- `src/n.ts` — new command\n- `src/a.ts` (modified)', 'create ?src/n.ts', 'modify src/a.ts'],
    ['- Modified: `src/a.ts`\n- Read: `src/b.ts`', 'modify src/a.ts', 'mention src/b.ts'],
    ['**File**: `src/n.ts` (new)', 'create ?src/n.ts'],
    ['Do not touch `src/a.ts`; update `src/b.ts`.', 'mention src/a.ts', 'modify src/b.ts'],
    ['Update `src/a.ts` if it uses the cart.', 'mention src/a.ts'],
    ['Update `src/a.ts` (or the root component)', 'mention src/a.ts'],
    ['## Out of scope\n- Delete `src/a.ts`', 'mention src/a.ts'],
    ['> Delete `src/a.ts`', 'mention src/a.ts'],
    ['~~Delete `src/a.ts`~~', 'mention src/a.ts'],
    ['<!--\n\n- Delete `src/a.ts`\n-->', 'mention src/a.ts'],
    ['The tool renames `src/a.ts` to `src/b.ts`.', 'mention src/a.ts', 'mention src/b.ts'],
    ['Frobnicate `src/a.ts`', 'mention src/a.ts'],
    ['### Files to delete\n- `src/a.ts`', 'delete src/a.ts'],
    [`**New files**\n${fenced('src/n.ts')}`, 'create ?src/n.ts'],
    [`### Modified files\n${fenced('src/a.ts   # totals')}`, 'modify src/a.ts'],
    [
      '| File | Change |\n|-|-|\n| `src/a.ts` | Delete |\n| `src/n.ts` | New: totals |',
      'delete src/a.ts',
      'create ?src/n.ts',
    ],
    ['---\nfiles_modified: [src/a.ts, src/n.ts]\n---', 'modify src/a.ts', 'create ?src/n.ts'],
    [
      '<task type="auto">\n  <files>src/a.ts</files>\n  <action>\n    Delete src/b.ts && go\n  </action>\n</task>',
      'modify src/a.ts',
      'delete src/b.ts',
    ],
  ])('%s', (text, ...expected) => {
    expect(read(text)).toEqual(expected);
  });
});

describe('tree diagrams', () => {
  const files = (tree: string) => read(fenced(tree, 'text')).filter((it) => !it.endsWith('/'));

  test('joins leaves to their parents and reads their marks', () => {
    const tree = [
      'src/',
      '├── a.ts        # MODIFY: totals',
      '├── b.ts        # REMOVE',
      '├── ...',
      '├── ui/Cart.tsx # EXISTING',
      '└── cart/       # ← NEW',
      '    └── config.rs',
      'pkg/',
      '└── n.go (NEW)',
    ];
    expect(files(tree.join('\n'))).toEqual([
      'modify src/a.ts',
      'delete src/b.ts',
      'mention src/ui/Cart.tsx',
      'create ?src/cart/config.rs',
      'create ?pkg/n.go',
    ]);
  });

  test('reads plain indents under a root that is the name of the checkout', () => {
    expect(files('shop/\n  src\n    a.ts\n  Dockerfile')).toEqual([
      'mention src/a.ts',
      'mention Dockerfile',
    ]);
  });

  test('finds a branch that is drawn in the wrong place, but not for a leaf that may be new', () => {
    expect(files('pkg/\n├── legacy/\n│   └── one.ts  # MODIFY\n└── config.rs')).toEqual([
      'modify src/legacy/one.ts',
      'mention ?pkg/config.rs',
    ]);
  });
});

describe('the file that a reference means', () => {
  const meant = (text: string, former: string[] = []) =>
    referencesOf(text, FILES, former).map((it) => it.targetPath);

  test('is one that is still to be created, under any spelling', () => {
    expect(meant('Create `src/otp/code.ts`. Update `otp/code.ts`.')).toEqual([
      'src/otp/code.ts',
      'src/otp/code.ts',
    ]);
  });

  test('is one that base took away since', () => {
    expect(meant('See `gone.ts` and `lib/a.ts`.', ['src/gone.ts', 'lib/a.ts'])).toEqual([
      'src/gone.ts',
      'lib/a.ts',
    ]);
  });

  test.each(['`routes.py`', 'Modify `src/*.ts`', 'Delete `src/legacy/`', '`other/README.md`'])(
    'is none for %s',
    (text) => {
      expect(meant(text)).toEqual([null]);
    },
  );
});
