export interface LoggedRequest {
  /** GitHub's operation id, such as `issues/create-comment`; for git, `git/refs` or `git/fetch`. */
  operation: string;
  method: string;
  path: string;
  body?: unknown;
  /** Unset until it is answered. */
  status?: number;
}

/** An operation id, or a test. */
export type Match = string | ((request: LoggedRequest) => boolean);
type Hook = (request: LoggedRequest) => unknown;

/** An answer in place of the true one. */
export interface WrongAnswer {
  status: number;
  message?: string;
  /** The whole body, in place of a message. */
  content?: string;
  headers?: Record<string, string>;
  /** The request takes effect, and only its answer is lost. */
  applied?: boolean;
}

/** `cut` and `stall` send half of the true answer, and then drop the connection or leave it open. */
export type Fault = WrongAnswer | 'cut' | 'stall';

/** Things to do on the next requests that match. */
class Triggers<Item> {
  private readonly waiting: { match: Match; item: Item; times: number }[] = [];

  add(match: Match, item: Item, times: number) {
    this.waiting.push({ match, item, times });
  }

  clear() {
    this.waiting.length = 0;
  }

  take(request: LoggedRequest) {
    const trigger = this.waiting.find(
      ({ match, times }) =>
        times > 0 && (typeof match === 'string' ? match === request.operation : match(request)),
    );
    if (trigger) trigger.times--;
    return trigger?.item;
  }
}

/** The log of requests, and what a test wants to happen to the coming ones. */
export class Traffic {
  readonly requests: LoggedRequest[] = [];
  /** Requests that break GitHub's schemas or limits, and errors thrown by hooks. */
  readonly mistakes: string[] = [];
  readonly faults = new Triggers<Fault>();
  readonly hooksBefore = new Triggers<Hook>();
  readonly hooksAfter = new Triggers<Hook>();

  fail(match: Match, fault: Fault, times = 1) {
    this.faults.add(match, fault, times);
  }

  /** Ends all faults. */
  recover() {
    this.faults.clear();
  }

  /** The request waits for the hook, which may be a whole run of the Action. */
  before(match: Match, hook: Hook, times = 1) {
    this.hooksBefore.add(match, hook, times);
  }

  /** Runs once the request has taken effect, before its answer is sent. */
  after(match: Match, hook: Hook, times = 1) {
    this.hooksAfter.add(match, hook, times);
  }
}

export function isRest({ path }: LoggedRequest) {
  return path.startsWith('/api/');
}

export function isWrite(request: LoggedRequest) {
  return isRest(request) && request.method !== 'GET';
}
