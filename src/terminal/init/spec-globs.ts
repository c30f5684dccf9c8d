import { groupBy } from '../../core/group.js';
import { folderOf } from '../../core/paths.js';
import {
  createDiscovery,
  type Discovery,
  looksLikePlan,
  mayHoldPlan,
} from '../../spec/discovery.js';
import type { SpecReader } from '../../spec/spec.js';
import type { ProjectFiles } from './project.js';

/** Of each folder, this many documents are read to judge it. */
const SAMPLE = 10;

export interface FoundSpecs {
  paths: string[];
  /** For folders of plans whose concerns could not block as things are. */
  proposed: string[];
  /** The default globs that find something here, which `specs` would replace. */
  inUse: string[];
}

/** Numbered or dated folders are the features of one layout. */
function globOf(path: string): string {
  const folder = folderOf(path)
    .replace(/[*?[\]{}()!]/g, '\\$&')
    .replace(/(?<=\/)\d[^/]*/g, '*');
  return `${folder}*${path.slice(path.lastIndexOf('.'))}`;
}

function layoutGlobs(found: Discovery | undefined): string[] {
  return found?.format.specs.map((glob) => glob.replace(/^(!?)/, `$1${found.root ?? ''}`)) ?? [];
}

export async function findSpecs(project: ProjectFiles, reader: SpecReader): Promise<FoundSpecs> {
  const live = project.paths.filter((path) => !reader.isArchived(path));
  const sure = new Set(live.filter((path) => reader.isSpec(path) && !reader.isGuess(path)));
  const discover = createDiscovery();
  const layoutOf = (path: string): string[] => layoutGlobs(discover(path));
  const isOfLayout = (path: string): boolean => discover(path)?.format.onlyWarns === true;
  const others = live.filter(
    (path) => path.includes('/') && !sure.has(path) && (mayHoldPlan(path) || isOfLayout(path)),
  );
  const globsOf = (path: string): string[] => (isOfLayout(path) ? layoutOf(path) : [globOf(path)]);
  const proposed: string[] = [];
  const guessed: string[] = [];
  for (const paths of groupBy(others, (path) => globsOf(path).join()).values()) {
    const sample = paths.slice(-SAMPLE);
    const texts = await Promise.all(sample.map((path) => project.read(path)));
    const plans = sample.filter((path, index) =>
      looksLikePlan(reader.read(path, texts[index] ?? '')),
    );
    const isGuess = plans.some((path) => reader.isSpec(path));
    if (isGuess) guessed.push(...paths.filter((path) => reader.isSpec(path)));
    if (plans.length >= (isGuess ? 1 : 2) && plans.length * 2 >= sample.length)
      proposed.push(...globsOf(paths[0] ?? ''));
  }
  const inUse = [...sure].flatMap(layoutOf);
  return { paths: [...sure, ...guessed], proposed, inUse: [...new Set(inUse)] };
}
