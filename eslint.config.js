import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

/** Each folder imports only those before it, types too. docs/architecture.md has their jobs. */
const SHARED = [
  ...['vocabulary', 'core', 'config', 'spec', 'repo', 'code', 'facts'],
  ...['model', 'rules', 'engine', 'alignment', 'report'],
];
const LAYERS = [...SHARED, 'integrations', 'bot', 'terminal'];

const MAY_IMPORT = {
  ...Object.fromEntries(SHARED.map((layer, index) => [layer, SHARED.slice(0, index)])),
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
