import type { Location } from '../concern.js';
import { InfraError } from '../errors.js';
import type { FileChange, FileContent, Revision } from './repository.js';

export interface PullRequest {
  number: number;
  url: string;
  author: string;
  description: string;
  isOpen: boolean;
  isDraft: boolean;
  isFork: boolean;
  head: Revision;
  /** The branch that it will end up in: for a layer of a stack, the stack's trunk. */
  base: string;
  /** Set for an upper layer of a stack: the branch of the layer below. */
  below?: string;
  /** The id of the stack that it is part of. */
  stack?: number;
  /** How many files it changes. GitHub leaves that out of a list of pull requests. */
  fileCount?: number;
  labels: string[];
}

export interface Comment {
  id: number;
  author: string;
  body: string;
  createdAt: string;
  updatedAt: string;
}

type Reaction = '+1' | 'confused';

export interface CommitStatus {
  state: 'pending' | 'success' | 'failure' | 'error';
  description: string;
  /** Keys of base's commands that passed. */
  passed?: string[];
}

export interface PostedStatus extends CommitStatus {
  at: string;
}

export interface Annotation {
  path: string;
  line: number;
  level: 'failure' | 'warning' | 'notice';
  title: string;
  message: string;
}

export interface CheckRun {
  /** The same for the same findings and verdict. */
  key: string;
  conclusion: 'success' | 'failure' | 'neutral' | 'cancelled';
  title: string;
  summary: string;
  text: string;
  annotations: Annotation[];
}

export type ListedFile = Pick<FileChange, 'status' | 'path' | 'oldPath'>;

/** The token may not post the status, as in a fork's own run. */
export class ReadOnlyError extends InfraError {}

/** The conversation is locked, and the token's account is no collaborator. */
export class LockedError extends InfraError {}

export function isSameLogin(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

/** One repository on GitHub, and one check name. */
export interface GitHub {
  pullRequest(number: number): Promise<PullRequest>;
  /** Listed once in a run. */
  openPullRequests(): Promise<PullRequest[]>;
  recentlyClosed(pages: number): Promise<PullRequest[]>;
  /** Null if GitHub's list may be incomplete. */
  changedFiles(pullRequest: PullRequest): Promise<ListedFile[] | null>;
  fileAt(ref: string, path: string): Promise<FileContent | undefined>;
  /** Oldest first. */
  comments(number: number): Promise<Comment[]>;
  createComment(number: number, body: string): Promise<void>;
  editComment(id: number, body: string): Promise<void>;
  deleteComment(id: number): Promise<void>;
  /** The comments on lines of the diff. */
  lineComments(number: number): Promise<Comment[]>;
  /** On the pull request's head. False if GitHub refuses it, as for a line outside the diff. */
  createLineComment(on: PullRequest, comment: Location & { body: string }): Promise<boolean>;
  deleteLineComment(id: number): Promise<void>;
  /** The bot's own. */
  reactions(comment: number): Promise<string[]>;
  react(comment: number, reaction: Reaction): Promise<void>;
  accessOf(login: string): Promise<Access>;
  status(commit: string): Promise<PostedStatus | null>;
  setStatus(commit: string, status: CommitStatus): Promise<void>;
  /** Newest first. */
  checkRunKeys(commit: string): Promise<string[]>;
  createCheckRun(commit: string, checkRun: CheckRun): Promise<void>;
  addLabel(number: number, label: string): Promise<void>;
  removeLabel(number: number, label: string): Promise<void>;
  /** `low`: the rest should be left to other runs. `exceeded`: GitHub has refused a request. */
  rateLimit: () => 'ample' | 'low' | 'exceeded';
}

/** Least first. */
export const ACCESS_LEVELS = ['none', 'write', 'maintain', 'admin'] as const;
export type Access = (typeof ACCESS_LEVELS)[number];
