import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** Contents by path; null deletes. */
export type Files = Record<string, string | Uint8Array | null>;

/** Git without the machine's configuration, and the CLI without the user's cache. */
export const GIT_ENV = {
  PATH: process.env.PATH,
  XDG_CACHE_HOME: tmpdir(),
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'author',
  GIT_AUTHOR_EMAIL: 'author@example.test',
  GIT_COMMITTER_NAME: 'author',
  GIT_COMMITTER_EMAIL: 'author@example.test',
};

/** Under jest these all lie in one folder, which is removed after the run. */
export function temporaryFolder() {
  return realpathSync(mkdtempSync(join(tmpdir(), 'pre-gauntlet-')));
}

export class Repo {
  /** The date of the commits that follow; the present if unset. */
  date?: string;

  constructor(readonly dir: string) {}

  git(...args: string[]) {
    const dates = this.date ? { GIT_AUTHOR_DATE: this.date, GIT_COMMITTER_DATE: this.date } : {};
    const env = { ...GIT_ENV, ...dates };
    return execFileSync('git', ['-c', 'maintenance.auto=false', ...args], {
      cwd: this.dir,
      env,
      stdio: 'pipe',
    })
      .toString()
      .trim();
  }

  write(files: Files) {
    for (const [path, content] of Object.entries(files)) {
      const file = join(this.dir, path);
      if (content === null) {
        rmSync(file, { recursive: true });
      } else {
        mkdirSync(dirname(file), { recursive: true });
        writeFileSync(file, content);
      }
    }
    return this;
  }

  /** Commits without asking for the hash, which takes one more process. */
  save(files: Files, message = 'Change files') {
    this.write(files).git('add', '--all');
    this.git('commit', '--quiet', '--allow-empty', '--message', message);
    return this;
  }

  /** Gives the commit's hash. */
  commit(files: Files, message?: string) {
    return this.save(files, message).git('rev-parse', 'HEAD');
  }

  /** Commits on another branch and comes back. */
  commitOn(branch: string, files: Files, message?: string) {
    const hash = this.switch(branch).commit(files, message);
    this.switch('-');
    return hash;
  }

  /** Creates the branch and switches to it. */
  branch(name: string) {
    this.git('switch', '--quiet', '--create', name);
    return this;
  }

  switch(name: string) {
    this.git('switch', '--quiet', name);
    return this;
  }
}

/** A repository with these files in one commit on `main`; without files, it has no commit. */
export function createRepo(files?: Files) {
  const repo = new Repo(temporaryFolder());
  repo.git('init', '--quiet', '--template=', '--initial-branch=main');
  if (files) repo.save(files, 'Start');
  return repo;
}
