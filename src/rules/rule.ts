import type { ReadText } from '../config/load.js';
import type { Settings } from '../config/settings.js';
import type { Category, Concern, Evidence, Severity } from '../core/concern.js';
import type { Correction } from '../core/correction.js';
import { flatMapAsync } from '../core/group.js';
import type { Context } from '../facts/context.js';
import type { CheckedSpec } from '../facts/specs/checked.js';
import type { ReviewContext } from '../model/review/review.js';
import type { Item } from '../spec/spec.js';

/** What a rule reports. The engine adds severity, redaction, the id and the order. */
export interface Finding {
  subject: string;
  title: string;
  message: string;
  remedy: string;
  /** The spec that it is about. One broken build is one finding, about no spec. */
  spec?: string;
  /** The file to point at, for a finding about no spec. */
  file?: string;
  /** A line of that spec or file; by default the first. */
  line?: number;
  /**
   * In place of `line`: what the spec says and the repository contradicts. The engine quotes it,
   * drops the finding unless it is meant, and blocks only on a line that the branch adds.
   */
  at?: Item;
  evidence?: Evidence[];
  /** The evidence as the id sees it: no line numbers, times or anything else that moves. */
  fingerprint?: string;
  /** What the id sees in place of these fields, where `subject` is a model's choice of words. */
  identity?: Pick<Finding, 'subject' | 'fingerprint'>;
  /**
   * Other identities of this finding, each given as what differs. A decision passes from a finding
   * that is gone to one that shares an identity with it, so `{ spec }` takes over a decision on
   * that spec's finding, and a coarser `{ fingerprint }` outlives small changes. None alters the id.
   */
  aliases?: Partial<Pick<Finding, 'spec' | 'subject' | 'fingerprint'>>[];
  /** A ceiling for a harmless case, which no setting raises. */
  atMost?: Severity;
  /** Why it may be wrong. It then never blocks. */
  doubt?: string;
  /** Like any finding with `at`, it is only a note once the spec's work is carried out. */
  lapses?: boolean;
  /** Unlike the rest of its rule, this kind has not earned a warning. `severity` can raise it. */
  isUnproven?: boolean;
  /** What is wrong. Of the findings of several rules with one cause, only the gravest is shown. */
  cause?: string;
  /** The findings of a rule and a spec that share it are one concern, which lists the others. */
  group?: string;
  suggestion?: string | null;
  /** If the engine finds it certain, and its text on the line, it makes a `fix`. */
  correction?: Correction;
  /** The referenced path, for `ignore_paths`. */
  path?: string;
  drift?: Concern['drift'];
  project?: string;
  routine?: boolean;
  links?: Concern['links'];
}

export type RuleContext = ReviewContext & {
  /** Settings name rules, so only the engine, which knows them all, can read settings. */
  loadSettings: (read: ReadText, configPath?: string) => Promise<Settings>;
};

export type Check = (context: RuleContext) => Finding[] | Promise<Finding[]>;

/**
 * Why a rule may warn: it reports a measurement, four in five of its real hits were worth acting
 * on, or it has too few of those but what it says is certain and would stop the work.
 */
export type RuleStanding = 'measures' | 'earned' | 'certain' | 'unproven';

export interface Rule {
  name: string;
  category: Category;
  /** The default. It is INFO for an unproven rule. */
  severity: Severity;
  standing: RuleStanding;
  /** Takes the configured severity of this other rule, unless it has its own. */
  severityFollows?: string;
  /** Commands run once all files are read, since they may write some. `last` sees their results. */
  phase?: 'commands' | 'last';
  /** What `explain` and the rules reference print. `description` is Markdown; examples are text. */
  docs: { summary: string; description: string; wrong: string; right: string };
  check: Check;
}

/** A `check` that looks at one spec at a time. They run together, so their reads are gathered. */
export function eachSpec(
  check: (spec: CheckedSpec, context: Context) => Finding[] | Promise<Finding[]>,
): Check {
  return (context) =>
    flatMapAsync(context.specs, async (spec) =>
      (await check(spec, context)).map((finding) => ({ spec: spec.document.path, ...finding })),
    );
}
