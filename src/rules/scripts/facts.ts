/** A package script or make target that a spec runs and nothing defines. */
export interface MissingScript {
  spec: string;
  line: number;
  kind: 'script' | 'target';
  name: string;
  /** The command, as written. */
  command: string;
  /** The `package.json` or makefile that lacks it. */
  path: string;
  /** What that file does define. */
  defined: string[];
  /** The one near spelling among them. */
  suggestion: string | null;
}

export interface ScriptFacts {
  missing: MissingScript[];
}
