import { VERBS } from '../../vocabulary/english.js';
import {
  isAsideLabel,
  isCheckLabel,
  isMotiveLabel,
  isRecordLabel,
  stanceOfLabel,
} from '../grammar/labels.js';
import { stanceInOtherLanguages } from '../grammar/other-languages.js';
import { quoted, type Stance } from '../grammar/stances.js';
import type { Block, Heading, Text } from '../markdown/blocks.js';
import { QUOTING_TAGS } from '../markdown/regions.js';
import { isMark, phraseOf } from '../words/token.js';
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
const ASIDE_TAGS = [...QUOTING_TAGS, 'execution_context', 'output', 'behavior', 'threat_model'];
const CHECK_TAG = /^(verify|automated|verification|acceptance_criteria|done|success_criteria)$/;

/** "(till repo)" or "Repo: till", but not "this repo", "repo root" or the repository pattern. */
const NAMES_REPOSITORY =
  /(?<!\b(?:this|the|our|same|current|main|git|a|user)\W{1,3})\brepo(?=\W*$|\W{0,3}[:)\]])|\w[-/][\w.-]+\W{1,3}repo(sitory)?\b(?! root)|^\W*(target |other )?repository\W{0,3}:/im;

/** Before a heading or a label, a tick is mostly an ornament. */
const TICKED_ITEM = /^[✅☑✔](?!.*:\W*$)/u;
const TICKED_AT_END = /[✅☑✔]\uFE0F?\W*(done|completed?)?\W*$/iu;
/** What a tick can finish, with the list or code under it: a numbered step, a bold label, "done". */
const PIECE_OF_WORK =
  /^\W*((task|step|phase|part|stage) )?\w?\d|^[^\w*]*\*\*[^*]+\*\*\W*$|\b(done|completed?|implemented)\W*$/i;
const DONE_CELL = /^\W*(done|completed?|[✅☑✔])\W*$/iu;

/** What the structure around a block says of it. Each cue is null where nothing says so. */
export interface Surroundings {
  /** For a name that leads its line and has no word of its own. */
  stance: Stance | null;
  stanceCue: string | null;
  /** Nothing in it is an order: a quote, a list of non-goals, an example. */
  aside: string | null;
  /** It says how to check the result: its commands are meant, but it orders no file. */
  check: string | null;
  /** It reports work that is done. */
  done: string | null;
  isMotive?: boolean;
  mayBeElsewhere?: true;
}

const RECORD = 'a section that records work';
const MARK = 'a mark that says "done"';
const NOTHING: Surroundings = {
  stance: null,
  stanceCue: null,
  aside: null,
  check: null,
  done: null,
};

function doneMarkOf(block: Block): string | null {
  if (block.kind !== 'heading' && block.task) return block.task.ticked ? 'a ticked task' : null;
  // A tick in the title is the document's status.
  if (block.kind === 'fence' || (block.kind === 'heading' && block.isTitle)) return null;
  const isMarked =
    block.kind === 'row'
      ? block.cells.some(
          (cell, at) => DONE_CELL.test(cell) && /status|state|done/i.test(block.columns[at] ?? ''),
        )
      : TICKED_AT_END.test(block.text.slice(-20)) ||
        (block.kind === 'text' && TICKED_ITEM.test(block.text));
  return isMarked ? MARK : null;
}

/** "Approved ✅" says nothing of the list or the code that follows it. */
function isRemark(block: Heading | Text): boolean {
  if (block.kind === 'heading' || block.isItem || doneMarkOf(block) !== MARK) return false;
  const tokens = tokenize(block.text.slice(-LABEL_CHARACTERS), block.line);
  const startsWithVerb = VERBS.has(tokens[0]?.text ?? '') && !isMark(tokens[1], ':');
  const isOrder = startsWithVerb || tokens.some(({ kind }) => kind === 'name');
  return !isOrder && !PIECE_OF_WORK.test(block.text.slice(-LABEL_CHARACTERS));
}

/** Reads each heading and lead once, however many blocks stand under it. */
export function createSurroundings(): (block: Block) => Surroundings {
  const known = new Map<Heading | Text, Surroundings>();

  function under(block: Heading | Text | null): Surroundings {
    if (!block) return NOTHING;
    let own = known.get(block);
    if (!own) {
      own = within(around(block, isRemark(block) ? null : doneMarkOf(block)), block);
      known.set(block, own);
    }
    return own;
  }

  function around(block: Block, doneMark = doneMarkOf(block)): Surroundings {
    const outer = under(block.kind === 'heading' ? block.parent : (block.lead ?? block.heading));
    const isOpen = block.kind !== 'heading' && block.task?.ticked === false;
    const done = doneMark ?? (isOpen && outer.done !== RECORD ? null : outer.done);
    if (block.kind === 'heading') return { ...outer, stance: null, stanceCue: null, done };
    const tag = block.tag ?? '';
    const byTag = `the tag <${tag}>`;
    return {
      stance: outer.stance ?? TAG_STANCES[tag] ?? null,
      stanceCue: outer.stanceCue ?? (TAG_STANCES[tag] ? byTag : null),
      aside: outer.aside ?? (ASIDE_TAGS.includes(tag) ? byTag : block.quoted ? 'a quote' : null),
      check: outer.check ?? (CHECK_TAG.test(tag) ? byTag : null),
      done,
      isMotive: outer.isMotive && !block.task,
      mayBeElsewhere: outer.mayBeElsewhere,
    };
  }

  return (block) => {
    // A label such as "Repo: till" holds for the rest of its section.
    if (
      block.kind === 'text' &&
      block.heading &&
      NAMES_REPOSITORY.test(block.text.slice(0, LABEL_CHARACTERS)) &&
      /^\W*(\w+ )?repo/i.test(block.text)
    ) {
      known.set(block.heading, { ...under(block.heading), mayBeElsewhere: true });
    }
    const isNamed =
      block.kind === 'text' && NAMES_REPOSITORY.test(block.text.slice(-LABEL_CHARACTERS));
    return isNamed ? { ...around(block), mayBeElsewhere: true } : around(block);
  };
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
  const stance = stanceOfLabel(phrase) ?? stanceOfLead(phrase, block);
  const isAside =
    (!isTitle && !/[§¤]/.test(phrase) && isAsideLabel(phrase)) || INTRODUCES_BEHAVIOUR.test(phrase);
  const cue = `the ${block.kind === 'heading' ? 'heading' : 'lead'} ${quoted(phrase)}`;
  return {
    ...(stance === null && isGroup ? outer : { stance, stanceCue: stance && cue }),
    aside: outer.aside ?? (isAside ? cue : null),
    check: outer.check ?? (isCheckLabel(phrase) ? cue : null),
    done: isRecordLabel(phrase) ? RECORD : outer.done,
    isMotive: isMotiveLabel(phrase) ? block.kind === 'heading' && !block.isTitle : outer.isMotive,
    mayBeElsewhere: outer.mayBeElsewhere ?? (NAMES_REPOSITORY.test(lastSentence) || undefined),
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
