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

/** Where a Markdown file among a change's deltas would have to be for OpenSpec to read it, if not where it is. */
export function placeForDelta(path: string): string | null {
  const change = changeOf(path) ?? '';
  const [, folders, stem] = /^specs\/(.*\/)?([^/]+)\.md$/i.exec(path.slice(change.length)) ?? [];
  if (change === '' || stem === undefined || mainSpecOf(path)) return null;
  return `${change}specs/${folders ?? `${stem === 'spec' ? 'CAPABILITY' : stem}/`}spec.md`;
}

/** The folder that the change of this file is moved into. */
export function archiveOf(path: string): string {
  return `${CHANGE.exec(path)?.[1] ?? ''}changes/archive/`;
}
