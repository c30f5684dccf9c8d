import type { ProjectFiles } from '../project.js';
import { cargo } from './cargo.js';
import { dotnet } from './dotnet.js';
import { go } from './go.js';
import { gradle, maven } from './jvm.js';
import { node } from './node.js';
import { python } from './python.js';
import type { DetectedBuild } from './toolchain.js';

/** Compiled languages come first: their projects often have a package.json only for tooling. */
const TOOLCHAINS = [cargo, go, maven, gradle, dotnet, node, python];

/** The first toolchain that knows the project, and finds something to build, decides. */
export async function findBuild(project: ProjectFiles): Promise<DetectedBuild | null> {
  for (const toolchain of TOOLCHAINS) {
    const build = await toolchain(project);
    if (!build) continue;
    return project.has('.gitmodules')
      ? { ...build, doubt: build.doubt ?? "the Action's checkout has no submodules" }
      : build;
  }
  return null;
}
