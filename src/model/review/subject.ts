import type { Concern } from '../../core/concern.js';
import { sha256 } from '../../core/digest.js';
import type { AgentProgram, Tool } from '../../core/ports/model.js';
import type { GroundTruth } from '../../facts/ground-truth.js';
import { renderContext } from '../context/budget.js';
import { type Material, sectionsOf } from '../context/sections.js';
import { withInstructions } from '../instructions.js';
import type { ModelFiles } from '../tools/files.js';
import { inputsOf } from './material.js';
import { earlierSection, raisedSection, reviewerPrompt } from './prompt.js';
import type { ToolCall, VerifiedFinding } from './result.js';
import type { ReviewSource } from './verify.js';

/** The specs that are reviewed together, with all that a review of them needs. */
export interface ReviewSubject extends ReviewSource {
  system: string;
  message(earlier: readonly VerifiedFinding[]): string;
  /** Of the message and of the answers that these look-ups get now. */
  digest(lookUps: readonly ToolCall[], tools: readonly Tool[]): Promise<string>;
}

export function subjectOf(
  truth: GroundTruth,
  material: Material,
  { files, raised, agent }: { files: ModelFiles; raised: readonly Concern[]; agent?: AgentProgram },
): ReviewSubject {
  const { context_max_chars, model } = truth.settings;
  const { redact } = files;
  const documents = material.specs.map(({ document }) => document);
  const specs = documents.map(({ path }) => path);
  const siblings = material.specs.flatMap((spec) => spec.siblings.map(({ path }) => path));
  const given = [...material.conventions, ...documents];
  return {
    files,
    specs,
    own: new Set([...specs, ...siblings]),
    given: new Map(given.map(({ path, text }) => [path, redact(text)])),
    system: withInstructions(reviewerPrompt(material), model?.instructions),
    message: (earlier) =>
      [
        renderContext(sectionsOf(truth, material), context_max_chars, redact).context.trimEnd(),
        ...raisedSection(raised.filter(({ spec }) => spec !== null && specs.includes(spec))),
        ...earlierSection(earlier),
      ].join('\n\n'),
    async digest(lookUps, tools) {
      const answers = await Promise.all(
        lookUps.map(async ({ tool, input }) =>
          tools.find(({ name }) => name === tool)?.call(input),
        ),
      );
      return sha256(JSON.stringify([agent, inputsOf(truth, material), answers]));
    },
  };
}
