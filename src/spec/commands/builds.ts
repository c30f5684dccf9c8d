import { DOTNET_VERBS } from '../../vocabulary/commands.js';
import { ownArguments, valuesOf } from './arguments.js';
import type { Need } from './needs.js';

const DOTNET_FILE = /\.(slnx?|slnf|[cfv][sb]proj)$/;

export function ofMaven(args: string[]): Need[] {
  const modules = valuesOf(args, '-pl', '--projects').flatMap((it) => it.split(','));
  return [
    // `group:artifact` and `:artifact`. One that is left out with `!` or `-` is no literal.
    ...modules.map((it): Need => ({ kind: 'Maven module', name: it.replace(/^[\w.-]*:/, '') })),
    ...valuesOf(args, '-f', '--file').map((name): Need => ({
      kind: name.endsWith('.xml') ? 'file' : 'folder',
      name,
    })),
  ];
}

/** The task `:server:api:test` needs the project `api`. */
export function ofGradle(args: string[]): Need[] {
  return args.flatMap((word) => {
    const name = /^(?::[\w-]+)*:([\w-]+):\w+$/.exec(word)?.[1];
    return name === undefined ? [] : { kind: 'Gradle project', name };
  });
}

export function ofDotnet([verb = '', ...args]: string[]): Need[] {
  if (!DOTNET_VERBS.has(verb)) return [];
  const own = ownArguments(args);
  const names = [
    ...valuesOf(own, '--project', '--startup-project'),
    ...own.filter((it, at) => DOTNET_FILE.test(it) || (at === 0 && it.includes('/'))),
  ];
  return [...new Set(names)]
    .filter((it) => verb !== 'run' || valuesOf(own, '--project').includes(it))
    .map((it) => it.replaceAll('\\', '/'))
    .map((name) => ({
      kind: /\.(dll|cs)$/.test(name) || DOTNET_FILE.test(name) ? 'file' : 'folder',
      name,
    }));
}

/** The files that `dotnet new` and `gradle wrapper` write without naming them. */
export function madeByBuildTool([program, ...args]: string[]): string[] {
  if (program === 'gradle' && args.includes('wrapper')) return ['gradlew'];
  if (program === 'mvn' && args.includes('wrapper:wrapper')) return ['mvnw'];
  if (program !== 'dotnet' || args[0] !== 'new') return [];
  const names = valuesOf(args, '-n', '--name', '-o', '--output').map((it) =>
    it.replace(/\/$/, '').replace(/.*\//, ''),
  );
  return names.flatMap((name) => ['csproj', 'fsproj', 'sln', 'slnx'].map((it) => `${name}.${it}`));
}
