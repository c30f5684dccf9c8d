import { sha256 } from '../../core/digest.js';
import { escapePattern } from '../../core/pattern.js';
import type { CommandResult } from '../../core/ports/runner.js';
import { shortened } from '../../core/wording.js';
import { textField } from '../../spec/front-matter.js';
import type { Context } from '../context.js';
import type { Reproduction } from '../remembered.js';
import type { Spec } from '../specs/checked.js';
import { buildsOf, validationsOf, whyNoCommands } from './commands.js';
import { isOpenInvestigation, permittedRepro } from './repro-command.js';

/** The result is kept in the bot's comment, which has a size limit. */
const MAX_DETAIL_LENGTH = 1500;
const MAX_SYMPTOM_LENGTH = 1000;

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
