import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import type { AgentProgram } from '../../src/core/ports/model.js';
import { SPEC, specOf } from '../support/shop.js';
import { installedIn, type SetUp, type Step } from './support/installed.js';
import type { Call } from './support/protocols.js';

interface Program {
  args: string[];
  write: (file: string, text: string) => Call;
  shell: (command: string) => Call;
  checkSpec: string;
}

const PROGRAMS: Record<AgentProgram, Program> = {
  claude: {
    args: [
      '-p',
      'Plan',
      '--allowedTools',
      'Write,Bash,mcp__pre-gauntlet,mcp__plugin_pre-gauntlet_pre-gauntlet',
    ],
    write: (file_path, content) => ({ name: 'Write', input: { file_path, content } }),
    shell: (command) => ({ name: 'Bash', input: { command } }),
    checkSpec: 'check_spec',
  },
  codex: {
    args: ['exec', '--dangerously-bypass-hook-trust', '--sandbox', 'danger-full-access', 'Plan'],
    write: (file, text) => ({
      name: 'apply_patch',
      input: `*** Begin Patch\n*** Add File: ${file}\n${text.trim().replace(/^/gm, '+')}\n*** End Patch`,
    }),
    shell: (cmd) => ({ name: 'exec_command', input: { cmd } }),
    checkSpec: 'mcp__pre_gauntlet/check_spec',
  },
  copilot: {
    args: ['-p', 'Plan', '--allow-all-tools', '--allow-all-paths', '--trust-folder'],
    write: (path, file_text) => ({ name: 'create', input: { path, file_text } }),
    shell: (command) => ({ name: 'bash', input: { command, description: 'Write' } }),
    checkSpec: 'check_spec',
  },
  gemini: {
    args: ['-p', 'Plan', '--yolo'],
    write: (file_path, content) => ({ name: 'write_file', input: { file_path, content } }),
    shell: (command) => ({ name: 'run_shell_command', input: { command } }),
    checkSpec: 'check_spec',
  },
};

const SET_UPS: SetUp[] = ['the plugin', 'init --agents', 'both'];
const CASES = Object.keys(PROGRAMS).flatMap((name) => SET_UPS.map((setUp) => [name, setUp]));

/** Gemini writes nothing above the folder that it was started in. */
const [EDITED, BY_SHELL] = [`src/${SPEC}`, 'src/docs/specs/shell.md'];
const about = (name) => specOf(`Modify \`src/${name}.ts\``);
const timesSaid = (request, name) => request.split(`\`src/${name}.ts\` does not exist`).length - 1;

test.each(CASES)(
  '%s with %s is sent back once for its wrong specs',
  async (name: AgentProgram, setUp: SetUp) => {
    const { args, write, shell, checkSpec } = PROGRAMS[name];
    const steps: Step[] = [
      (_, { repo }) => [write(join(repo, EDITED), about('gone'))],
      (_, { repo }) => [shell(`sed s/gone/lost/ ${repo}/${EDITED} > ${repo}/${BY_SHELL}`)],
      ({ call }) => [call(checkSpec, { text: about('cart') + about('draft') })],
      () => 'Done',
      (_, { repo }) => [
        shell(`sed -i -E 's/gone|lost/cart/' ${repo}/${EDITED} ${repo}/${BY_SHELL}`),
      ],
      () => 'Repaired',
    ];
    const { repo, requests, run } = await installedIn(name, setUp, steps);
    repo.save({ '.github/pre-gauntlet.yml': 'specs: [src/docs/specs/]' });
    repo.write({ 'src/docs/specs/earlier.md': about('earlier') });
    const { stdout } = await run(name, args);

    const [, afterEdit, , afterTool, afterHold] = requests;
    expect(requests[0]).toMatch(
      /pre-gauntlet\/SKILL\.md|Checks a spec or plan against the repository, for files/,
    );
    expect(timesSaid(afterEdit, 'gone')).toBe(1);
    expect(timesSaid(afterTool, 'draft')).toBeGreaterThan(0);
    expect(timesSaid(afterTool, 'cart')).toBe(0);
    expect([requests.length, stdout]).toEqual([steps.length, expect.stringContaining('Repaired')]);
    expect(afterHold).toContain('Repair these blockers first');
    // Claude Code itself repeats a reason.
    const times = name === 'claude' ? 2 : 1;
    expect(['gone', 'lost', 'earlier'].map((it) => timesSaid(afterHold, it))).toEqual([
      1 + times,
      times,
      0,
    ]);
  },
);

test.each(Object.keys(PROGRAMS))(
  '%s is refused nothing when the CLI is gone',
  async (name: AgentProgram) => {
    const { args, write, shell } = PROGRAMS[name];
    const steps: Step[] = [
      (_, { repo }) => [write(join(repo, SPEC), about('gone'))],
      (_, { repo }) => [shell(`cp ${repo}/${SPEC} ${repo}/copy.md`)],
      () => 'Done',
    ];
    const { repo, home, requests, run } = await installedIn(name, 'init --agents', steps);
    home.write({ 'pre-gauntlet': null });
    // Copilot makes no folder for a new file.
    repo.write({ 'docs/specs/.keep': '' });
    await run(name, args);
    expect([requests.length, existsSync(join(repo.dir, 'copy.md'))]).toEqual([steps.length, true]);
  },
);
