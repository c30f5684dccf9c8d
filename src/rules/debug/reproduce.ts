import * as z from 'zod/mini';
import { sha256 } from '../../core/digest.js';
import type { InspectionRequest } from '../../engine/inspection.js';
import type { Reproduction } from '../../engine/memo.js';
import { escapePattern } from '../../core/pattern.js';
import type { CommandResult } from '../../core/ports/runner.js';
import type { Settings } from '../../config/settings.js';
import type { SpecDocument } from '../../spec/spec.js';
import { shortened } from '../../core/wording.js';
import { frontMatterText } from '../../engine/specs/front-matter.js';

const argumentsSchema = z.array(z.string()).check(z.minLength(1));

/** The result is kept in the bot's comment, which has a size limit. */
const MAX_DETAIL_LENGTH = 1500;
const MAX_SYMPTOM_LENGTH = 1000;

/** The arguments if they may run, else why not. Anyone can write a spec, so the settings decide. */
export function permittedRepro(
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

function judge(result: CommandResult, symptom?: string): Pick<Reproduction, 'outcome' | 'detail'> {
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

export async function reproduce(
  document: SpecDocument,
  { settings, runner, mayReproduce, memo, redact }: InspectionRequest,
  { isSetUp }: { isSetUp: boolean },
): Promise<Reproduction> {
  const spec = document.path;
  const notRun = (detail: string): Reproduction => ({
    spec,
    outcome: 'not-run',
    detail: shortened(redact(detail), MAX_DETAIL_LENGTH),
    fingerprint: '',
  });
  const carried = memo?.reproductions.find((earlier) => earlier.spec === spec);
  const repro = permittedRepro(document, settings);
  if (!runner) return notRun('Commands do not run when only git objects are read.');
  if (carried && !(mayReproduce && isSetUp)) return carried;
  if ('refusal' in repro) return notRun(repro.refusal);
  if (!mayReproduce) return notRun('It runs only on the `pull_request` event, never for a fork.');
  if (!isSetUp) return notRun('The set-up failed.');

  const symptom = frontMatterText(document, 'symptom');
  const result = await runner({
    purpose: 'repro',
    argv: repro.argv,
    directory: '.',
    timeoutSeconds: settings.build_timeout_seconds,
    watchFor: symptom === undefined ? [] : [symptomPattern(symptom)],
  });
  const { outcome, detail } = judge(result, symptom);
  const fingerprint = sha256(JSON.stringify([repro.argv, symptom, result.exitCode]));
  return { spec, outcome, detail: shortened(redact(detail), MAX_DETAIL_LENGTH), fingerprint };
}
