import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import type { AgentProgram } from '../../src/core/ports/model.js';
import { specOf } from '../support/shop.js';
import { installedIn, type SetUp, type Step } from './support/installed.js';
import { startInTerminal } from './support/terminal.js';

type Terminal = ReturnType<typeof startInTerminal>;

interface Program {
  args: string[];
  /** What the person does to ask for a plan, if the arguments cannot. */
  ask?: (terminal: Terminal) => Promise<void>;
  /** The steps that write the first or a later plan. */
  write: (text: string, isFirst: boolean) => Step[];
  present: (text: string) => Step;
  dialog: RegExp;
  showsNotice: boolean;
}

const PROGRAMS: Record<AgentProgram, Program> = {
  claude: {
    args: ['--permission-mode', 'plan', 'Plan'],
    write: (content) => [
      ({ body }) => {
        const [file_path] = /\/[\w/.-]+\/\.claude\/plans\/[\w-]+\.md/.exec(body);
        return [{ name: 'Write', input: { file_path, content } }];
      },
    ],
    present: () => () => [{ name: 'ExitPlanMode', input: {} }],
    dialog: /Would you like to proceed/,
    showsNotice: false,
  },
  codex: {
    args: ['--dangerously-bypass-hook-trust', '--disable', 'daemon_auto_start'],
    async ask(terminal) {
      await terminal.showing(/2\. Use existing model/);
      terminal.press('2');
      await terminal.showing(/gpt-5\.5 \w+ ·/i);
      await terminal.type('/plan');
      await terminal.showing(/Plan mode/);
      await terminal.type('Plan');
    },
    write: () => [],
    present: (text) => () => `<proposed_plan>\n${text}</proposed_plan>`,
    dialog: /Implement this plan\?/,
    showsNotice: true,
  },
  copilot: {
    args: ['--plan', '-i', 'Plan'],
    write: (file_text, isFirst) => [
      (_, { home }) => {
        const sessions = join(home, '.copilot/session-state');
        const path = join(
          sessions,
          readdirSync(sessions).find((it) => !it.startsWith('.')),
          'plan.md',
        );
        return isFirst
          ? [{ name: 'create', input: { path, file_text } }]
          : [{ name: 'edit', input: { path, old_str: WRONG, new_str: file_text } }];
      },
    ],
    present: () => () => [{ name: 'exit_plan_mode', input: { summary: 'Discounts' } }],
    dialog: /Accept plan/i,
    showsNotice: true,
  },
  gemini: {
    args: ['--approval-mode', 'plan', '-i', 'Plan'],
    write: (content) => [() => [{ name: 'write_file', input: { file_path: 'a.md', content } }]],
    present: () => () => [{ name: 'exit_plan_mode', input: { plan_filename: 'a.md' } }],
    dialog: /Ready to start implementation\?/,
    showsNotice: true,
  },
};

const [WRONG, RIGHT] = ['gone', 'cart'].map((name) => specOf(`Modify \`src/${name}.ts\``));
const HELD = /Repair these blockers first.{0,700}`src\/gone\.ts` does not exist/g;
const NOTICE = 'Pre-Gauntlet still finds 1 blocker';

describe.each(Object.keys(PROGRAMS))('%s', (name: AgentProgram) => {
  const { args, ask, write, present, dialog, showsNotice } = PROGRAMS[name];

  /** Gives the screen with the first dialog. The model has taken all the steps by then, and no more. */
  async function heldOnce(setUp: SetUp, afterwards: Step[]) {
    const first = [...write(WRONG, true), present(WRONG)];
    const { cwd, env, requests } = await installedIn(name, setUp, [...first, ...afterwards]);
    const terminal = startInTerminal([name, ...args], { cwd, env });
    try {
      await ask?.(terminal);
      const screen = await terminal.showing(dialog);
      expect(requests).toHaveLength(first.length + afterwards.length);
      expect(requests[first.length].match(HELD)).toHaveLength(1);
      return screen;
    } finally {
      terminal.close();
    }
  }

  test('is denied a wrong plan, and the person sees the repaired one', async () => {
    const screen = await heldOnce('the plugin', [...write(RIGHT, false), present(RIGHT)]);
    expect(screen).not.toContain(NOTICE);
  });

  test('is not denied the same plan twice', async () => {
    const screen = await heldOnce('init --agents', [present(WRONG)]);
    expect(screen.includes(NOTICE)).toBe(showsNotice);
  });
});
