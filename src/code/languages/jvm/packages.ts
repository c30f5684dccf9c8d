import type { Node } from 'web-tree-sitter';
import { fileNameOf, folderOf } from '../../../core/paths.js';
import { captured } from '../../../core/pattern.js';
import { wordsOf } from '../../../core/words.js';
import type { CodeFiles } from '../../files.js';
import { type CodeReference, type Import, memberOf, moduleAt } from '../../model.js';
import { namespacesOf, type NamespaceSystem, textsMatching } from '../classes/namespaces.js';
import { importing, type Maybe } from '../nodes.js';

export const JVM_EXTENSIONS = ['java', 'kt', 'kts'];

/** A project may put a class into one of these, but never owns them. */
const OF_A_PLATFORM = /^(javax?|jakarta|kotlinx?|androidx?|sun|jdk)(\.|$)/;
/** A domain's ending or a host of projects, without the project's own name. */
const OF_NOBODY = /^[a-z]{2,3}(\.(co|com|git(hub|lab|ee)))?$/;

/** By Android, Dagger, JPA, Querydsl, AutoValue, Immutables, Moshi, protobuf and the Kotlin compiler. */
const GENERATED =
  /^(R2?|BR|M?Res|MR|Manifest|Build[CK]onfig|Glide(App|Requests?))$|^(Q|Dagger|Immutable|Modifiable)[A-Z]|^[A-Z]\w*[a-z]\w*_|_$|(Kt|Binding|Args|Directions|MapperImpl|JsonAdapter|Grpc|OuterClass|OrBuilder)$/;
const GENERATED_PACKAGE = /\.(databinding|generated|gen|jooq)\b/;

const BUILD_FILES = String.raw`(^|/)(pom\.xml|[^/]*\.(gradle(\.kts)?|versions\.toml))$`;
const SCHEMAS = String.raw`\.(proto|avsc|avdl|thrift|xjb|g4)$|(^|/)[^/]*(openapi|generator|jooq)[^/]*\.(xml|json|ya?ml)$`;
/** Other languages, whose files spell out each name that they add to a package. */
export const UNREAD_SOURCE = String.raw`\.(groovy|scala|clj)$`;
/** What is generated into the package of its folder. */
const OTHER_SOURCE = /\.(aidl|sqm?|graphql|g4|jjt?|j?flex|proto)$|\.(java|kt)\.\w+$/;

/** As Maven, Gradle and a version catalogue write a dependency: its group, then its artifact. */
const DEPENDENCY =
  /(?:<dependency>\s*<groupId>|["'])([a-z][\w.-]+|\$\{project\.groupId\})(?::|<\/groupId>\s*<artifactId>|["'],\s*name\s*[=:]\s*["'])([\w.-]+)/g;
/** A setting such as `modelPackage`, `java_package` or Avro's `"namespace"`. */
const TARGET =
  /(?:(?<!-)package\w*|"namespace"|namespace java)(?:\.set)?\W{1,6}([a-z]\w*(?:\.\w+)+)/gi;

interface Build {
  libraries: { group: string; artifact: string }[];
  /** The packages that it generates code into. */
  targets: string[];
  /** The folders of what code is generated from. */
  folders: string[];
  /** The folders of sources in other languages. */
  unread: string[];
}

async function buildOf(files: CodeFiles): Promise<Build> {
  const [manifests, schemas] = await Promise.all([
    textsMatching(files, BUILD_FILES),
    textsMatching(files, SCHEMAS),
  ]);
  const modules = new Set([
    ...files.paths().flatMap((it) => (it.endsWith('/pom.xml') ? fileNameOf(it.slice(0, -8)) : [])),
    ...captured(
      manifests.replace(/<(parent|dependencies|build|profiles)>[^]*?<\/\1>/g, ''),
      /<artifactId>(.+?)</g,
    ),
  ]);
  const foldersOf = (kind: RegExp): string[] =>
    files.paths().flatMap((path) => (kind.test(path) ? `/${folderOf(path)}` : []));
  const ownGroup = /<groupId>([\w.-]+)</.exec(manifests)?.[1] ?? '';
  return {
    libraries: [...manifests.matchAll(DEPENDENCY)].flatMap(([, group = '', artifact = '']) =>
      modules.has(artifact) ? [] : { group: group.replace(/^\$.*/, ownGroup), artifact },
    ),
    targets: captured(manifests + schemas, TARGET),
    folders: foldersOf(OTHER_SOURCE),
    unread: foldersOf(new RegExp(UNREAD_SOURCE)),
  };
}

function isWithin(inner: string, outer: string): boolean {
  return `${inner}.`.startsWith(`${outer}.`);
}

const isShared: NamespaceSystem['isShared'] = async (known, wanted, files, isBeside) => {
  if (OF_A_PLATFORM.test(known) || (!isBeside && OF_NOBODY.test(known))) return true;
  const { libraries, targets, folders, unread } = await files.derived(buildOf);
  const isItsFolder = (it: string): boolean => it.endsWith(`/${wanted.replaceAll('.', '/')}/`);
  if (folders.some(isItsFolder)) return true;
  if (wanted === known) return targets.includes(known);
  if (unread.some(isItsFolder)) return true;
  // `com.shop:shop-tax` may have `com.shop.tax.rates`, but hardly `com.shop.cart.rates`.
  const mayProvide = ({ group, artifact }: Build['libraries'][number]): boolean =>
    isWithin(group, known) ||
    (isWithin(known, group) && artifact.includes(wordsOf(known.slice(group.length))[0] ?? ''));
  const [part = ''] = wordsOf(wanted.slice(known.length));
  const named = libraries.filter((it) => !isBeside || (it.group + it.artifact).includes(part));
  const written = targets.filter((it) => !isBeside || it.length > known.length);
  return written.some((it) => isWithin(wanted, it)) || named.some(mayProvide);
};

/** By convention, the first part with a capital is a type. Without one, the last part is a function of Kotlin's. */
function split(path: string, isWildcard: boolean): [packageName: string, ...names: string[]] {
  const parts = wordsOf(path);
  const type = parts.findIndex((it) => /^[A-Z]/.test(it));
  const end = type > 0 ? type : parts.length - (isWildcard ? 0 : 1);
  return [parts.slice(0, end).join('.'), ...parts.slice(end)];
}

function isGenerated(packageName: string, name = ''): boolean {
  return GENERATED.test(name) || GENERATED_PACKAGE.test(packageName);
}

/** An import, or the line that names the file's own package, which may be new. */
export function importAt(node: Node, path: Maybe, as: string | null): Import[] {
  if (!path || node.hasError) return [];
  const [packageName, ...names] = split(path.text, as === '*');
  const reference = names.reduce<CodeReference | null>(memberOf, moduleAt(packageName));
  const isOptional = isGenerated(packageName, names[0]) || node.type.startsWith('package');
  return importing(node, reference, as, { isOptional });
}

/** Java and Kotlin see each other's classes. */
export const packages = namespacesOf({
  noun: 'package',
  separator: '.',
  extensions: JVM_EXTENSIONS,
  declaredIn: (text) =>
    captured(text, /^\s?[ \t]*package[ \t]+([\w.`]+)/gm).map((it) => it.replaceAll('`', '')),
  importedIn: (text) =>
    captured(text, /^import (?:static )?([\w.`*]+)/gm).flatMap((it) => {
      const [packageName, name] = split(it, it.endsWith('*'));
      return isGenerated(packageName, name) ? [] : [[packageName, name]];
    }),
  generated: GENERATED,
  isShared,
});
