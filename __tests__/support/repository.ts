import { openRepository } from '../../src/integrations/git/repository.js';
import { createGit } from '../../src/integrations/git/run.js';
import { GIT_ENV, type Repo } from './repo.js';

export function gitIn({ dir }: Repo) {
  return createGit({ directory: dir, env: GIT_ENV });
}

export function repositoryOf(repo: Repo) {
  return openRepository(gitIn(repo));
}
