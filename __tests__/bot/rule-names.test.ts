import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { RULES } from '../../src/rules/index.js';

test.each(['src/bot', 'src/report'])('no file in %s knows a rule by its name', (folder) => {
  const sources = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.ts'))
    .map((path) => readFileSync(`${folder}/${path}`, 'utf8'))
    .join('\n');
  expect(RULES.map(({ name }) => name).filter((name) => sources.includes(`'${name}'`))).toEqual([]);
});
