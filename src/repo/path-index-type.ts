/** Answers questions about a set of paths. */
export interface PathIndex {
  size: number;
  /** The path as the repository spells it. */
  exact(path: string): string | undefined;
  /** The paths that end in these whole segments. */
  endingIn(suffix: string): readonly string[];
  /** Whether some folder's path ends in these whole segments. */
  hasFolder(suffix: string): boolean;
  hasRootFolder(name: string): boolean;
  /** The files directly in a folder, given with its closing slash. */
  filesIn(folder: string): readonly string[];
  hasExtension(extension: string): boolean;
}
