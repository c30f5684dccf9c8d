// Where each agent keeps a plan that is no file of the repository.
import { closeSync, existsSync, fstatSync, openSync, readSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, resolve, sep } from 'node:path';
import * as z from 'zod/mini';
import { jsonLines } from '../../core/json.js';
import { MAX_SPEC_BYTES } from '../../core/limits.js';

/** With both, the text counts and the path names it. */
export interface Plan {
  path?: string;
  text?: string;
}

const PLAN_FILE = /\/\.(claude|cursor)\/plans\/|\/\.gemini\/.*\/plans\/|\/\.copilot\/.*\/plan\.md$/;

/** The plan is among a transcript's last lines, which hold it a few times over. */
const TRANSCRIPT_END_BYTES = 3 * MAX_SPEC_BYTES;

export function isPlanFile(file: string): boolean {
  const { GEMINI_PLANS_DIR: plans } = process.env;
  return (
    PLAN_FILE.test(file.replaceAll(sep, '/')) || (!!plans && file.startsWith(join(plans, sep)))
  );
}

/** In plan mode, Gemini's relative paths start at its folder of plans, and no event names the mode. */
export function geminiFile(folder: string, path: string): string {
  const { GEMINI_PLANS_DIR: plans } = process.env;
  const usual = resolve(folder, path);
  if (!plans || isAbsolute(path)) return usual;
  const editedAt = (file: string): number => (existsSync(file) ? statSync(file).mtimeMs : 0);
  const planned = resolve(plans, path);
  return editedAt(planned) > editedAt(usual) ? planned : usual;
}

export function geminiPlan(folder: string, name: string): Plan {
  const path = resolve(folder, process.env.GEMINI_PLANS_DIR ?? '', name);
  return { path: existsSync(path) ? path : resolve(folder, name) };
}

/** The event has only a summary, which is all there is if the model saved no plan. */
export function copilotPlan(conversation: string, summary: string): Plan {
  const home = process.env.COPILOT_HOME ?? join(homedir(), '.copilot');
  const path = resolve(home, 'session-state', conversation, 'plan.md');
  return existsSync(path) ? { path } : { text: summary };
}

function endOf(file: string): Buffer {
  const descriptor = openSync(file, 'r');
  try {
    const { size } = fstatSync(descriptor);
    const end = Buffer.allocUnsafe(Math.min(size, TRANSCRIPT_END_BYTES));
    return end.subarray(0, readSync(descriptor, end, { position: size - end.length }));
  } finally {
    closeSync(descriptor);
  }
}

/** Codex has no tool for a plan, and cuts it from the reply that the event carries. */
export function codexPlan(transcript: string, turn: string): Plan | undefined {
  if (!existsSync(transcript)) return undefined;
  const end = endOf(transcript);
  if (!end.includes('"Plan"')) return undefined;
  const item = z.object({ type: z.literal('Plan'), text: z.string() });
  const line = z.object({ payload: z.object({ turn_id: z.optional(z.string()), item }) });
  const lines = String(end)
    .split('\n')
    .filter((it) => it.includes('"Plan"'));
  const last = jsonLines(lines.join('\n'), line).at(-1)?.payload;
  return last && (last.turn_id ?? turn) === turn ? { text: last.item.text } : undefined;
}
