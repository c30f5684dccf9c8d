import type { DocType } from '../../config/settings.js';
import type { Concern } from '../../core/concern.js';
import { markdownBlock } from '../../core/escape.js';
import { shortened } from '../../core/wording.js';
import type { Material } from '../context/sections.js';
import { DATA_NOTICE } from '../instructions.js';
import { REPLY_FORM } from './reply.js';
import type { VerifiedFinding } from './result.js';

const MAX_RAISED = 40;

const NAMES =
  'What it takes to exist: each function, field, column, route, key, option, script and literal, in its prose as in its code. Is it there, with that spelling, shape and behaviour?';
const FORGOTTEN =
  'What it forgets: a caller, an implementation, a test, a registry or stored data that its change breaks, and that no step touches.';
const ITSELF =
  'Itself: two passages that disagree, a step that needs a later one, a requirement that no step meets.';
const VERIFICATION = 'Its verification: a test or a command that cannot pass, or cannot fail.';
const RECENT = 'The state of the repository: a failing build or a recent change that it overlooks.';
const REUSE = 'Existing code that already does what it sets out to build.';
const CONVENTIONS = 'A written convention, architecture or decision that it breaks.';

const CHECKLISTS: Record<DocType, string[]> = {
  prd: [NAMES, ITSELF, RECENT, REUSE, CONVENTIONS],
  tech: [NAMES, FORGOTTEN, ITSELF, VERIFICATION, RECENT, REUSE, CONVENTIONS],
  debug: [NAMES, FORGOTTEN, ITSELF, VERIFICATION, RECENT],
};

const WITH_CODE = `This branch also changes code. The message has the diff, and the repository's files include it. For the work that is done or ticked, judge the code and not the plan, and report only:
- a requirement of the spec that the code does not meet;
- a tick or a claim of finished work that is not true.
Code that reaches the goal in another way is no finding, nor is a mistake of the plan that the code got past, nor a task that is still open, nor a shortfall that a comment, the spec or a task shows to be deliberate or put off. The list above is for the work that is yet to do.`;

export function reviewerPrompt({ specs, diff }: Material): string {
  const checklist = new Set(specs.flatMap(({ document }) => CHECKLISTS[document.docType]));
  return [
    'You are the Reviewer. Someone will carry out the spec in the message exactly as it is written. Find where that goes wrong, given what the repository really holds. Its style and the merit of its idea are not your concern.',
    "Do not trust the spec's account of the code. Look it up: read the files that it changes and calls, and search for its names and for their other users. Make many look-ups in one round; a few rounds are usually enough. If you cannot look anything up, judge from the message alone.",
    `Check:\n${[...checklist].map((item) => `- ${item}`).join('\n')}`,
    ...(diff.length > 0 ? [WITH_CODE] : []),
    'Try to refute each finding before you give it: read the rest of the spec and the documents beside it, and search the other places where the thing could be. What the spec or an earlier plan of its feature adds is not missing, and what it openly changes is no conflict.',
    `Rate each finding by what it costs to follow the spec as written, not by how sure or important it sounds:
- "silent": the work seems done and is wrong, as with lost data, a broken caller, an unmet requirement or a check that cannot fail.
- "stuck": the implementer must stop and decide something that the spec got wrong.
- "slip": the compiler or a test shows it at once, and the repair is plain. So is any fault that a competent implementer mends in passing.
Before you rate one "silent" or "stuck", name the harm: which user, caller or stored data it reaches, or which real fault would now go unnoticed. If no code reaches the case, another check covers it, or the only repair is to reword a task or take a tick back, it is a "slip". The author should stop for every finding that is not.`,
    'There is no quota: a sound spec gets {"findings": []}. Give at most five, the costliest first, and no mere suggestions. Authors act on the first one or two and tire of the rest, so give a third that is "silent" or "stuck" only if you would hold up the pull request for it alone. "title" is one line that names the thing. "message" says in two or three plain sentences what goes wrong and what to do.',
    `A program checks each finding, and drops it unless all its evidence holds. "spec_quote" is copied exactly from the line of the spec that needs to change. Then give one of:
- "path" and "code_quote": a passage copied exactly from that file, without line numbers. If the spec contradicts itself, "path" is the spec.
- "absent": exact text, such as a name, that no file of the repository holds, the spec aside. Search for it first, in documents too. If it occurs anywhere, even inside a longer name, quote the code that shows what is there instead.
A quote is one unbroken passage of a line or two.`,
    DATA_NOTICE,
    `Reply with one JSON object and nothing else:\n${REPLY_FORM}`,
  ].join('\n\n');
}

export function raisedSection(raised: readonly Concern[]): string[] {
  const lines = raised
    .slice(0, MAX_RAISED)
    .map(({ location, title }) => `${location?.path}:${location?.line} ${shortened(title, 200)}`);
  const heading = '## Already Reported by a Program (do not repeat these)';
  return lines.length > 0 ? [`${heading}\n${markdownBlock(lines.join('\n'))}`] : [];
}

export function earlierSection(earlier: readonly VerifiedFinding[]): string[] {
  const lines = earlier.map(
    ({ spec, inSpec, title, message }, index) =>
      `${index + 1}. ${spec}:${inSpec.line} ${title}\n   ${message}`,
  );
  const heading = `## Findings of the Last Review
These stay, so do not repeat them. If one has since been repaired, add to your reply the passage of the spec or the code that repairs it: "repaired": [{"finding": 1, "path": "…", "code_quote": "…"}]`;
  return lines.length > 0 ? [`${heading}\n${markdownBlock(lines.join('\n'))}`] : [];
}

/** In place of our tools, for a model that is given the task by hand or by an agent. */
export const OWN_TOOLS =
  "Paths start at the repository's root. Look things up with your own tools, and only read: change nothing, run none of the repository's code, and open no credentials file.";
