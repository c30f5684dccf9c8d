import type { Project } from '../project.js';
import type { Build } from './toolchain.js';

/** GitHub's runners come with rustup, which obeys rust-toolchain.toml. */
export function cargo(project: Project): Build | null {
  if (!project.has('Cargo.toml')) return null;
  return { steps: [], setup: ['cargo', 'fetch'], command: ['cargo', 'check'] };
}
