import { pullJson } from '../payloads.js';
import { type Call, paged, pullOf, type Routes } from './route.js';

const MAX_FILES = 3000;
const FILE_STATUS: Record<string, string> = { A: 'added', D: 'removed', R: 'renamed' };

function listed({ state, query }: Call<unknown>) {
  const wanted = query.state ?? 'open';
  const pulls = state.pulls.filter((pull) => wanted === 'all' || pull.state === wanted);
  if (query.sort === 'updated') pulls.sort((a, b) => a.updated_at.localeCompare(b.updated_at));
  return query.direction === 'asc' ? pulls : pulls.reverse();
}

function filesOf(call: Call<unknown>) {
  const { base, head } = pullOf(call);
  const range = `refs/heads/${base.ref}...${head.sha}`;
  const diff = call.state.repo.git('diff', '--name-status', '--find-renames', '-z', range);
  return [...diff.matchAll(/(?:(R)\d+\0([^\0]+)|(\w))\0([^\0]+)\0/g)].map(
    ([, renamed, previous_filename, other, filename]) => ({
      filename,
      previous_filename,
      status: FILE_STATUS[renamed ?? other] ?? 'modified',
    }),
  );
}

/** Like GitHub, it also answers for a pull request that has no diff, as with unrelated histories. */
function countFiles(call: Call<unknown>) {
  try {
    return filesOf(call).length;
  } catch {
    return 0;
  }
}

export const pullRoutes: Routes = {
  'pulls/get': {
    scope: 'pull-requests',
    answer(call) {
      const pull = pullOf(call);
      return {
        json: {
          ...pullJson(call.state, pull),
          merged: pull.merged,
          changed_files: countFiles(call),
        },
      };
    },
  },
  'pulls/list': {
    scope: 'pull-requests',
    answer: (call) =>
      paged(
        call,
        listed(call).map((pull) => pullJson(call.state, pull)),
      ),
  },
  'pulls/list-files': {
    scope: 'pull-requests',
    answer: (call) => paged(call, filesOf(call).slice(0, MAX_FILES)),
  },
};
