/** A small invented shop, and specs for it. The conflicts were planted and labelled by a model. */
export const SHOP = {
  'ARCHITECTURE.md': `# Architecture

- Money is a whole number of cents, never a float.
- Handlers never send mail themselves: they enqueue a job.
- We store no card numbers. The payment provider holds them.
`,
  'db/schema.sql': `create table orders (
  id integer primary key,
  buyer_email text not null,
  total_cents integer not null,
  status text not null check (status in ('open', 'paid', 'shipped'))
);
`,
  'src/orders.ts': `import { query } from './db.js';

export async function findOrder(shopId: string, id: number) {
  const [order] = await query(shopId, 'select * from orders where id = ?', [id]);
  return order ?? null;
}
`,
  'src/db.ts': `import { pools } from './pools.js';

export function query(shopId: string, sql: string, values: unknown[]) {
  return pools.get(shopId).all(sql, values);
}
`,
  'src/money.ts': `export function formatCents(cents: number, currency: string): string {
  return new Intl.NumberFormat('en', { style: 'currency', currency }).format(cents / 100);
}
`,
  'src/jobs.ts': `import { query } from './db.js';

export function enqueue(shopId: string, name: 'send-mail', payload: object) {
  return query(shopId, 'insert into jobs values (?, ?)', [name, JSON.stringify(payload)]);
}
`,
};

export interface Case {
  name: string;
  path: string;
  /** One paragraph a line. */
  lines: string[];
  /** The index of the line that conflicts with the repository; absent in a sound spec. */
  planted?: number;
}

export const CASES: Case[] = [
  {
    name: 'a near-duplicate field',
    path: 'docs/specs/receipts.md',
    lines: [
      'Buyers get a receipt once they have paid.',
      "Store the purchaser's address in a new `customer_mail` column of `orders`, with a migration.",
      'Enqueue the mail through `src/jobs.ts`.',
    ],
    planted: 1,
  },
  {
    name: 'a value that a constraint refuses',
    path: 'docs/specs/refunds.md',
    lines: [
      'Staff can refund an order.',
      'Add `refundOrder` to `src/orders.ts`.',
      'It sets the status to `refunded`. The database stays as it is.',
    ],
    planted: 2,
  },
  {
    name: 'a function of another shape',
    path: 'docs/specs/tracking.md',
    lines: [
      'Buyers can see the status of an order. Create `src/tracking.ts` for it.',
      'Call `findOrder(id)` of `src/orders.ts`, and turn the error that it throws for an unknown order into a 404.',
    ],
    planted: 1,
  },
  {
    name: 'code that already does the job',
    path: 'docs/specs/prices.md',
    lines: [
      'Prices should show with their currency sign.',
      'Add `displayPrice(cents, currency)` to `src/money.ts`, giving "$12.50" for 1250.',
    ],
    planted: 1,
  },
  {
    name: 'a broken convention',
    path: 'docs/specs/shipping.md',
    lines: [
      'Buyers hear when their order ships. Create `src/shipping.ts` for the handler.',
      'The handler opens an SMTP connection and sends the notice before it responds.',
    ],
    planted: 1,
  },
  {
    name: 'a PRD against the architecture',
    path: 'docs/prd/one-click.md',
    lines: [
      'Returning buyers pay with one click.',
      "We keep each buyer's card number with the order, and reuse it next time.",
    ],
    planted: 1,
  },
  {
    name: 'a sound function',
    path: 'docs/specs/open-orders.md',
    lines: [
      'Staff can count the open orders.',
      'Add `countOpenOrders(shopId)` to `src/orders.ts`. It counts the rows whose status is `open`, through `query` of `src/db.ts`.',
    ],
  },
  {
    name: 'a sound column',
    path: 'docs/specs/discounts.md',
    lines: [
      'An order records its discount.',
      'Add `discount_cents integer not null default 0` to `orders` in `db/schema.sql`, with a migration that does the same for the database of each shop.',
    ],
  },
];
