import { isAsideLabel, isRecordLabel, stanceOfLabel } from '../grammar/labels.js';
import { stanceInOtherLanguages } from '../grammar/other-languages.js';
import type { Stance } from '../grammar/stances.js';
import { VERBS } from '../grammar/vocabulary.js';
import type { Heading, Setting, Text } from '../markdown/blocks.js';
import { COMMENT_TAG } from '../markdown/regions.js';
import { phraseOf } from '../words/token.js';
import { tokenize } from '../words/tokenize.js';

/** A label is short, so only the end of a long paragraph can be one. */
const LABEL_CHARACTERS = 200;

/** "The command must:" and "When the user resets:" introduce what the product does. */
const INTRODUCES_BEHAVIOUR =
  /^(?!.*\b(we|i|this|implementation|plan)\b).*\b(must|shall|should|will|can) :$|^(when|if|on) .* :$/;

const TAG_STANCES: Partial<Record<string, Stance>> = {
  files: 'list',
  read_first: 'cite',
};
const ASIDE_TAGS = [
  COMMENT_TAG,
  'execution_context',
  'output',
  'verify',
  'automated',
  'verification',
  'acceptance_criteria',
  'done',
  'success_criteria',
  'behavior',
  'threat_model',
];

/** What the structure around a block says of the names in it. */
export interface Surroundings {
  /** For a name that leads its line and has no word of its own. */
  stance: Stance | null;
  /** Nothing in it is an order: a quote, a list of non-goals, a check of the result. */
  isAside: boolean;
  /** It reports work that is done. */
  isRecord: boolean;
}

const NOTHING: Surroundings = { stance: null, isAside: false, isRecord: false };

/** Reads each heading and lead once, however many blocks stand under it. */
export function createSurroundings(): (block: Setting | Heading) => Surroundings {
  const known = new Map<Heading | Text, Surroundings>();

  function under(block: Heading | Text | null): Surroundings {
    if (!block) return NOTHING;
    let own = known.get(block);
    if (!own) {
      own = within(around(block), block);
      known.set(block, own);
    }
    return own;
  }

  function around(block: Setting | Heading): Surroundings {
    if ('level' in block) return { ...under(block.parent), stance: null };
    const outer = under(block.lead ?? block.heading);
    const tag = block.tag ?? '';
    return {
      stance: outer.stance ?? TAG_STANCES[tag] ?? null,
      isAside: outer.isAside || block.quoted || ASIDE_TAGS.includes(tag),
      isRecord: outer.isRecord,
    };
  }

  return around;
}

function within(outer: Surroundings, block: Heading | Text): Surroundings {
  const lastLine = block.text.slice(block.text.lastIndexOf('\n') + 1);
  const lastSentence =
    lastLine
      .slice(-LABEL_CHARACTERS)
      .split(/[.!?] (?=[A-Z*])/)
      .at(-1) ?? '';
  const phrase = phraseOf(tokenize(lastSentence, block.line));
  const isTitle = block.kind === 'heading' && block.level === 1 && phrase.split(' ').length > 3;
  // "**Backend:**" under "Modified files" only groups them.
  const isGroup = block.kind === 'text' && /^[^ §]+( [^ §]+)?( :)?$/.test(phrase);
  return {
    stance: stanceOfLabel(phrase) ?? stanceOfLead(phrase, block) ?? (isGroup ? outer.stance : null),
    isAside:
      outer.isAside ||
      (!isTitle && !/[§¤]/.test(phrase) && isAsideLabel(phrase)) ||
      INTRODUCES_BEHAVIOUR.test(phrase),
    isRecord: outer.isRecord || isRecordLabel(phrase),
  };
}

/** "Update the imports in these files:" speaks of the list below, but less plainly than a label. */
function stanceOfLead(phrase: string, block: Heading | Text): Stance | null {
  if (phrase.includes('§')) return /\b(create|add|new)\b/.test(phrase) ? 'sketch' : null;
  const words = phrase.split(' ');
  const verb = words.slice(0, 4).flatMap((word) => VERBS.get(word) ?? [])[0];
  if (verb === 'create' || verb === 'add' || verb === 'write') return 'touch';
  const pointsBelow = /\b(in|files|following|these)( \w+)? :$/.test(phrase);
  const isTask = block.kind === 'text' && block.task?.line === block.line;
  if (verb === 'modify' ? pointsBelow || isTask : pointsBelow && verb === 'delete') return 'edit';
  return words.length <= 4 ? stanceInOtherLanguages(phrase) : null;
}
