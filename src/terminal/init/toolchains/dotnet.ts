import type { ProjectFiles } from '../project.js';
import type { DetectedBuild } from './toolchain.js';

const SOLUTION = /^[^/]+\.slnx?$/;
const PROJECT = /\.(?:cs|fs|vb)proj$|^Directory\.Build\.props$/;
const NOT_FOR_LINUX = /<TargetFrameworkVersion>|\bnet[\d.]+-(?:windows|android|ios|mac)/;

export async function dotnet(project: ProjectFiles): Promise<DetectedBuild | null> {
  const files = project.paths.filter((path) => PROJECT.test(path));
  const target =
    project.paths.find((path) => SOLUTION.test(path)) ??
    files.find((path) => /^[^/]+proj$/.test(path));
  if (!target) return null;
  const text = (await Promise.all(files.map((path) => project.read(path)))).join('\n');
  // An SDK also builds for the frameworks before it.
  const majors = [...text.matchAll(/\bnet(\d+)\.0\b/g)].map(([, major]) => Number(major));
  const pinned = /"sdk"[^}]*"version"\s*:\s*"([^"]+)"/.exec(await project.read('global.json'))?.[1];
  const version = pinned ?? `${Math.max(8, ...majors)}.0.x`;
  return {
    steps: [{ uses: 'actions/setup-dotnet@v5', with: { 'dotnet-version': version } }],
    downloads: ['~/.nuget/packages'],
    setup: ['dotnet', 'restore', target],
    command: ['dotnet', 'build', target, '--no-restore'],
    doubt: NOT_FOR_LINUX.test(text) ? 'a project targets Windows or a mobile platform' : undefined,
  };
}
