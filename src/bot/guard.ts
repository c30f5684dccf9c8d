import { InfraError } from '../core/errors.js';
import type { PostedStatus } from '../core/ports/github.js';
import type { Settings } from '../config/settings.js';
import { type Conversation, isUnchanged, readConversation } from './conversation.js';
import type { Run, Subject } from './run.js';

const MAX_RESTARTS = 3;
/** A busy base never stops. The second time is for a move during the second build, and builds nothing. */
const MAX_FOLLOWS = 2;
const STALE_AFTER_SECONDS = 600;

export class UnsettledError extends InfraError {}

/** Keeps a run from leaving a verdict on a state that has passed. GitHub has no conditional write. */
export class Guard {
  private restarts = 0;
  private follows = 0;

  constructor(
    private readonly run: Run,
    /** The latest reading. */
    public seen: Conversation,
  ) {}

  get isFirstAttempt(): boolean {
    return this.restarts === 0 && this.follows === 0;
  }

  /** Reads the state again. False means: start over from `seen`. */
  async holds(subject: Subject, writtenBody?: string): Promise<boolean> {
    const { run, seen: earlier } = this;
    const hasBaseMoved = this.follows < MAX_FOLLOWS && (await subject.baseHasMoved());
    const pullRequest = await run.github.pullRequest(earlier.pullRequest.number);
    this.seen = await readConversation(run, pullRequest, {
      justWritten: writtenBody !== undefined,
    });

    if (isUnchanged(earlier, this.seen, writtenBody)) {
      if (hasBaseMoved) this.follows++;
      return !hasBaseMoved;
    }
    if (++this.restarts > MAX_RESTARTS && pullRequest.isOpen) {
      throw new UnsettledError(
        'The pull request kept changing during the check. Comment `/align check` when it is quiet.',
      );
    }
    return false;
  }
}

function longestRunSeconds(settings: Settings): number {
  const timeouts = [settings, ...settings.projects].flatMap((project) => [
    project.setup_command ? settings.setup_timeout_seconds : 0,
    project.build_command ? project.build_timeout_seconds : 0,
    ...project.validation_commands.map(({ timeout_seconds }) => timeout_seconds),
  ]);
  return timeouts.reduce((sum, seconds) => sum + seconds);
}

/** Whether a pull request's own run is at work on the head, so that a sweep must keep off. */
export function isInFlight(run: Run, status: PostedStatus | null, settings: Settings): boolean {
  if (run.trigger !== 'sweep' || status?.state !== 'pending') return false;
  const seconds = (run.now().getTime() - Date.parse(status.at)) / 1000;
  return seconds < Math.max(STALE_AFTER_SECONDS, longestRunSeconds(settings));
}
