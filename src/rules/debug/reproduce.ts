import * as z from 'zod/mini';
import { buildsOf, validationsOf, whyNoCommands } from '../../collectors/baseline/commands.js';
import type { Settings } from '../../config/settings.js';
import { sha256 } from '../../core/digest.js';
import { escapePattern } from '../../core/pattern.js';
import type { CommandResult } from '../../core/ports/runner.js';
import { shortened } from '../../core/wording.js';
import type { Spec } from '../../engine/change.js';
import type { Context } from '../../engine/context.js';
import type { Reproduction } from '../../engine/memo.js';
import { textField } from '../../spec/front-matter.js';
import type { SpecDocument } from '../../spec/spec.js';

const argumentsSchema = z.array(z.string()).check(z.minLength(1));

/** The result is kept in the bot's comment, which has a size limit. */
const MAX_DETAIL_LENGTH = 1500;
const MAX_SYMPTOM_LENGTH = 1000;

/** The arguments if they may run, else why not. Anyone can write a spec, so the settings decide. */
function permittedRepro(
  { frontMatter }: SpecDocument,
  { repro_prefixes }: Settings,
): { argv: string[] } | { refusal: string } {
  const argv = argumentsSchema.safeParse(frontMatter['repro']).data;
  if (!argv) return { refusal: '`repro` must be a list of arguments, such as ["npm", "test"].' };
  if (repro_prefixes.some((prefix) => prefix.every((argument, at) => argv[at] === argument))) {
    return { argv };
  }
  return {
    refusal: `\`${argv.join(' ')}\` starts with none of the \`repro_prefixes\` in the settings.`,
  };
}

/** Output is read line by line, so of several lines the longest stands for the symptom. */
function symptomPattern(symptom: string): RegExp {
  const [longest = ''] = symptom.split('\n').sort((one, other) => other.length - one.length);
  const words = longest.slice(0, MAX_SYMPTOM_LENGTH).trim().split(/\s+/);
  return new RegExp(words.map(escapePattern).join('\\s+'));
}

function outcomeOf(
  result: CommandResult,
  symptom?: string,
): Pick<Reproduction, 'outcome' | 'detail'> {
  const { outcome, exitCode, excerpt, matchedLine } = result;
  if (outcome === 'not-started')
    return { outcome: 'not-run', detail: `It could not start: ${excerpt}.` };
  if (matchedLine !== null) return { outcome: 'reproduced', detail: '' };
  if (outcome === 'timed-out') return { outcome: 'not-run', detail: 'It timed out.' };
  if (symptom === undefined && exitCode !== 0) return { outcome: 'reproduced', detail: '' };
  return {
    outcome: 'not-reproduced',
    detail: `${excerpt}\n[exit code ${String(exitCode)}]`.trim(),
  };
}

async function reproduce({ document }: Spec, context: Context): Promise<Reproduction> {
  const { settings, runner, mayReproduce, memo, redact } = context.request;
  const isSetUp = (await context.ask(buildsOf)).every(({ step }) => step !== 'setup');
  const spec = document.path;
  const unverified = (detail: string): Reproduction => ({
    spec,
    outcome: 'not-run',
    detail: shortened(redact(detail), MAX_DETAIL_LENGTH),
    fingerprint: '',
  });
  const carried = memo?.reproductions.find((earlier) => earlier.spec === spec);
  const repro = permittedRepro(document, settings);
  if (!runner) return unverified(whyNoCommands(context));
  if (carried && !(mayReproduce && isSetUp)) return carried;
  if ('refusal' in repro) return unverified(repro.refusal);
  if (!mayReproduce)
    return unverified('It runs only on the `pull_request` event, never for a fork.');
  if (!isSetUp) return unverified('The set-up failed.');

  const symptom = textField(document, 'symptom')?.text;
  const result = await runner({
    purpose: 'repro',
    argv: repro.argv,
    directory: '.',
    timeoutSeconds: settings.build_timeout_seconds,
    watchFor: symptom === undefined ? [] : [symptomPattern(symptom)],
  });
  const { outcome, detail } = outcomeOf(result, symptom);
  const fingerprint = sha256(JSON.stringify([repro.argv, symptom, result.exitCode]));
  return { spec, outcome, detail: shortened(redact(detail), MAX_DETAIL_LENGTH), fingerprint };
}

export function isOpenInvestigation({ document }: Spec): boolean {
  return document.docType === 'debug' && document.status === 'open';
}

export function wouldReproduce(spec: Spec, { settings, request }: Context): boolean {
  const isPermitted = 'argv' in permittedRepro(spec.document, settings);
  return isOpenInvestigation(spec) && isPermitted && request.mayReproduce === true;
}

export async function reproductionsOf(context: Context): Promise<Reproduction[]> {
  const reproductions: Reproduction[] = [];
  for (const spec of context.specs.filter(isOpenInvestigation)) {
    if (!spec.document.frontMatter['repro']) continue;
    // Commands share a folder, so they run one at a time.
    await context.answered(validationsOf);
    reproductions.push(await reproduce(spec, context));
  }
  return reproductions;
}
