import * as z from 'zod/mini';

export interface Package {
  name: string;
  scripts: string[];
  dependencies: string[];
}

/** Script names that no well-known program has. */
const USUAL_SCRIPT = /:|^(build|dev|e2e|format|lint|start|test|type-?check)(-|$)/;
/** Programs whose names do not show in those of their packages. */
const OTHER_PROGRAMS = ['tsc', 'sst', 'cdk', 'eas', 'cap'];

const table = z._default(z.record(z.string(), z.unknown()), {});
const manifestSchema = z.object({
  name: z._default(z.string(), ''),
  scripts: table,
  dependencies: table,
  devDependencies: table,
});

/** Null if it is not a valid `package.json`. */
export function readPackage(text: string): Package | null {
  try {
    const { name, scripts, dependencies, devDependencies } = manifestSchema.parse(JSON.parse(text));
    return {
      name,
      scripts: Object.keys(scripts),
      dependencies: Object.keys({ ...dependencies, ...devDependencies }),
    };
  } catch {
    return null;
  }
}

/** A package's programs are not in the repository, so this goes by the package's name. */
export function mayProvideProgram({ dependencies }: Package, name: string): boolean {
  const [stem = name] = name.split('-');
  if (USUAL_SCRIPT.test(name)) return false;
  return OTHER_PROGRAMS.includes(name) || dependencies.some((it) => it.includes(stem));
}
