// Plans whose code is costly to follow. Each imports one name, `gone`, that is not there.

export interface CodePlan {
  files: Record<string, string>;
  plan: string;
}

function times<Item>(count: number, make: (number: number) => Item): Item[] {
  return Array.from({ length: count }, (_, number) => make(number));
}

function step(verb: string, path: string, code: string): string {
  return `${verb} \`${path}\`:\n\n\`\`\`${path.replace(/.*\./, '')}\n${code}\n\`\`\`\n\n`;
}

/** Each passes on all the names of ten others, and reaches every one. */
function modules(size: number, path: string, line: string): CodePlan['files'] {
  const numbered = (text: string, number: number): string => text.replace('#', `${number % size}`);
  return Object.fromEntries(
    times(size, (number) => [
      numbered(path, number),
      times(10, (other) => numbered(line, number * 10 + other)).join('\n'),
    ]),
  );
}

export const barrels = {
  ts: (size: number): CodePlan => ({
    files: modules(size, 'src/m#.ts', "export * from './m#';"),
    plan: step('Create', 'src/otp.ts', "import { gone } from './m0';"),
  }),
  py: (size: number): CodePlan => ({
    files: { 'shop/__init__.py': '', ...modules(size, 'shop/m#.py', 'from .m# import *') },
    plan: step('Create', 'shop/otp.py', 'from .m0 import gone\nfrom .m1 import *\n\nprint(1)'),
  }),
  rs: (size: number): CodePlan => ({
    files: {
      'Cargo.toml': '[package]\nname = "shop"\n',
      'src/lib.rs': times(size, (number) => `pub mod m${number};`).join('\n'),
      ...modules(size, 'src/m#.rs', 'pub use crate::m#::*;'),
    },
    plan: step('Create', 'src/otp.rs', 'use crate::m0::gone;'),
  }),
};

const CART = {
  'src/cart.ts': 'export class Cart { add(): Cart { return this; } }\nexport function total() {}\n',
  'src/till.ts': 'export const till = 1;\n',
};
const WRONG_IMPORT = "import { gone } from './cart';";

export function blocksForOneFile(size: number): CodePlan {
  const blocks = times(
    size,
    (number) =>
      `import { Cart, total } from './cart';\nexport function step${number}(cart: Cart) {\n  cart.add();\n  log${number}(total());\n}`,
  );
  const plan = [...blocks, WRONG_IMPORT].map((code) => step('Modify', 'src/till.ts', code));
  return { files: CART, plan: plan.join('') };
}

export function chainOfCalls(size: number): CodePlan {
  const code = `${WRONG_IMPORT}\nimport { Cart } from './cart';\nnew Cart()${'\n  .add()'.repeat(size)};`;
  return { files: CART, plan: step('Create', 'src/otp.ts', code) };
}
