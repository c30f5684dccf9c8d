import { fileNameOf, folderOf } from '../../core/paths.js';

/** A tool that builds a project in named parts. */
export interface BuildTool {
  /** Each part has one of these in its folder. */
  manifests: string[];
  /** The files that name the parts. */
  lists: string[];
  /** The names in such a file. Null if it works them out as it runs. */
  namesIn(text: string): string[] | null;
  /** Whether the command's name picks the part. */
  picks(written: string, name: string): boolean;
}

const COMPUTES_PROJECTS =
  /(?<!rootProject)\.name\b|\bapply\b|each\b|\bfor ?\(|\binclude\b.*[$+*]|\binclude\( ?\w/i;

export const MAVEN: BuildTool = {
  manifests: ['pom.xml'],
  lists: ['pom.xml'],
  namesIn(text) {
    const own = text.replace(/<(parent|dependencies|build)>[^]*?(<\/\1>|$)/g, '');
    const tags = own.matchAll(/<(?:artifactId|module|subproject)>([^<]*)</g);
    const names = Array.from(tags, ([, name = '']) => name.trim());
    return names.some((it) => it.includes('${')) ? null : names;
  },
  picks: (written, name) => `/${name}`.endsWith(`/${written}`),
};

export const GRADLE: BuildTool = {
  manifests: ['build.gradle', 'build.gradle.kts'],
  lists: ['settings.gradle', 'settings.gradle.kts'],
  namesIn(text) {
    if (COMPUTES_PROJECTS.test(text)) return null;
    const strings = text.match(/(["'])[\w:./-]+\1/g) ?? [];
    return strings.flatMap((it) => it.match(/[\w-]+/g) ?? []);
  },
  /** Gradle takes `mAL` for `my-awesome-library`. */
  picks(written, name) {
    const wordsIn = (text: string): string[] =>
      text.split(/-|(?=[A-Z])/).map((it) => it.toLowerCase());
    const words = wordsIn(fileNameOf(name));
    return wordsIn(written).every((start, at) => words[at]?.startsWith(start));
  },
};

/** A part also goes by the folder of its manifest. */
export function folderNames(manifests: readonly string[]): string[] {
  return manifests.map((path) => folderOf(path).slice(0, -1)).filter(Boolean);
}
