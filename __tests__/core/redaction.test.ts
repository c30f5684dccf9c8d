import { createHash } from 'node:crypto';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { createRedactor, secretsIn } from '../../src/core/redaction.js';
import { shortenedAtWord } from '../../src/core/wording.js';
import { OutputDigest } from '../../src/integrations/output-digest.js';
import { lineEvidence } from '../../src/rules/evidence.js';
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
  ['password = $', 'root'],
  ['Sign in; the password is `$`.', 'Sw0rdfish99!'],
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
  ['https://app:$@host/repo.git', 'left/right'],
  ['amqp://app:$@broker', '/leading'],
  ['postgres://app:$@db/app', '123/digits'],
  ['postgres://app@server:$@db/app', 'letmein'],
  ['next=postgres%3A%2F%2Fapp%3A$%40db', 'letmein'],
  ['body=user%3Dapp%26password%3D$', 'letmein'],
  ['Server=db;Uid=app;Pwd=$;', 'letmein'],
  ['RAILS_MASTER_KEY=$', 'letmein'],
  ['SSHPASS=$', 'letmein'],
  ['psql --password $ --host db', 'letmein'],
  ['deploy --client-secret "$"', 'correct horse'],
  ["Command '['deploy', '--api-key', '$']' failed", 'letmein'],
  ['mysql -u root -p$ shop', 'letmein'],
  ['docker login -u app -p $', 'letmein'],
  ['sshpass -p $ ssh host', 'letmein'],
  ['redis-cli -h cache -a $ ping', 'letmein'],
  ['curl -s -u app:$ https://host', 'letmein'],
  ['password="$ […]', 'correct horse battery'],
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
  'http://localhost:${PORT}/@vite/client http://[::1]:3000/@vite/client',
  'docker://registry:5000/app@sha256 file://C:/app/node_modules/@types/node',
  'Add a --password flag, and let --token take a file.',
  'psql --no-password shop --password --host db --token $TOKEN --secret <value>',
  'docker login --password-stdin registry --max-tokens 100',
  'mysql -u root -p shop && mkdir -p build && docker run -u 1000:1000 -p 80:80 app',
  'http://*|https://*|git@*) login --token … --password 옵션',
  'docs/my%20%5Bspec%5D.md is 100% done, see `src/…`',
])('keeps %s', (text) => {
  expect(redact(text)).toBe(text);
});

const DECLARATIONS = [
  ...['const password: string = "§";', 'password: str = "§"', "password?: string | null = '§'"],
  ...['password: Optional[str] = "§"', 'password: SecretStr = SecretStr("§")', 'pw = b"§"'],
  ...['const PASSWORD: &\'static str = "§";', 'let token = String::from("§");'],
  ...['var dbPassword string = "§"', 'secret := []byte("§")', 'apiKey := `§`'],
  ...['private val password: String? = "§"', 'static final String DB_PASS = "§";'],
  ...['public string Password { get; set; } = @"§";', 'Dim password As String = "§"'],
  ...['char password[32] = "§";', '#define WIFI_PASSWORD "§"', '  @api_key "§"'],
  ...["DECLARE @pwd VARCHAR(20) = '§'", "CREATE ROLE a WITH PASSWORD '§'", "IDENTIFIED BY '§'"],
  ...["$config['db_pass'] = '§';", "'password' => '§',", "define('DB_PASSWORD', '§');"],
  ...['const password =\n  "§";', '+const password =\n+  "§";', 'secret = """\n§\n"""'],
  ...['password = "a\\"§"', '{\\"password\\":\\"§\\"}', 'password: str = Field(default="§")'],
  ...['os.getenv("DB_PASSWORD", "§")', "process.env.DB_PASSWORD ?? '§'", '${DB_PASSWORD:-§}'],
  ...['if (password === "§")', 'source.setPassword("§");', "    storePassword '§'"],
];
const SETTINGS = [
  ...['-  db-pass: §', '+smtp_pw: §', 'pass: §', 'dbpass=§', 'adminPwd = §', 'contraseña: §'],
  ...['spring.datasource.password=§', 'api.key=§', 'DB_PASSWORD_ADMIN=§', 'PASSWORD2=§'],
  ...['app_key: §', 'priv_key: §', 'creds: §', 'password: my dear §', 'password: |\n  a\n  §'],
  ...['password: !§1', 'PASSWORD=a(§', 'password: a-§', 'user: a, password: §, b'],
  ...['  DB_PASSWORD_ADMIN: §', 'SECRET_KEY_BASE="a §"', '**Password:** §', '**Token**: `§`'],
  ...['<password>§</password>', '<add key="ClearTextPassword" value="§" />'],
  ...['<key>Password</key>\n<string>§</string>', '{ "name": "DB_PASSWORD", "value": "§" }'],
  ...['   - name: DB_PASSWORD\n-    value: old\n+    value: §', 'ENV DB_PASSWORD §'],
  ...['variable "db_password" {\n  type    = string\n  default = "§"\n}', 'requirepass §'],
  ...['machine host login app password §', 'kind: Secret\nstringData:\n  a: b\n  dsn: §'],
];

test.each([...DECLARATIONS, ...SETTINGS])('masks the value in %j, and keeps the lines', (form) => {
  for (const value of ['swordfish', 'Tr0ub4dor&3']) {
    const masked = redact(form.replace('§', value));
    expect(masked).not.toContain(value.slice(-6));
    expect(masked.split('\n')).toHaveLength(form.split('\n').length);
  }
});

const hex = (length) => bytes(1).toString('hex').slice(0, length);

test.each([
  ['§', `pul-${hex(40)}`],
  ['§', `sntryu_${hex(64)}`],
  ['§', `glptt-${hex(40)}`],
  ['DATADOG_KEY=§', hex(40)],
  ['auth: "§"', hex(64)],
])('masks a key that looks like a hash by its prefix or its name: %#', (form, value) => {
  expect(redact(form.replace('§', value))).toBe(form.replace('§', '***REDACTED***'));
});

test.each([
  ...['password: string;', 'password: SecretStr', 'pub token: &str,', 'val token: Jwt'],
  ...['token: Optional[str] = None', 'token = getToken()', 'token=getToken()', 'password = ""'],
  ...['const token = other', 'self.password = password', 'connect(password=password, a=1)'],
  ...['  password: hashed,', '{ token: result.token }', 'password = os.environ["DB_PASSWORD"]'],
  ...['password = os.getenv("DB_PASSWORD")', 'const token = await load();', '$token = $other;'],
  ...['<Form token={token} />', 'tokens.map(token => token.text)', 'if (token === "word")'],
  ...["typeof password === 'string'", 'shown ? "password" : "words"', "credentials: 'include'"],
  ...['token_type = "bearer"', 'passwordHint: "Too short"', 'PASSWORD_RESET = "password_reset"'],
  ...['["password", "email"]', 'log("password=" + value + "!")', 'token: The one to use'],
  ...['--- PASS: TestLogin', 'PWD=/home/app', 'bypass = "always"', 'key: "user-12"', 'pass = 0'],
  ...['id-token: write', 'token = `Bearer ${jwt}`', 'Token::Word(a)', 'kind: Pod\ndata:\n  a: b'],
  ...['load(apiKey: string): Promise<void> {', 'creds := make([]Info, 0)', 'TOKEN_CAP = 300_000;'],
  'if (pem.startsWith("-----BEGIN PRIVATE KEY-----")) load(pem);',
])('keeps the code %j', (code) => {
  expect(redact(code)).toBe(code);
});

test("masks known values, their base64, and the user's patterns", () => {
  const secrets = secretsIn({ NPM_TOKEN: 'plain words', HOME: '/home/someone', A_TOKEN: 'true' });
  const custom = createRedactor({ secrets, patterns: ['(?i)acct-\\d+', 'x*'] });
  const text = `plain words ${btoa('plain words')} ACCT-12 /home/someone true`;
  expect(custom(text)).toBe(`${'***REDACTED*** '.repeat(3)}/home/someone true`);
});

test.each([
  ...['PGPASSWORD', 'MYSQL_PWD', 'SECRET_KEY_BASE', 'RAILS_MASTER_KEY', 'DB_PASSWORD_PROD'],
  ...['SSHPASS', 'REDISCLI_AUTH', 'GPG_PASSPHRASE', 'GH_PAT', 'npm_config__authToken'],
])('the value of %s is a secret', (name) => {
  expect(secretsIn({ [name]: 'hunter2' })).toEqual(['hunter2']);
});

test.each([
  ...['PWD', 'OLDPWD', 'SSH_AUTH_SOCK', 'GIT_ASKPASS', 'GIT_AUTHOR_NAME', 'CACHE_KEY'],
  ...['DB_PASSWORD_FILE', 'TOKEN_URL', 'SECRET_NAME', 'TOKENIZERS_PARALLELISM'],
])('the value of %s is no secret', (name) => {
  expect(secretsIn({ [name]: '/home/someone' })).toEqual([]);
});

test("the password in any variable's URL is a secret", () => {
  expect(secretsIn({ DATABASE_URL: 'postgres://app:left/right@db/app' })).toEqual(['left/right']);
});

const KNOWN = 'pear & plum/fig "kiwi" (lime)';
const knowing = createRedactor({ secrets: [KNOWN, 'first line\nsecond line'], patterns: [] });

test.each([
  encodeURIComponent(KNOWN),
  encodeURIComponent(KNOWN).toLowerCase().replace('%2f', '/'),
  new URLSearchParams({ q: KNOWN }).toString().slice(2),
  JSON.stringify(KNOWN),
  'second line',
])('masks a known value that is written as %s', (text) => {
  expect(knowing(`got ${text} back`)).toMatch(/^got "?\*{3}REDACTED\*{3}"? back$/);
});

function excerptOf(...chunks) {
  const digest = new OutputDigest('/repo', []);
  const { write, end } = digest.stream();
  chunks.forEach(write);
  end();
  return digest.excerpt();
}

test.each([
  [`ghp_${'z'.repeat(36)}`, 'zz'],
  [`{"id":"${key(4, 32)}"}`, key(4, 2)],
  ['postgres://app:letmein@db', ':le'],
  ['password="correct horse battery"', 'horse'],
  [KNOWN, 'pear &'],
])('no cut through %s leaves its start behind', (secret, start) => {
  for (let kept = 1; kept < secret.length; kept++) {
    const line = `${'-'.repeat(499 - kept)} ${secret} and more`;
    expect(knowing(shortenedAtWord(line, 501))).not.toContain(start);
    expect(knowing(excerptOf(line))).not.toContain(start);
  }
});

test('a quoted line of a spec is not cut inside a token', () => {
  const { excerpt } = lineEvidence('spec.md', 1, `${'word '.repeat(77)}ghp_${'z'.repeat(36)}`);
  expect(redact(excerpt)).toMatch(/word…$/);
});

test('a line that is too long to buffer is not split inside a token', () => {
  const excerpt = excerptOf(`${'word '.repeat(20_000)}ghp_zzzz`, `${'z'.repeat(32)}\n`);
  expect(redact(excerpt)).not.toContain('zz');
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
