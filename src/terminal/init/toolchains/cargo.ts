import type { ProjectFiles } from '../project.js';
import type { DetectedBuild } from './toolchain.js';

/** GitHub's runners come with rustup, which obeys rust-toolchain.toml. */
export function cargo(project: ProjectFiles): DetectedBuild | null {
  if (!project.has('Cargo.toml')) return null;
  const downloads = ['~/.cargo/registry', '~/.cargo/git/db'];
  return { steps: [], downloads, setup: ['cargo', 'fetch'], command: ['cargo', 'check'] };
}
