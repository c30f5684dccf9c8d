import type { Given } from './follow/search.js';
import type { Definition } from './model.js';
import type { PlannedFile } from './planned-file.js';

/** A definition, and the file that holds it. */
export interface Declared {
  path: string;
  definition: Definition;
  /** Set if it is a spec's code for that file that holds it. */
  planned?: PlannedFile;
  /** Set if it is a generic type that was given arguments, or a member of one. */
  given?: Given;
}

/** The files that one import names. */
export interface Module {
  specifier: string;
  files: readonly string[];
  /** Set if a new file in this folder could add a name to it. */
  folder?: string;
  /** Any file may add to it, in any folder. */
  isNamespace?: boolean;
  /** It is a Rust crate that is reached by its name, so nothing private to it is seen. */
  isOtherCrate?: boolean;
  /** It may have names that its files do not show. */
  mayHaveMoreNames?: boolean;
  /** The module that a name means if the files do not declare it. */
  submodule?(name: string): Module | undefined;
}

/** The link of a reference that the repository lacks. */
export type MissingLink =
  /** A file at one of the `expected` paths, or in one that ends in a slash, would be the module. */
  | { kind: 'module'; name: string; expected: string[] }
  | { kind: 'package'; name: string; importer: string | null; manifest: string; declared: string[] }
  /** `parent` is the part of it that exists, `neighbours` what lies under that, and `folder` its usual place. */
  | {
      kind: 'namespace';
      noun: string;
      separator: string;
      name: string;
      parent: string;
      neighbours: string[];
      folder: string;
    }
  /** `passedOn` are the files whose every name the module exports too. */
  | { kind: 'export'; name: string; module: Module; passedOn: string[] }
  /** `owners` is the type, then its bases. `members` lacks the methods that other files give it. */
  | {
      kind: 'member';
      name: string;
      owners: Declared[];
      members: string[];
      /** The functions, variables and fields whose types led to the type. */
      via?: Declared[];
    };

/** Only `absent` may raise a concern. `unknown` gives the reason. */
export type Lookup<Found> = { found: Found } | { absent: MissingLink } | { unknown: string };
