import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import type { AgentProgram } from '../../src/core/ports/model.js';
import { Repo, temporaryFolder } from './repo.js';

export interface StandInRun {
  pid: number;
  args: string[];
  cwd: string;
  env: Record<string, string>;
  prompt: string;
}

const PRELUDE = `
const fs = require('node:fs');
const { pid, env } = process;
const args = process.argv.slice(2);
const prompt = fs.readFileSync(0, 'utf8');
fs.appendFileSync(__dirname + '/runs', JSON.stringify({ pid, args, cwd: process.cwd(), env, prompt }) + '\\n');
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const post = (params, token = env.PRE_GAUNTLET_MCP_BEARER) =>
  fetch(/http:[^"]+/.exec(args.join())[0], {
    method: 'POST',
    headers: {
      authorization: 'Bearer ' + token,
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }),
  });
const call = async (name, input) =>
  JSON.parse(/{.*}/.exec(await (await post({ name, arguments: input })).text())[0]).result.content[0].text;
`;

/**
 * A script in place of a coding agent's program. `body` has `prompt`, `args`, `env`, `pause(ms)`
 * and, for the programs that get our server's address as an argument, `call(tool, input)`.
 */
export function standIn(name: AgentProgram, body: string) {
  const { dir } = new Repo(temporaryFolder()).write({
    [name]: `#!${process.execPath}${PRELUDE}(async () => {${body}})();`,
  });
  chmodSync(join(dir, name), 0o755);
  const log = join(dir, 'runs');
  return {
    env: { PATH: [dir, dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter), HOME: dir },
    dir,
    runs: (): StandInRun[] =>
      (existsSync(log) ? readFileSync(log, 'utf8').split('\n') : [])
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
  };
}

/** A stand-in's body. */
export function printing(output: string | object) {
  const text = typeof output === 'string' ? output : JSON.stringify(output, null, 2);
  return `console.log(${JSON.stringify(text)});`;
}
