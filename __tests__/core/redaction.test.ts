import { createHash } from 'node:crypto';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { createRedactor, secretsIn } from '../../src/core/redaction.js';
import { PROPERTY } from '../support/property.js';

const redact = createRedactor({ secrets: [], patterns: [] });
const bytes = (seed) => createHash('sha512').update(String(seed)).digest();
/** Made up here, so that no scanner takes this file for a leak. */
const key = (seed, length) => bytes(seed).toString('base64').replace(/\W/g, '').slice(0, length);

test.each([
  ['DB_PASSWORD=$', 'hunter2'],
  ['export client_secret="$"', 'correct horse'],
  ['{"apiKey": "$"}', 'plainword'],
  ['password: $', 'swordfish'],
  ['login --token=$ now', 'abcdef'],
  ['GET /x?access_token=$', 'abc123'],
  ['postgres://app:$@db:5432/app', 'p@ss:word'],
  ['redis://:$@cache', 'letmein'],
  ['Authorization: Bearer $', 'opaque'],
  ['authorization: Basic $', 'dXNlcjpwYXNz'],
  ['sent Bearer $', 'abc123def456'],
  ['jwt $', `eyJ${key(1, 12)}.${key(2, 12)}.${key(3, 12)}`],
  ['$', `ghp_${'a'.repeat(36)}`],
  ['$', `sk_live_${'b'.repeat(24)}`],
  ['$', `xoxb-${'1'.repeat(12)}`],
  ['$', `AKIA${'Q'.repeat(16)}`],
  ['-----BEGIN RSA PRIVATE KEY-----\n$\n-----END RSA PRIVATE KEY-----', 'body'],
  ['-----BEGIN PRIVATE KEY-----\n$', 'cut-off-body'],
  ['id "$" in table', key(4, 32)],
  ['aws $', `${key(5, 13)}/${key(6, 7)}/${key(7, 18)}`],
  ['md5-like $', bytes(8).toString('hex').slice(0, 32)],
  ['https://host/api/hooks/$/send', key(9, 30)],
])('masks the secret in %s', (template, secret) => {
  const masked = redact(template.replace('$', secret));
  expect(masked).not.toContain(secret.slice(-6));
  expect(masked).toContain('***REDACTED***');
});

test.each([
  'packages/backend/src/db/repository/migrations/20240101120000_AddUserV2Table.cs',
  'src/Runner.Worker/Container/ContainerHooks/ContainerHookManagerL0.cs',
  '.planning/phases/03-billing/03-01-PLAN.md',
  'src/auth/token.ts:12:5 - error TS2304',
  'src/sk-learn-adapter/index.ts',
  `https://example.test/org/app/commit/${bytes(1).toString('hex').slice(0, 40)}`,
  `sha256: ${bytes(2).toString('hex').slice(0, 64)}`,
  'COMP-1a2b3c4d GIT_AFFECTED_FILES_CHANGED',
  'getUserAccountByIdAndOrgV2 XMLHttpRequestEventTarget convertUTF8ToBase64URLSafe',
  'const token = readToken(request);',
  'login(password: string, token: Token | null)',
  'if (token === expected) max_tokens=4096',
  'GITHUB_TOKEN=${{ secrets.TOKEN }}',
  'Use Bearer authentication.',
  'http://localhost:3000/users/@me',
])('keeps %s', (text) => {
  expect(redact(text)).toBe(text);
});

test("masks known values, their base64, and the user's patterns", () => {
  const secrets = secretsIn({ NPM_TOKEN: 'plain words', HOME: '/home/someone', A_TOKEN: 'true' });
  const custom = createRedactor({ secrets, patterns: ['(?i)acct-\\d+', 'x*'] });
  const text = `plain words ${btoa('plain words')} ACCT-12 /home/someone true`;
  expect(custom(text)).toBe(`${'***REDACTED*** '.repeat(3)}/home/someone true`);
});

test('masks at least 97 in 100 random keys of 32 characters', () => {
  const keys = Array.from({ length: 1000 }, (_, seed) => key(seed, 32));
  expect(keys.filter((text) => redact(text) === text).length).toBeLessThan(30);
});

test('a known value never survives, whatever surrounds it', () => {
  const secret = fc.stringMatching(/^[a-z][ -)+-~]{6,20}[a-z]$/);
  fc.assert(
    fc.property(fc.string(), secret, fc.string(), (before, value, after) => {
      const masked = createRedactor({ secrets: [value], patterns: [] })(before + value + after);
      expect(masked).not.toContain(value);
    }),
    PROPERTY,
  );
});

test('a path of words survives', () => {
  const name = fc.stringMatching(/^[a-z]{1,12}(-[a-z]{1,8})?\d?$/);
  fc.assert(
    fc.property(fc.array(name, { minLength: 1, maxLength: 12 }), (names) => {
      const path = `src/${names.join('/')}.ts`;
      expect(redact(path)).toBe(path);
    }),
    PROPERTY,
  );
});
