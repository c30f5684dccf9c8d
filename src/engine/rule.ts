import type { Change } from './change.js';
import type { Category, Concern, Evidence, Severity } from '../core/concern.js';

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
  evidence?: Evidence[];
  /** The evidence as the id sees it: no line numbers, times or anything else that moves. */
  fingerprint?: string;
  /**
   * Other identities of this finding, each given as what differs. A decision passes from a finding
   * that is gone to one that shares an identity with it, so `{ spec }` takes over a decision on
   * that spec's finding, and a coarser `{ fingerprint }` outlives small changes. None alters the id.
   */
  aliases?: Partial<Pick<Finding, 'spec' | 'subject' | 'fingerprint'>>[];
  /** A ceiling for a doubtful case, which no setting raises. */
  atMost?: Severity;
  suggestion?: string | null;
  /** The referenced path, for `ignore_paths`. */
  path?: string;
  drift?: Concern['drift'];
  project?: string;
  routine?: boolean;
  links?: Concern['links'];
}

export interface Rule {
  name: string;
  category: Category;
  severity: Severity;
  /** Takes the configured severity of this other rule, unless it has its own. */
  severityFollows?: string;
  /** Checks a line of the spec: it blocks only on added lines, and the inline marker applies. */
  grounding?: true;
  /** What `explain` and the rules reference print. `description` is Markdown; examples are text. */
  docs: { summary: string; description: string; wrong: string; right: string };
  check(change: Change): Finding[];
}
