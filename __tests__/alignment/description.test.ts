import { expect, test } from '@jest/globals';
import { namedSpecs } from '../../src/spec/description.js';

test.each([
  '~~~\nSpec: docs/a.md\n~~~',
  '````\n```\nSpec: docs/a.md\n````',
  '<details><pre>\nSpec: docs/a.md\n</pre></details>',
  '> They wrote:\nSpec: docs/a.md',
  'For example:\n\n    Spec: docs/a.md',
])('a quoted `Spec:` line names nothing: %j', (description) => {
  expect(namedSpecs(description)).toEqual([]);
});

test.each([
  'Type ``` to open a fence.\n\nSpec: docs/a.md',
  'Use `<!--` for notes.\n\nSpec: docs/a.md',
  'Spec: <!-- its path --> docs/a.md',
  '<details>\n\nSpec: docs/a.md\n\n</details>',
  '* Links\n  1. __Spec:__ docs/a.md',
])('the author’s own `Spec:` line counts: %j', (description) => {
  expect(namedSpecs(description)).toEqual(['docs/a.md']);
});
