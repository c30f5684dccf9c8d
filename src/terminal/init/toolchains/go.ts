import type { ProjectFiles } from '../project.js';
import type { DetectedBuild } from './toolchain.js';

export function go(project: ProjectFiles): DetectedBuild | null {
  if (!project.has('go.mod')) return null;
  return {
    // Its own cache is keyed by go.sum, which the workspace does not hold.
    steps: [{ uses: 'actions/setup-go@v6', with: { 'go-version': 'stable', cache: false } }],
    downloads: ['~/go/pkg/mod/cache'],
    setup: ['go', 'mod', 'download'],
    command: ['go', 'build', './...'],
  };
}
