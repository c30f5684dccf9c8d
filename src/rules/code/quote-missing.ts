import { type CodeIndex, withTheirMembers } from '../../code/code-index.js';
import type { Definition } from '../../code/model.js';
import { nearestName } from '../../code/nearest.js';
import { lackedBy, nearestLine, type QuotedLine, quotedLines } from '../../code/quotes.js';
import { counted } from '../../core/wording.js';
import {
  outlinedFiles,
  outlines,
  type QuotationClaim,
  quotations,
} from '../../facts/claims/quotation.js';
import { placeIn } from '../../facts/code/proposals.js';
import { codeOf } from '../../facts/code/repository-code.js';
import type { Context } from '../../facts/context.js';
import { allOf, eachAbsent, type Wording } from '../absent.js';
import { lineEvidence } from '../evidence.js';
import type { Rule } from '../rule.js';
import { listed, remedyWith } from '../wording.js';

async function misquoted(
  { at, paths }: QuotationClaim,
  lacked: QuotedLine[],
  { merged }: Context,
): Promise<Wording | null> {
  const [first] = lacked;
  if (!first) return null;
  const lines = quotedLines(at.text);
  const candidates = await Promise.all(
    paths.map(async (path) => {
      const now = (await merged.text(path)) ?? '';
      return { path, near: nearestLine(now, first.text), misses: lackedBy(now, lines).length };
    }),
  );
  const [{ path, near } = { path: '', near: null }] = candidates.sort(
    (a, b) => a.misses - b.misses || (a.near?.edits ?? 1e3) - (b.near?.edits ?? 1e3),
  );
  const others = paths.length > 1 ? ', nor does another file of its task' : '';
  return {
    at: placeIn(at, first.line),
    subject: first.text,
    path,
    fingerprint: path,
    title: `The quoted code is not in \`${path}\``,
    message: `\`${path}\` does not have \`${first.text}\`${others}. It lacks ${lacked.length} of ${counted(lines.length, 'quoted line')}.`,
    remedy: 'Read the file again, and quote what it says now.',
    suggestion: near?.text,
    evidence: near ? [lineEvidence(path, near.line, near.text)] : [],
  };
}

async function misoutlined(
  { at, paths: [path = ''] }: QuotationClaim,
  lacked: Definition[],
  code: CodeIndex,
): Promise<Wording | null> {
  if (!lacked[0]) return null;
  const { name, line, owner } = lacked[0];
  const real = withTheirMembers((await code.files.source(path))?.definitions ?? []);
  const suggestion = nearestName(
    name,
    real.flatMap((it) => (it.owner === owner ? it.name : [])),
  );
  const homes = owner ? [] : ((await code.declarations(name)) ?? []).map((it) => it.path);
  const elsewhere = homes.length > 0 ? ` \`${name}\` is declared in ${listed(homes)}.` : '';
  return {
    at: placeIn(at, line),
    subject: name,
    path,
    fingerprint: path,
    title: `\`${name}\` is not in \`${path}\``,
    message: `The spec copies declarations from \`${path}\`, which lacks ${listed(lacked.map((it) => it.name))}.${elsewhere}`,
    remedy: remedyWith(suggestion, 'copy them from the file again'),
    suggestion,
  };
}

export const quoteMissing: Rule = {
  name: 'QUOTE_MISSING',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'earned',
  docs: {
    summary: 'The spec quotes code that is not in its file.',
    description:
      'Text to replace, a "before" block or the old side of a diff has a line that is in its file on neither base nor the branch, and that no earlier step writes. Spacing, quotes and comments do not count. Of declarations that are copied "from" a file, only the names must be there.',
    wrong: 'In `src/auth.ts`, replace `return user.trim();`, when the file has `return user;`',
    right: 'In `src/auth.ts`, replace `return user;`',
  },
  check: allOf(
    eachAbsent(quotations, (claim, { lack }, context) => misquoted(claim, lack.lines, context)),
    eachAbsent(outlines, (claim, { lack }, { ask }) => misoutlined(claim, lack, ask(codeOf))),
    eachAbsent(outlinedFiles, ({ name }, { near }) => ({
      subject: name,
      path: name,
      title: `\`${name}\` does not exist`,
      message: `The spec copies code from \`${name}\`, which is not there and which no step creates.`,
      remedy: remedyWith(near, 'copy the code from the file that has it'),
    })),
  ),
};
