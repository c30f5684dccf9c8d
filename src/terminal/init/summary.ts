import { oneLine } from '../../core/escape.js';
import type { WorkflowAgent } from '../../core/ports/model.js';
import { counted, firstOf } from '../../core/wording.js';
import type { FoundSpecs } from './spec-globs.js';
import type { DetectedBuild } from './toolchains/toolchain.js';
import { installCommand, REVIEW_PERMISSION } from './workflows.js';

const MAX_SPECS_LISTED = 10;

const TRIAL = [
  'To try it first:',
  '  pre-gauntlet replay --last 50   what it would have said of your last pull requests',
  '  pre-gauntlet audit              which unfinished specs have rotted',
  '  For the first week, set `mode: advisory` in the settings: it comments, and blocks nothing.',
];

export type PlacedFile = { path: string; written: boolean };

interface InitResult {
  files: PlacedFile[];
  branch: string;
  /** What went into the settings; null if there already were some. */
  found: { build: DetectedBuild | null; schemaFiles: string[] } | null;
  specs: FoundSpecs;
  /** Set if the new workflow names the Action by a placeholder. */
  placeholder: string | null;
  review: { agent: WorkflowAgent; workflow: PlacedFile } | null;
}

function findings({ branch, found }: InitResult): string[] {
  if (!found) return [`Default branch: ${branch}`];
  const { build, schemaFiles } = found;
  const doubt = build?.doubt ? ` (left off because ${build.doubt})` : '';
  return [
    `Default branch: ${branch}`,
    `Build: ${build?.command.join(' ') ?? 'none found'}${doubt}`,
    `Schema files: ${schemaFiles.join(', ') || 'none found'}`,
  ];
}

function specList(specs: string[]): string[] {
  if (specs.length === 0) {
    return ['No specs found. If yours lie outside the usual folders, list them under `specs`.'];
  }
  const shown = firstOf(specs.map(oneLine), MAX_SPECS_LISTED, (rest) => `and ${rest} more`);
  return [`Found ${counted(specs.length, 'spec')}:`, ...shown.map((line) => `  ${line}`)];
}

function reviewSteps(review: InitResult['review']): string[] {
  if (!review) return [];
  const { agent, workflow } = review;
  const billing =
    "Allow the Copilot CLI in your organization's Copilot policies. Each review is billed.";
  const edit = `Unless ${workflow.path} has them, give each job the permission \`${REVIEW_PERMISSION}\`, the step \`run: ${installCommand(agent)}\` with \`continue-on-error: true\`, and the Action's input \`review-with: ${agent}\`.`;
  return workflow.written ? [billing] : [edit, billing];
}

/** Numbers the steps that apply. */
export function leftToDo(steps: (string | false | null | undefined)[]): string[] {
  const due = steps.filter((step) => typeof step === 'string');
  return ['Left to do:', ...due.map((step, index) => `  ${index + 1}. ${step}`)];
}

function nextSteps({ placeholder, branch, found, specs, review }: InitResult): string[] {
  const buildStep =
    found?.build && !found.build.doubt
      ? 'Make sure that the build passes in a fresh clone. While it fails, every spec is blocked.'
      : 'Set `build_command` if a broken build should block specs.';
  return leftToDo([
    placeholder &&
      `Replace ${placeholder} in the workflow with the repository that holds the Action.`,
    found && buildStep,
    ...reviewSteps(review),
    specs.proposed.length > 0 &&
      `These look like plans, and can block only once \`specs\` in the settings names them: ${oneLine(specs.proposed.join(', '))}`,
    `Commit these files and merge them into ${branch}.`,
    'Create the labels: gh label create adversary:pass && gh label create adversary:pending',
    'Give the open pull requests a status: gh workflow run Pre-Gauntlet',
    `Require the status check "Pre-Gauntlet", not a job, in the rules for ${branch}.`,
  ]);
}

export function summary(result: InitResult): string {
  const files = result.files.map(({ path, written }) =>
    written ? `Wrote ${path}` : `Kept ${path}, which already exists`,
  );
  return [files, findings(result), specList(result.specs.paths), nextSteps(result), TRIAL]
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}
