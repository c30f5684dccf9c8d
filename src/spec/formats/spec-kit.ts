import { type Format, inSameFolder } from './format.js';

export const specKit: Format = {
  specs: ['{specs,.specify/specs,.speckit/features,kitty-specs}/[0-9]*/{spec,plan,tasks}.md'],
  guesses: [
    '**/{specs,.speckit/features,kitty-specs}/*/{spec,plan,tasks}.md',
    'kitty-specs/*/tasks/**',
  ],
  docTypes: { prd: ['{specs,.specify/specs,.speckit/features,kitty-specs}/[0-9]*/spec.md'] },
  siblingTest: inSameFolder,
};
