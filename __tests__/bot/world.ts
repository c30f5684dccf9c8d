import { COMMENT_MARKER } from '../../src/bot/conversation.js';
import type { Run, Subject } from '../../src/bot/run.js';
import type { Comment, GitHub, PostedStatus, PullRequest } from '../../src/core/ports/github.js';
import { emptyMemo } from '../../src/engine/memo.js';
import { defaultSettings } from '../../src/engine/settings.js';
import { blocker, drift, reportOf, SPEC } from '../support/concerns.js';

const BOT = 'bot';
const SETTINGS = defaultSettings();

export interface Head {
  /** The spec's text. */
  digest: string;
  /** The versions of base's two files that it was written against. */
  anchor: number[];
  namesMissingFile: boolean;
}

/** Where a run may be held up or killed. */
export type Pause = (moment: 'before-request' | 'after-write' | 'building') => Promise<void>;

/** One pull request, its repository and GitHub, in memory. */
export class World {
  readonly pull: PullRequest = {
    ...{ number: 1, url: 'https://github.test/1', author: 'author', description: '', base: 'main' },
    ...{ isOpen: true, isDraft: false, isFork: false, labels: [] },
    head: { name: 'work', commit: 'head-0' },
  };
  readonly heads = new Map<string, Head>([
    ['head-0', { digest: 'text-0', anchor: [0, 0], namesMissingFile: false }],
  ]);
  base = [1, 0];
  comments: (Comment & { reactions: string[] })[] = [];
  readonly statuses = new Map<string, PostedStatus>();
  readonly checkRuns = new Map<string, string[]>();
  writes = 0;
  onCommentWritten = () => {};
  private ticks = 0;

  get head() {
    return this.heads.get(this.pull.head.commit) as Head;
  }

  get botComment() {
    return this.comments.find(({ body }) => body.startsWith(COMMENT_MARKER));
  }

  blockersOf({ anchor, namesMissingFile }: Head, base = this.base) {
    return [
      ...base.flatMap((version, file) =>
        version > anchor[file] ? drift(`file ${file} at ${version}`) : [],
      ),
      ...(namesMissingFile ? [blocker('missing')] : []),
    ];
  }

  push(head: Head) {
    this.pull.head.commit = `head-${this.heads.size}`;
    this.heads.set(this.pull.head.commit, head);
  }

  comment(author: string, body: string) {
    const createdAt = this.tick();
    const comment = {
      id: this.ticks,
      author,
      body,
      createdAt,
      updatedAt: createdAt,
      reactions: [],
    };
    this.comments.push(comment);
    return comment;
  }

  /** `onGreen` is given the hashes of the blockers that the run saw when it writes a success. */
  runOf(trigger: Run['trigger'], pause: Pause, onGreen: (hashes: string[]) => void): Run {
    let checked: string[] = [];
    const github = this.github(pause, () => onGreen(checked));
    const subjectOf = async ({ head }: PullRequest): Promise<Subject> => {
      const { base } = this;
      const written = this.heads.get(head.commit) as Head;
      const concerns = this.blockersOf(written, base);
      return {
        ...{ settings: SETTINGS, redact: (text) => text, relevance: 'spec' },
        baseHasMoved: async () => this.base !== base,
        debate: () => Promise.reject(new Error('Nobody asks for a debate here')),
        async check() {
          await pause('building');
          checked = concerns.map(({ hash }) => hash);
          return {
            ...{ concerns, memo: emptyMemo(), repaired: null, context: '' },
            specDigests: new Map([[SPEC, [written.digest]]]),
            report: (verdict) => reportOf(concerns, verdict),
          };
        },
      };
    };
    return {
      ...{ trigger, github, subjectOf, botLogin: BOT, repositoryUrl: 'https://github.test' },
      prefetch: async () => {},
      queueOf: async () => new Map(),
      now: () => new Date(this.tick()),
      redact: (text) => text,
      warn(message) {
        throw new Error(message);
      },
    };
  }

  private tick() {
    return new Date(++this.ticks * 10_000).toISOString();
  }

  private github(pause: Pause, onGreen: () => void): GitHub {
    const read = async <Answer>(answer: () => Answer) => {
      await pause('before-request');
      return answer();
    };
    const write = async (effect: () => unknown) => {
      await read(effect);
      this.writes++;
      await pause('after-write');
    };
    const find = (id: number) => this.comments.find((comment) => comment.id === id);
    const { pull } = this;
    const listed = { ...pull, head: { ...pull.head } };
    return {
      openPullRequests: async () => (listed.isOpen ? [listed] : []),
      recentlyClosed: async () => [listed],
      changedFiles: async () => null,
      fileAt: async () => undefined,
      lineComments: async () => [],
      createLineComment: async () => true,
      deleteLineComment: async () => {},
      rateLimit: () => 'ample',
      pullRequest: () => read(() => ({ ...pull, head: { ...pull.head } })),
      comments: () => read(() => this.comments.map((comment) => ({ ...comment }))),
      reactions: (id) => read(() => [...(find(id)?.reactions ?? [])]),
      accessOf: (login) => read(() => (login === 'writer' ? 'write' : 'none')),
      status: (commit) => read(() => this.statuses.get(commit) ?? null),
      checkRunKeys: (commit) => read(() => this.checkRuns.get(commit) ?? []),
      createComment: (_number, body) =>
        write(() => {
          this.comment(BOT, body);
          this.onCommentWritten();
        }),
      editComment: (id, body) =>
        write(() => {
          Object.assign(find(id) ?? {}, { body, updatedAt: this.tick() });
          this.onCommentWritten();
        }),
      deleteComment: (id) =>
        write(() => (this.comments = this.comments.filter((it) => it.id !== id))),
      react: (id, reaction) => write(() => find(id)?.reactions.push(reaction)),
      setStatus: (commit, status) =>
        write(() => {
          if (status.state === 'success') onGreen();
          this.statuses.set(commit, { ...status, at: this.tick() });
        }),
      createCheckRun: (commit, { key }) =>
        write(() => this.checkRuns.set(commit, [key, ...(this.checkRuns.get(commit) ?? [])])),
      addLabel: (_number, label) =>
        write(() => (pull.labels = [...new Set([...pull.labels, label])])),
      removeLabel: (_number, label) =>
        write(() => (pull.labels = pull.labels.filter((it) => it !== label))),
    };
  }
}
