import { stripVTControlCharacters } from 'node:util';
import { InfraError } from '../../core/errors.js';
import type { AgentProgram, Assignment, Conversation } from '../../core/ports/model.js';
import { shortenedAtWord } from '../../core/wording.js';
import { meterLookUps } from './look-ups.js';
import { defuseMentions, restoreMentions } from './mentions.js';
import type { Program } from './program.js';
import { claude } from './programs/claude.js';
import { codex } from './programs/codex.js';
import { copilot } from './programs/copilot.js';
import { gemini } from './programs/gemini.js';
import { RELEASES } from './releases.js';
import { type Installation, runProgram } from './run.js';

const PROGRAMS: Record<AgentProgram, Program> = { claude, codex, copilot, gemini };

const LAST_LINES = 3;
/** Leaves room for the advice in a concern's message. */
const MAX_WORDS_LENGTH = 230;

/** From the last line that starts with "Error", or else the last few. */
function lastWords(output: string): string {
  const lines = stripVTControlCharacters(output)
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '' && !/^(?:at |warning:)/i.test(line));
  const start = lines.findLastIndex((line) => /^\w*error\b/i.test(line));
  return shortenedAtWord(lines.slice(start < 0 ? -LAST_LINES : start).join(' '), MAX_WORDS_LENGTH);
}

function failureOf(name: AgentProgram, words: string): InfraError {
  const { howToSignIn } = PROGRAMS[name];
  return new InfraError(
    `\`${name}\` failed: ${words.replace(/(?<![.…])$/, '.')} If it is not signed in, ${howToSignIn}. If it is older than ${RELEASES[name].version}, update it.`,
  );
}

/** Each message is a run of its own. A later one is given the earlier look-ups, and makes no more. */
export function converse(installation: Installation, assignment: Assignment): Conversation {
  const { name } = installation;
  const { system, budget } = assignment;
  const program = PROGRAMS[name];
  // It starts with our words, since a program takes a leading `/` or `!` for a command.
  const transcript = [`# Your task\n\n${system}`];
  const promptLength = (): number => transcript.join('').length;
  const { tools, ended, record, close } = meterLookUps(assignment.tools, budget, promptLength);

  return async (message) => {
    transcript.push(`# Message\n\n${message}`);
    const prompt = defuseMentions(transcript.join('\n\n'), program.mentionMarks);
    budget.startRequest();
    const ending = await runProgram(program, installation, { prompt, tools, ended });
    const { exitCode, stdout, stderr } = ending;
    close();
    const { text, tokens, error } = program.read(ending) ?? { text: stdout };
    if (tokens) budget.spend(tokens);
    if (exitCode !== 0 || error !== undefined || stdout.trim() === '') {
      const words = [error ?? '', stderr, text].map(lastWords).find(Boolean);
      throw failureOf(
        name,
        words ?? `it printed nothing, and its exit code was ${String(exitCode)}`,
      );
    }
    const lookUps = record.splice(0).map((lookUp) => `# Your look-up, and its data\n\n${lookUp}`);
    transcript.push(...lookUps, `# Your reply\n\n${text}`);
    return { text: restoreMentions(text).trim(), cutOff: false };
  };
}
