import { align, foundIn } from '../alignment/align.js';
import { applyCommand } from '../alignment/apply.js';
import { type AlignCommand, isRefusal, OVERRIDE_TOKEN } from '../alignment/command.js';
import type { Concern } from '../core/concern.js';
import type { Inspection } from '../engine/inspection.js';
import { emptyLedger } from '../alignment/ledger.js';
import { openBlockers, type Verdict } from '../alignment/verdict.js';
import { renderPrompt } from '../report/prompt.js';
import { type Asker, createAsker } from './ask.js';
import { openEditor } from './editor.js';

const QUIT: AlignCommand = { verb: 'quit' };

/** Checks, and on a terminal asks what to do about the blockers until none is open. */
export async function settle(
  check: () => Promise<Inspection>,
  { root, interactive }: { root: string; interactive: boolean },
): Promise<{ inspection: Inspection; verdict: Verdict }> {
  let inspection = await check();
  let state = align(foundIn(inspection), emptyLedger(inspection.change.position.head.commit), 0);
  if (!interactive || state.verdict.status === 'COMPLETE') return { inspection, ...state };

  const asker = createAsker();
  try {
    for (let turn = 1; state.verdict.status === 'NEEDS_ALIGNMENT'; turn++) {
      const blockers = openBlockers(inspection.concerns, state.verdict.issues);
      const command = await choose(asker, blockers, () =>
        openEditor(specsOf(blockers, inspection), root),
      );
      const origin = { by: 'you', at: new Date().toISOString(), comment: turn };
      const ledger = applyCommand(state.ledger, command, origin);
      if (command.verb === 'fix' || command.verb === 'update') inspection = await check();
      state = align(foundIn(inspection), isRefusal(ledger) ? state.ledger : ledger, turn);
    }
  } finally {
    asker.close();
  }
  return { inspection, verdict: state.verdict };
}

/** The specs that the blockers are about; all checked specs if they are about none. */
function specsOf(blockers: Concern[], { change }: Inspection): string[] {
  const named = new Set(blockers.flatMap(({ spec }) => spec ?? []));
  return named.size > 0 ? [...named] : change.specs.map(({ document }) => document.path);
}

async function choose(
  asker: Asker,
  blockers: Concern[],
  edit: () => boolean,
): Promise<AlignCommand> {
  const mayAcknowledge = blockers.some(({ drift }) => drift?.fileExists);
  process.stderr.write(renderPrompt(blockers, { mayAcknowledge }));
  const forAll = { ids: [], reason: '' };
  const after = async (request: string, command: AlignCommand): Promise<AlignCommand> =>
    (await asker.ask(`${request}, then press Enter to check again: `)) === null ? QUIT : command;

  for (;;) {
    const answer = await asker.ask(`Choice [f/u/${mayAcknowledge ? 'a/' : ''}i/q]: `);
    const choice = answer?.trim().toLowerCase() ?? 'q';
    const chose = (word: string): boolean => choice === word || choice === word[0];
    if (chose('quit')) return QUIT;
    if (chose('fix')) return after('Fix the codebase', { verb: 'fix', ...forAll });
    if (chose('ack') && mayAcknowledge) return { verb: 'ack', ...forAll };
    if (chose('update')) {
      const update: AlignCommand = { verb: 'update', ...forAll };
      return edit() ? update : after('Edit the spec', update);
    }
    if (chose('ignore')) {
      const token = await asker.ask(`Type ${OVERRIDE_TOKEN} to proceed: `);
      if (token === null) return QUIT;
      if (token.trim() === OVERRIDE_TOKEN) return { verb: 'ignore', ...forAll };
      process.stderr.write('Those are not the exact words. Nothing was overridden.\n');
    }
  }
}
