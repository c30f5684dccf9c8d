import { fileNameOf, folderOf } from '../../../core/paths.js';
import type { ProjectFiles } from '../project.js';
import { serverScriptsOf } from './main-language.js';
import type { DetectedBuild } from './toolchain.js';

const MANIFESTS = ['pyproject.toml', 'setup.py', 'setup.cfg', 'requirements.txt', 'Pipfile'];
const SOURCE = /^(src)\/.*\.py$|^(?!tests?\/)(\w+)\/__init__\.py$/;

function sourcesOf(project: ProjectFiles): string[] {
  const { paths } = project;
  // A Django site needs no manifest, and often lies in a folder beside its front end.
  const site = serverScriptsOf(project).find((path) => fileNameOf(path) === 'manage.py');
  if (site?.includes('/')) return [folderOf(site).slice(0, -1)];
  if (!site && !MANIFESTS.some((name) => project.has(name))) return [];
  const folders = paths.flatMap((path) => SOURCE.exec(path)?.slice(1).join('') ?? []);
  return folders.length > 0 ? folders : paths.filter((path) => /^\w+\.py$/.test(path));
}

/** Python has no build. Compiling it finds syntax errors, and needs no dependencies. */
export async function python(project: ProjectFiles): Promise<DetectedBuild | null> {
  const sources = sourcesOf(project);
  if (sources.length === 0) return null;
  const version = /^3\.\d+/.exec(await project.read('.python-version'))?.[0] ?? '3.x';
  return {
    steps: [{ uses: 'actions/setup-python@v6', with: { 'python-version': version } }],
    command: ['python3', '-m', 'compileall', '-q', ...new Set(sources)],
  };
}
