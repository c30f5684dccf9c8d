const CHANGE = /^((?:.*\/)?openspec\/)changes\/(?!archive\/)[^/]+\//;
const DELTA = /^specs\/(.+)\/spec\.md$/;

/** The folder, with its closing slash, of the OpenSpec change that holds this file. */
export function changeOf(path: string): string | null {
  return CHANGE.exec(path)?.[0] ?? null;
}

/** The main spec that archiving applies this file to. Null if it is not the delta of an open change. */
export function mainSpecOf(path: string): string | null {
  const [change, root] = CHANGE.exec(path) ?? [];
  const capability = change && DELTA.exec(path.slice(change.length))?.[1];
  return capability ? `${root ?? ''}specs/${capability}/spec.md` : null;
}
