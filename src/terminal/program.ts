import { resolve } from 'node:path';
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { DOC_TYPES } from '../config/settings.js';
import { InfraError } from '../core/errors.js';
import { terminalText } from '../core/escape.js';
import { AGENT_PROGRAMS, WORKFLOW_AGENTS } from '../core/ports/model.js';
import { STAGES } from '../facts/request.js';
import { runAudit } from './audit.js';
import { type CheckOptions, failure, reportMisuse, runCheck } from './check.js';
import { EXIT_CODES } from './exit-codes.js';
import { explain } from './explain.js';
import { AGENT_NAMES, type AgentName } from './init/agents/agents.js';
import { runInitAgents } from './init/agents/init-agents.js';
import { type InitOptions, runInit } from './init/init.js';
import { openTools } from './mcp/tools.js';
import { FORMATS } from './output.js';
import { runPlan } from './plan.js';
import { runReplay } from './replay.js';
import type { RequestOptions } from './request.js';
import { type ReviewFlags, runReview } from './review.js';
import { VERSION } from './version.js';
import { findWorkspace } from './workspace.js';

const EXAMPLES = `
Examples:
  pre-gauntlet                              check the specs that this branch changes
  pre-gauntlet --spec docs/specs/login.md   check one file, or follow a merged spec
  pre-gauntlet --spec - --no-build          check a draft on standard input
  pre-gauntlet review --with claude         also have your coding agent review them
  pre-gauntlet --stage delta                what has drifted since the last full run
  pre-gauntlet --base main --head feature --format json
  pre-gauntlet explain FILE_MISSING
  pre-gauntlet explain docs/specs/login.md:12

Exit codes: 0 complete, 2 blocked, 3 aborted, 4 wrong settings or usage, 5 git or system failure`;

function parseCount(typed: string): number {
  if (/^[1-9]\d*$/.test(typed)) return Number(typed);
  throw new InvalidArgumentError('Give a whole number from 1.');
}

function withSources(command: Command): Command {
  return command
    .option('--config <path>', 'the settings file')
    .option('--base <rev>', 'what to check against (default: origin/HEAD, main or master)')
    .option('--head <rev>', 'check this commit from git objects alone, and run no command');
}

function withCheckOptions(command: Command): Command {
  command
    .option(
      '--spec <path>',
      'check this file, folder or glob, or - for standard input; may be repeated',
      (path, earlier?: string[]) => [...(earlier ?? []), path],
    )
    .addOption(new Option('--doc-type <type>', 'the type of every spec').choices(DOC_TYPES));
  return withSources(command)
    .option('--since <rev>', 'count drift from this commit of base')
    .addOption(new Option('--stage <stage>', 'how much to check').choices(STAGES).default('full'))
    .addOption(new Option('--format <format>', 'what to print').choices(FORMATS).default('text'))
    .option('--no-build', 'run no command')
    .option('--strict', 'exit with 2 on warnings too')
    .option('--fix', 'apply the repairs that are certain, then check')
    .option('--report-path <path>', 'where to write the JSON report');
}

/** The flags that were typed before the command's name count too. */
function typedBefore(program: Command): Record<string, unknown> {
  const all = Object.entries(program.opts());
  return Object.fromEntries(all.filter(([name]) => program.getOptionValueSource(name) === 'cli'));
}

function defineProgram(grammarsDirectory: string, finish: (exitCode: number) => void): Command {
  const program = new Command('pre-gauntlet')
    .description('Checks specs and plans against the repository.')
    .version(VERSION)
    .exitOverride()
    .enablePositionalOptions()
    .showHelpAfterError('Run `pre-gauntlet --help` for the commands and options.')
    .addHelpText('after', EXAMPLES);
  /** Runs a command with its own flags, and with the program's for the rest. */
  const action =
    <Flags>(run: (flags: Flags) => Promise<number>) =>
    async (options: Flags): Promise<void> => {
      finish(await run({ ...program.opts(), ...options, grammarsDirectory }));
    };

  withCheckOptions(program)
    .addOption(new Option('--pre-gauntlet').hideHelp())
    .allowExcessArguments()
    .action(async (options: CheckOptions) => {
      const [word] = program.args;
      if (word) program.error(`error: unknown command '${word}'. To check a file, use --spec.`);
      finish(await runCheck({ ...options, grammarsDirectory }));
    });

  const review = program
    .command('review')
    .description('check, and have a model or your coding agent review the specs')
    .addOption(
      new Option('--with <agent>', 'have this coding agent review, on your sign-in')
        .choices(AGENT_PROGRAMS)
        .conflicts(['prompt', 'findings']),
    )
    .addOption(
      new Option('--prompt', 'print the task for any model, and stop').conflicts([
        'findings',
        'fix',
      ]),
    )
    .option('--findings <file>', "verify that model's answer; - for standard input");
  withCheckOptions(review).action(async (options: ReviewFlags) => {
    finish(await runReview({ ...options, ...typedBefore(program), grammarsDirectory }));
  });

  program
    .command('init')
    .description('write the workflows and a settings file')
    .option('--uses <reference>', 'where the workflows get the Action, as OWNER/REPO@REF')
    .option('--no-queue', 'for Enterprise Server and act, which lack `queue` and `stacked`')
    .addOption(
      new Option('--review <agent>', "have it review pull requests on the workflow's token; billed")
        .choices(WORKFLOW_AGENTS)
        .conflicts('agents'),
    )
    .addOption(
      new Option(
        '--agents [names...]',
        'instead, give coding agents the hook, the MCP server and a skill',
      )
        .choices(AGENT_NAMES)
        .conflicts('uses'),
    )
    .action(async ({ agents, ...options }: InitOptions & { agents?: AgentName[] | true }) => {
      const workspace = await findWorkspace();
      const packageDirectory = resolve(grammarsDirectory, '../..');
      finish(
        await (agents
          ? runInitAgents(workspace, { named: agents, packageDirectory })
          : runInit(workspace, options)),
      );
    });

  program
    .command('audit')
    .description('say which unfinished specs of this commit have rotted')
    .option('--head <rev>', 'audit this commit, with its own settings')
    .option('--config <path>', 'the settings file')
    .option('--all', 'also check the specs that only history calls done')
    .option('--strict', 'exit with 2 if a spec has rotted')
    .addOption(new Option('--format <format>', 'what to print').choices(FORMATS))
    .action(action(runAudit));

  program
    .command('replay')
    .description('say what the check would have said of the last merged pull requests')
    .option('--last <count>', 'how many', parseCount, 50)
    .option('--base <rev>', 'the branch that they were merged into')
    .option('--config <path>', 'the settings file')
    .addOption(new Option('--format <format>', 'what to print').choices(['text', 'json']))
    .action(action(runReplay));

  withSources(program.command('explain'))
    .description('describe a rule, list them all, or say how a line of a spec was read')
    .argument('[rule|spec:line]')
    .action(async (subject: string | undefined, options: Partial<RequestOptions>) => {
      const text = await explain(subject, { ...program.opts(), ...options, grammarsDirectory });
      process.stdout.write(`${text}\n`);
    });

  // cli.ts runs it; this is for the help.
  program.command('hook').description("answer a coding agent's hook event on standard input");

  program
    .command('mcp')
    .description('serve read-only tools to a coding agent, over standard input and output')
    .action(async () => {
      const { serve } = await import('./mcp/server.js');
      await serve(openTools(grammarsDirectory));
    });

  withSources(program.command('plan'))
    .description('have a Builder and a Critic turn a spec into a plan (needs a model)')
    .requiredOption('--spec <path>', 'the spec to plan')
    .option('--out <path>', 'where to write the plan')
    .option('--auction', 'start from the best of three drafts', false)
    .option('--guidance <text>', 'what the Builder should take into account')
    .action(action(runPlan));
  for (const command of program.commands) command.allowExcessArguments(false);
  return program;
}

async function exitCodeOf(error: unknown, program: Command, args: string[]): Promise<number> {
  if (error instanceof CommanderError) {
    if (error.exitCode === 0) return 0;
    const isCheck = program.commands.every((command) => command.name() !== program.args[0]);
    if (isCheck || program.args[0] === 'review') await reportMisuse(error.message, args);
    return EXIT_CODES.CONFIG_ERROR;
  }
  const report = failure(error);
  process.stderr.write(`${report.status}: ${terminalText(report.error ?? '')}\n`);
  return EXIT_CODES[report.status];
}

/** Gives the error of a write that failed. A reader that leaves early, as `head` does, is none. */
function watchWrites(stream: NodeJS.WriteStream): () => Promise<Error | undefined> {
  let failed: NodeJS.ErrnoException | undefined;
  stream.on('error', (error: Error) => (failed ??= error));
  return async () => {
    const last = await new Promise<Error | null | undefined>((done) => stream.write('', done));
    failed ??= last ?? undefined;
    return failed?.code === 'EPIPE' ? undefined : failed;
  };
}

export async function runProgram(args: string[], grammarsDirectory: string): Promise<void> {
  // A run that ends before its verdict must not pass.
  process.exitCode = EXIT_CODES.INFRA_ERROR;
  const [flushOutput, flushErrors] = [watchWrites(process.stdout), watchWrites(process.stderr)];
  let exitCode = 0;
  const program = defineProgram(grammarsDirectory, (code) => (exitCode = code));
  try {
    await program.parseAsync(args, { from: 'user' });
    const failed = await flushOutput();
    if (failed) throw new InfraError(`Cannot write the output: ${failed.message}.`);
  } catch (error) {
    exitCode = await exitCodeOf(error, program, args);
  }
  await Promise.all([flushOutput(), flushErrors()]);
  // Left to itself, Node would first collect its garbage.
  process.exit(exitCode);
}
