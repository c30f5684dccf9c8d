import type { DocTypeRule } from '../../config/settings.js';
import { once } from '../../core/once.js';
import { compilePattern } from '../../core/pattern.js';
import type { CommandRequest, Runner } from '../../core/ports/runner.js';
import { type Context, notRun, requirementsOf } from '../context.js';
import { allProjects, projectsOf, type RootedProject } from './projects.js';
import { wouldReproduce } from './repro-command.js';
import { type Baseline, type CommandRun, succeeded } from './results.js';

export function whyNoCommands({ request }: Pick<Context, 'request'>): string {
  return request.workingTree
    ? 'Commands do not run with `--no-build`.'
    : 'Commands do not run when only git objects are read.';
}

function projectsWith(context: Context, flag: keyof DocTypeRule): RootedProject[] {
  const specs = context.specs.filter((spec) => requirementsOf(context, spec)[flag]);
  return projectsOf(context.settings, specs);
}

async function run(runner: Runner, command: CommandRequest): Promise<CommandRun> {
  const { argv, directory, timeoutSeconds } = command;
  return { argv, root: directory, timeoutSeconds, result: await runner(command) };
}

/** Sets a project up when its first command needs it, and gives the set-up that failed, if any. */
function setUpOf({ settings, request }: Context): (root: string) => Promise<CommandRun | null> {
  const { runner, workingTree } = request;
  const timeoutSeconds = settings.setup_timeout_seconds;
  const setUp = once(async (directory: string) => {
    const argv = allProjects(settings).find(({ root }) => root === directory)?.setup_command;
    // A working tree is its owner's to set up.
    if (!argv || !runner || workingTree) return null;
    const ran = await run(runner, { purpose: 'setup', argv, directory, timeoutSeconds });
    return succeeded(ran.result) ? null : ran;
  });
  // The repository's set-up serves every project.
  return async (root) => (await setUp('.')) ?? setUp(root);
}

/** Null if the command cannot run, which is noted under this name. */
async function runIfAble(
  context: Context,
  name: string,
  command: CommandRequest,
): Promise<CommandRun | null> {
  const { runner } = context.request;
  if (runner && !(await context.ask(setUpOf)(command.directory))) return run(runner, command);
  context.skip(
    notRun(name, runner ? 'It was not run, because the set-up failed.' : whyNoCommands(context)),
  );
  return null;
}

/** For each project that has a command to run: its build, or the set-up that failed before it. */
export async function buildsOf(context: Context): Promise<Baseline['builds']> {
  const building = projectsWith(context, 'require_build');
  if (building.length > 0 && building.every(({ build_command }) => !build_command)) {
    context.skip(notRun('build', 'No `build_command` applies, so the baseline build was not run.'));
  }
  const builds: Baseline['builds'] = [];
  for (const { root, build_command: argv, build_timeout_seconds: timeoutSeconds } of building) {
    if (!argv) continue;
    const command = { purpose: 'build', argv, directory: root, timeoutSeconds } as const;
    const ran = await runIfAble(context, argv.join(' '), command);
    if (ran) builds.push({ step: 'build', ...ran });
  }
  const validating = projectsWith(context, 'require_validation');
  const inUse = [
    ...building.filter(({ build_command }) => build_command),
    ...validating.filter(({ validation_commands }) => validation_commands.length > 0),
    ...(context.specs.some((spec) => wouldReproduce(spec, context)) ? [{ root: '.' }] : []),
  ];
  const failed = new Set<CommandRun | null>();
  for (const { root } of inUse) failed.add(await context.ask(setUpOf)(root));
  return [
    ...[...failed].flatMap((ran) => (ran ? { step: 'setup' as const, ...ran } : [])),
    ...builds,
  ];
}

export async function validationsOf(context: Context): Promise<Baseline['validations']> {
  const checks = projectsWith(context, 'require_validation').flatMap(
    ({ root, validation_commands }) => validation_commands.map((check) => ({ root, check })),
  );
  const validations: Baseline['validations'] = [];
  for (const { root, check } of checks) {
    // A validation may use what the build writes.
    await context.ask(buildsOf);
    const ran = await runIfAble(context, check.name, {
      purpose: 'validation',
      argv: check.command,
      directory: root,
      timeoutSeconds: check.timeout_seconds,
      watchFor: check.error_patterns.map((pattern) => compilePattern(pattern)),
    });
    if (ran) validations.push({ check, ...ran });
  }
  return validations;
}
