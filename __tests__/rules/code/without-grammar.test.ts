import { describe } from '@jest/globals';
import { create, fence, planCases } from '../../support/plan-code.js';

describe('a misspelt type', () => {
  planCases(
    {
      'lib/order.dart': 'class OrderLineItem {}\nclass TaxRate {}\nclass CartPage2View {}\n',
      'lib/till.dart': 'final row = TillRowsData();\n',
      'app/Menu.kt': 'import org.paper.buttons.FlatButton\n',
    },
    [
      [
        'one inner letter',
        'Return `OrderLinesItem`.',
        ['NAME_MISSPELT OrderLinesItem → OrderLineItem'],
      ],
      [
        'a type that a named file uses',
        'In `lib/till.dart`, read `TillRowData`.',
        ['NAME_MISSPELT TillRowData → TillRowsData'],
      ],
      [
        'a package',
        'Use `org.paper.button.FlatButton`.',
        ['NAME_MISSPELT org.paper.button.FlatButton → org.paper.buttons.FlatButton'],
      ],
      [
        'the ends, a digit, two words',
        'Use `OrderLineItems`, `BrderLineItem`, `CartPage3View`, `TaxRote`.',
        [],
      ],
      [
        'a name that the plan only uses',
        `Return \`OrderLinesItem\`.${fence('dart', 'OrderLinesItem a;')}`,
        ['NAME_MISSPELT OrderLinesItem → OrderLineItem'],
      ],
      [
        'a name that is there too',
        'Return `OrderLinesItem`.',
        [],
        { 'lib/b.dart': 'OrderLinesItem b;' },
      ],
      [
        'a name that the plan adds',
        `Return \`OrderLinesItem\`.${fence('dart', 'class OrderLinesItem {}')}`,
        [],
      ],
    ],
  );
});

describe('an INSERT', () => {
  const insert = (columns: string, table = 'orders') =>
    create('tests/seed.py', `run("""\n  INSERT INTO ${table} (${columns}) VALUES (1)""")`);
  const added = 'ALTER TABLE orders ADD COLUMN note text;';
  planCases(
    {
      'sql/001.sql':
        'CREATE TABLE orders (id int, buyer_email text);\nALTER TABLE taxes ADD rate int;',
    },
    [
      ['a column', insert('ID, buyer_mail'), ['COLUMN_MISSING orders.buyer_mail → buyer_email']],
      ['a table that was made elsewhere', insert('name', 'taxes') + insert('name', 'carts'), []],
      ['a later migration', insert('note'), [], { 'sql/002.sql': added }],
      [
        'a migration in code',
        insert('note'),
        [],
        { 'db/m2.py': 'op.add_column("orders", "note")' },
      ],
      ['a migration of the plan', insert('note') + create('db/m3.py', `run("${added}")`), []],
    ],
  );
});

describe('a call in Elixir', () => {
  const call = create('lib/till.ex', 'Shop.Cart.from_map(list)');
  const cart = (body: string) => ({ 'lib/cart.ex': `defmodule Shop.Cart do\n  ${body}\nend\n` });
  planCases(cart('def from_json(it), do: it'), [
    ['a function', call, ['MEMBER_MISSING Shop.Cart.from_map']],
    ['one that is there', call, [], cart('def from_map(it), do: it')],
    ['a module with macros', call, [], cart('use Ecto.Repo')],
    ['a module that the plan changes', `Modify \`lib/cart.ex\`.\n\n## Till\n\n${call}`, []],
  ]);
});
