const OF_THE_MACHINE = /^(~|\$|\/(tmp|var|etc|usr|opt|dev|proc|private|mnt|root|Users|home)\/)/;

export const BEYOND_ASCII = /[^ -~]/;

/** A path on the author's machine. */
export function isOfTheMachine(path: string): boolean {
  return OF_THE_MACHINE.test(path);
}

/** With its closing slash; empty at the root. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

/** By the names that Spec Kit, OpenSpec and Kiro give the documents in a feature's folder. */
export function isFeatureDocument(path: string): boolean {
  return /(^|\/)(spec|plan|tasks|proposal|design|requirements)\.md$/i.test(path);
}

/** Editors and models write a non-breaking hyphen, a dash or a minus sign for a hyphen. */
export function withPlainHyphens(path: string): string {
  return path.replace(/[\u2010-\u2013\u2212\uFE63\uFF0D]/g, '-');
}

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** `a/b/c.ts` gives the root, `a/` and `a/b/`. */
export function foldersAbove(path: string): string[] {
  return ['', ...Array.from(path.matchAll(/\//g), (slash) => path.slice(0, slash.index + 1))];
}

export function extensionOf(path: string): string {
  return path.slice(path.lastIndexOf('.') + 1).toLowerCase();
}

export function endsIn(path: string, suffix: string): boolean {
  return path === suffix || path.endsWith(`/${suffix}`);
}

/** `a/b/c.ts` gives `a`, `a/b` and itself. */
export function lineageOf(path: string): string[] {
  return path.split('/').map((_, depth, segments) => segments.slice(0, depth + 1).join('/'));
}

export function withoutExtension(path: string): string {
  return path.replace(/\.\w+$/, '');
}

/** Whether the path is that folder or lies in it. The root is `.`. */
export function isUnder(folder: string, path: string): boolean {
  return folder === '.' || path === folder || path.startsWith(`${folder}/`);
}
