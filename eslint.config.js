import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

const READING = ['core', 'config', 'spec', 'repo', 'code'];
const CHECKING = [...READING, 'collectors', 'rules', 'model', 'engine'];
const SHARED = [...CHECKING, 'alignment', 'report'];
const LAYERS = [...SHARED, 'integrations', 'bot', 'terminal'];

/** What each layer may import, besides the types of shared layers. docs/architecture.md has the table. */
const MAY_IMPORT = {
  ...Object.fromEntries(READING.map((layer, index) => [layer, READING.slice(0, index)])),
  collectors: CHECKING,
  rules: CHECKING,
  engine: CHECKING,
  model: [...CHECKING, 'report'],
  alignment: ['core', 'engine'],
  report: SHARED,
  integrations: ['core'],
  bot: [...SHARED, 'integrations'],
  terminal: [...SHARED, 'integrations'],
  action: ['bot', 'integrations'],
  cli: ['terminal'],
};
const MAY_DO_IO = ['integrations', 'bot', 'terminal', 'action', 'cli'];

function layerRules([layer, allowed]) {
  const forbidden = LAYERS.filter((other) => other !== layer && !allowed.includes(other));
  const up = ['action', 'cli'].includes(layer) ? '\\./' : '(\\.\\./)+';
  const patterns = forbidden.map((other) => ({
    regex: `^${up}${other}/`,
    message: `${layer} may import: ${allowed.join(', ') || 'no other layer'}.`,
    allowTypeImports: SHARED.includes(other),
  }));
  patterns.push({ regex: '^zod$', message: 'Use zod/mini, which loads in half the time.' });
  const files = [`src/${layer}/**/*.ts`, `src/${layer}.ts`];
  if (MAY_DO_IO.includes(layer)) {
    return { files, rules: { 'no-restricted-imports': ['error', { patterns }] } };
  }
  const message = 'I/O goes through the ports in core/ports/.';
  patterns.push({ regex: '^(node:(?!crypto$|path$|util$|vm$)|@actions/|@octokit/)', message });
  return {
    files,
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      'no-restricted-globals': ['error', 'process', 'fetch', 'console'],
      'no-restricted-syntax': ['error', { selector: 'ImportExpression', message }],
    },
  };
}

export default defineConfig(
  { ignores: ['dist/'] },
  js.configs.recommended,
  ts.configs.recommended,
  { files: ['**/*.{js,cjs}'], rules: { 'no-undef': 'off' } },
  {
    files: ['src/**/*.ts'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { project: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  Object.entries(MAY_IMPORT).map(layerRules),
);
