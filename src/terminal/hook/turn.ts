import * as z from 'zod/mini';
import { topAbove } from '../repository-top.js';
import type { HookEvent } from './event.js';
import { openMemory } from './memory.js';
import type { TreeBefore } from './shell-edits.js';

const entrySchema = z.object({
  edited: z.optional(z.array(z.string())),
  baseline: z.optional(
    z.object({ top: z.string(), time: z.number(), digests: z.record(z.string(), z.string()) }),
  ),
  turn: z.optional(z.string()),
});

/** What the agent has written since it last finished. */
export interface Turn {
  noteEdits(files: string[]): void;
  noteCommand(): Promise<void>;
  /** The files that may be specs. Git is asked only if a command ran. */
  written(): Promise<string[]>;
  finish(): void;
}

export function openTurn(event: HookEvent): Turn {
  const { conversation, folder, turn } = event;
  const memory = openMemory(conversation, 'turn', entrySchema);

  /** A turn that is broken off has no last event, and the person may edit before the next. */
  function baselines(): TreeBefore[] {
    const isContinued = event.moment === 'end of turn' && event.isContinued;
    const own = memory.read().filter((entry) => isContinued || entry.turn === turn);
    const all = own.flatMap(({ baseline }) => baseline ?? []);
    return all.filter((one) => one === all.find(({ top }) => top === one.top));
  }

  return {
    noteEdits(edited) {
      if (edited.length > 0) memory.add({ edited });
    },
    async noteCommand() {
      const top = conversation && topAbove(folder);
      if (!top || baselines().some((it) => it.top === top)) return;
      const { takeBaseline } = await import('./shell-edits.js');
      memory.add({ baseline: await takeBaseline(top), turn });
    },
    async written() {
      const files = memory.read().flatMap(({ edited = [] }) => edited);
      // The turn may have removed a worktree.
      for (const baseline of baselines().filter(({ top }) => topAbove(top) === top)) {
        const { specsWrittenSince } = await import('./shell-edits.js');
        files.push(...(await specsWrittenSince(baseline)));
      }
      return [...new Set(files)];
    },
    finish() {
      memory.clear();
    },
  };
}
