import { createHash } from 'node:crypto';
import { lineageOf } from '../../src/core/paths.js';
import type { FileChange, HistoryQuery, Repository } from '../../src/core/ports/repository.js';
import { decode } from '../../src/integrations/decode.js';
import type { Files } from './repo.js';

const hashOf = (content: string | Uint8Array) => createHash('sha1').update(content).digest('hex');

/**
 * Branches in memory, so that a rule's test starts no process. There are no merges, and a rename
 * keeps its content. What depends on more of git is tested on a real repository.
 */
export class MemoryRepo {
  private readonly commits = new Map();
  private readonly contents = new Map<string, Buffer>();

  /** Gives the new commit's hash. */
  commit(parent: string | null, files: Files, subject = 'Change files') {
    const tree = new Map(parent ? this.commits.get(parent).tree : []);
    for (const [path, content] of Object.entries(files)) {
      if (content === null) tree.delete(path);
      else {
        tree.set(path, { kind: 'file', id: hashOf(content) });
        this.contents.set(hashOf(content), Buffer.from(content));
      }
    }
    const hash = hashOf(String(this.commits.size));
    const date = new Date().toISOString();
    const parents = parent ? [parent] : [];
    this.commits.set(hash, { hash, parents, tree, subject, body: '', author: 'author', date });
    return hash;
  }

  private ancestry(hash?: string) {
    const commit = this.commits.get(hash);
    return commit ? [commit, ...this.ancestry(commit.parents[0])] : [];
  }

  private changes(from: string | undefined, to: string, findRenames: boolean): FileChange[] {
    const [old, now] = [from, to].map((hash) => this.commits.get(hash)?.tree ?? new Map());
    const changes = [...new Set([...old.keys(), ...now.keys()])].sort().flatMap((path) => {
      const [before = null, after = null] = [old.get(path), now.get(path)];
      const status = before && after ? 'M' : after ? 'A' : 'D';
      return before?.id === after?.id ? [] : { status, path, oldPath: path, before, after };
    });
    for (const added of findRenames ? changes.filter(({ status }) => status === 'A') : []) {
      const gone = changes.findIndex((it) => it.status === 'D' && it.before.id === added.after.id);
      if (gone === -1) continue;
      const [{ path, before }] = changes.splice(gone, 1);
      Object.assign(added, { status: 'R', oldPath: path, before });
    }
    return changes;
  }

  private history({ to, since = [], paths, limit }: HistoryQuery) {
    const excluded = [since].flat().flatMap((hash) => this.ancestry(hash));
    return this.ancestry(to)
      .filter((commit) => !excluded.includes(commit))
      .map((commit) => ({
        ...commit,
        changes: this.changes(commit.parents[0], commit.hash, false),
      }))
      .filter(
        ({ changes }) =>
          !paths || changes.some(({ path }) => lineageOf(path).some((it) => paths.includes(it))),
      )
      .slice(0, limit);
  }

  open(): Repository {
    const mergeBase = (one: string, other: string) =>
      this.ancestry(one).find((commit) => this.ancestry(other).includes(commit)).hash;
    const count = (to: string, since: string) => this.history({ to, since }).length;
    return {
      commitOf: async (revision) => this.commits.get(revision)?.hash ?? null,
      mergeBase: async (one, other) => mergeBase(one, other),
      mergeBases: async (one, other) => [mergeBase(one, other)],
      isShallow: async () => false,
      distance: async (base, head) => ({ ahead: count(head, base), behind: count(base, head) }),
      tree: async (commit) => {
        const { tree } = this.commits.get(commit);
        const [has, get] = [tree.has.bind(tree), tree.get.bind(tree)];
        const keys = () => [...tree.keys()].sort();
        const startingWith = (prefix) => keys().filter((path) => path.startsWith(prefix));
        return { size: tree.size, has, get, keys, startingWith };
      },
      diff: async (from, to, renames) => this.changes([from].flat()[0], to, !renames),
      log: async (query) => this.history(query),
      history: async (query) => this.history(query),
      renamesOf: async (paths, commit) =>
        new Map(
          this.ancestry(commit)
            .flatMap(({ parents, hash }) => this.changes(parents[0], hash, true))
            .filter(({ status, oldPath }) => status === 'R' && paths.includes(oldPath))
            .map(({ oldPath, path }) => [oldPath, path]),
        ),
      blobs: async (ids, maxBytes) =>
        new Map(
          ids.map((id) => {
            const bytes = this.contents.get(id)!;
            return [id, bytes.length > maxBytes ? { kind: 'too-large' } : decode(bytes)];
          }),
        ),
      release() {},
    };
  }
}
