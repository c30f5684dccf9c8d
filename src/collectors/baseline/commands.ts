import { type Baseline, type CommandRun, succeeded } from './results.js';
import type { CheckedSpec } from '../../engine/change.js';
import type { InspectionRequest } from '../../engine/inspection.js';
import { compilePattern } from '../../core/pattern.js';
import type { Command, Runner } from '../../core/ports/runner.js';
import type { DocTypeRule } from '../../config/settings.js';
import { projectsOf, type RootedProject } from './projects.js';

type Commands = Pick<Baseline, 'ranOn' | 'builds' | 'validations' | 'skipped'>;

interface Job {
  project: RootedProject;
  build: string[] | undefined;
  checks: RootedProject['validation_commands'];
}

async function run(runner: Runner, command: Command): Promise<CommandRun> {
  const { argv, directory, timeoutSeconds } = command;
  return { argv, root: directory, timeoutSeconds, result: await runner(command) };
}

function jobsOf({ settings }: InspectionRequest, specs: CheckedSpec[]): Job[] {
  const rootsWith = (flag: keyof DocTypeRule): string[] =>
    projectsOf(
      settings,
      specs.filter(({ document }) => settings.doc_type_rules[document.docType][flag]),
    ).map(({ root }) => root);
  const [building, validating] = [rootsWith('require_build'), rootsWith('require_validation')];
  return projectsOf(settings, specs).map((project) => ({
    project,
    build: building.includes(project.root) ? project.build_command : undefined,
    checks: validating.includes(project.root) ? project.validation_commands : [],
  }));
}

function notRun({ build, checks }: Job, why: string): Baseline['skipped'] {
  return [...(build ? [build.join(' ')] : []), ...checks.map(({ name }) => name)].map((what) => ({
    what,
    why,
  }));
}

async function runJob(
  runner: Runner,
  { project, build, checks }: Job,
  into: Commands,
): Promise<void> {
  const directory = project.root;
  if (build) {
    const timeoutSeconds = project.build_timeout_seconds;
    const command = {
      purpose: 'build',
      argv: build,
      directory,
      timeoutSeconds,
      watchFor: [],
    } as const;
    into.builds.push({ step: 'build', ...(await run(runner, command)) });
  }
  for (const check of checks) {
    const outcome = await run(runner, {
      purpose: 'validation',
      argv: check.command,
      directory,
      timeoutSeconds: check.timeout_seconds,
      watchFor: check.error_patterns.map((pattern) => compilePattern(pattern)),
    });
    into.validations.push({ check, ...outcome });
  }
}

/** Runs set-up, build and validation for the projects that the specs concern. */
export async function runCommands(
  request: InspectionRequest,
  specs: CheckedSpec[],
  { willReproduce }: { willReproduce: boolean },
): Promise<Commands> {
  const { runner, workingTree, settings } = request;
  const jobs = jobsOf(request, specs);
  const ranOn = runner ? (workingTree ? 'working-tree' : 'base') : 'nothing';
  const commands: Commands = { ranOn, builds: [], validations: [], skipped: [] };
  const wantsBuild = specs.some(
    ({ document }) => settings.doc_type_rules[document.docType].require_build,
  );
  if (wantsBuild && jobs.every(({ build }) => !build)) {
    const why = 'No `build_command` applies, so the baseline build was not run.';
    commands.skipped.push({ what: 'build', why });
  }
  if (!runner) {
    const why = 'Commands do not run when only git objects are read.';
    return {
      ...commands,
      skipped: [...commands.skipped, ...jobs.flatMap((job) => notRun(job, why))],
    };
  }

  const hasWork = ({ build, checks }: Job): boolean =>
    willReproduce || !!build || checks.length > 0;
  const failedRoots = new Set<string>();
  for (const job of jobs) {
    const { root, setup_command } = job.project;
    // The repository's set-up serves every project. A working tree is its owner's to set up.
    const isNeeded = root === '.' ? jobs.some(hasWork) : hasWork(job) && !failedRoots.has('.');
    if (setup_command && isNeeded && ranOn === 'base') {
      const setup = await run(runner, {
        purpose: 'setup',
        argv: setup_command,
        directory: root,
        timeoutSeconds: settings.setup_timeout_seconds,
        watchFor: [],
      });
      if (!succeeded(setup.result)) {
        commands.builds.push({ step: 'setup', ...setup });
        failedRoots.add(root);
      }
    }
    if (failedRoots.has('.') || failedRoots.has(root)) {
      commands.skipped.push(...notRun(job, 'It was not run, because the set-up failed.'));
    } else {
      await runJob(runner, job, commands);
    }
  }
  return commands;
}
