import { execFileSync } from 'node:child_process';

export interface Shape {
  files: number;
  references: number;
  /** Commits before the branch point. Base is 50 more ahead of it. */
  history: number;
  /** A settings file, and front matter in the spec. */
  hasYaml?: boolean;
}

export const SPEC = 'docs/specs/change.md';
const SETTINGS: [string, string] = [
  '.github/pre-gauntlet.yml',
  'mode: enforce\nignore_paths: [vendor/]\n',
];
const COMMITS_AHEAD = 50;

function pathOf(file: number): string {
  return `packages/area${file % 97}/src/part${Math.floor(file / 97) % 50}/module${file}.ts`;
}

function source(file: number, version: number): string {
  return `export function handler${file}(input: number): number {\n  return input + ${version};\n}\n`;
}

function data(text: string): string {
  return `data ${Buffer.byteLength(text)}\n${text}\n`;
}

export function commit(
  branch: string,
  number: number,
  files: [string, string][],
  from = '',
): string {
  const header = `commit refs/heads/${branch}\ncommitter Bench <bench@example.test> ${1_700_000_000 + number} +0000\n`;
  const changes = files.map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`);
  return `${header}${data(`Commit ${number}`)}${from}${changes.join('')}`;
}

export function importCommits(directory: string, commits: string[]): void {
  execFileSync('git', ['init', '--quiet', '--bare', directory]);
  execFileSync('git', ['fast-import', '--quiet'], { cwd: directory, input: commits.join('') });
}

/** A tenth of the references are missing, and a twentieth have drifted. Gives the named paths. */
export function generate(directory: string, shape: Shape): string[] {
  const { files, references, history, hasYaml } = shape;
  const existing = Array.from({ length: references * 0.9 }, (_, file) => file);
  const missing = Array.from(
    { length: references / 10 },
    (_, n) => `packages/area1/src/gone${n}.ts`,
  );
  const drifted = existing.slice(0, references / 20);
  const named = [...existing.map(pathOf), ...missing];
  const frontMatter = hasYaml ? '---\nstatus: draft\n---\n' : '';
  const spec = `${frontMatter}# Change\n\n${named.map((path) => `- [ ] Modify \`${path}\` to log its input.\n`).join('')}`;
  const edit = (file: number, version: number): [string, string] => [
    pathOf(file),
    source(file, version),
  ];
  const unnamed = (number: number): number => references + (number % (files - references));

  const stream = [
    commit('main', 0, [
      ...Array.from({ length: files }, (_, file) => edit(file, 0)),
      ...(hasYaml ? [SETTINGS] : []),
    ]),
  ];
  for (let number = 1; number < history; number++) {
    stream.push(commit('main', number, [edit(unnamed(number), number)]));
  }
  stream.push(commit('work', history, [[SPEC, spec]], 'from refs/heads/main\n'));
  for (let ahead = 0; ahead < COMMITS_AHEAD; ahead++) {
    const number = history + 1 + ahead;
    const touched = [unnamed(number), ...drifted.filter((file) => file % COMMITS_AHEAD === ahead)];
    stream.push(
      commit(
        'main',
        number,
        touched.map((file) => edit(file, number)),
      ),
    );
  }
  importCommits(directory, stream);
  return named;
}
