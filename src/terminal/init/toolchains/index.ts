import type { ProjectFiles } from '../project.js';
import { cargo } from './cargo.js';
import { dotnet } from './dotnet.js';
import { go } from './go.js';
import { gradle, maven } from './jvm.js';
import { isMainlyJavaScript } from './main-language.js';
import { node } from './node.js';
import { python } from './python.js';
import type { DetectedBuild } from './toolchain.js';

/** These come first: their projects often have a package.json only for tooling. */
const COMPILED = [cargo, go, maven, gradle, dotnet];

/** The first toolchain that knows the project, and finds something to build, decides. */
export async function findBuild(project: ProjectFiles): Promise<DetectedBuild | null> {
  const scripted = isMainlyJavaScript(project) ? [node, python] : [python, node];
  for (const toolchain of [...COMPILED, ...scripted]) {
    const build = await toolchain(project);
    if (!build) continue;
    return project.has('.gitmodules')
      ? { ...build, doubt: build.doubt ?? "the Action's checkout has no submodules" }
      : build;
  }
  return null;
}
