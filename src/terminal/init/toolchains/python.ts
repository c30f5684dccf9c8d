import type { ProjectFiles } from '../project.js';
import type { DetectedBuild } from './toolchain.js';

const MANIFESTS = ['pyproject.toml', 'setup.py', 'setup.cfg', 'requirements.txt', 'Pipfile'];
const SOURCE = /^(src)\/.*\.py$|^(?!tests?\/)(\w+)\/__init__\.py$/;

/** Python has no build. Compiling it finds syntax errors, and needs no dependencies. */
export async function python(project: ProjectFiles): Promise<DetectedBuild | null> {
  if (!MANIFESTS.some((name) => project.has(name))) return null;
  const folders = project.paths.flatMap((path) => SOURCE.exec(path)?.slice(1).join('') ?? []);
  const sources = folders.length > 0 ? folders : project.paths.filter((it) => /^\w+\.py$/.test(it));
  if (sources.length === 0) return null;
  const version = /^3\.\d+/.exec(await project.read('.python-version'))?.[0] ?? '3.x';
  return {
    steps: [{ uses: 'actions/setup-python@v6', with: { 'python-version': version } }],
    command: ['python3', '-m', 'compileall', '-q', ...new Set(sources)],
  };
}
