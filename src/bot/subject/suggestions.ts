import { isOpen, type Verdict } from '../../alignment/verdict.js';
import type { Concern } from '../../core/concern.js';
import { sha256 } from '../../core/digest.js';
import { spansOfFix } from '../../engine/fix.js';
import type { Inspection } from '../../engine/inspection.js';
import type { Spec } from '../../facts/specs/checked.js';
import { editText } from '../../integrations/edit-text.js';
import { renderSuggestion } from '../../report/replies.js';
import type { Suggestion } from '../run.js';

/** Each one notifies people. More follow as these are applied. */
const MAX_SUGGESTIONS = 20;

async function suggestionsIn(
  { document: { path }, addedLines }: Spec,
  concerns: Concern[],
  { merged, redact }: Inspection,
): Promise<Suggestion[]> {
  const edits = concerns.flatMap(({ fix, location, title }) =>
    fix && location?.path === path ? spansOfFix(fix).map((at) => ({ ...fix, ...at, title })) : [],
  );
  if (edits.length === 0 || merged.entries.get(path)?.kind !== 'file') return [];
  // The file's own text, since a suggestion replaces the whole line.
  const text = (await merged.text(path)) ?? '';
  const { bytes, made } = editText(Buffer.from(text), edits);
  const before = text.split(/\r?\n/);
  const after = bytes.toString().split(/\r?\n/);
  return after.flatMap((fixed, index) => {
    const line = index + 1;
    // GitHub takes a comment only on a line of the diff.
    if (fixed === before[index] || !addedLines.has(line)) return [];
    if (redact(fixed) !== fixed || /[\r\uFFFD]/.test(fixed)) return [];
    // Without the line's number, so that it is not offered again when the line moves.
    const twins = before.slice(0, index).filter((other) => other === before[index]).length;
    const key = sha256(JSON.stringify([path, before[index], fixed, twins])).slice(0, 16);
    const titles = made.filter((edit) => edit.line === line).map(({ title }) => title);
    return { key, path, line, text: renderSuggestion([...new Set(titles)], fixed) };
  });
}

/** One for each line that the fixes of unsettled concerns change. */
export async function suggestionsFor(
  inspection: Inspection,
  { issues }: Verdict,
): Promise<Suggestion[]> {
  const { settings, specs } = inspection.change;
  if (!settings.suggestions) return [];
  const settled = issues.filter((issue) => !isOpen(issue)).map(({ concern_id }) => concern_id);
  const concerns = inspection.concerns.filter(({ id }) => !settled.includes(id));
  const all = await Promise.all(specs.map((spec) => suggestionsIn(spec, concerns, inspection)));
  return all.flat().slice(0, MAX_SUGGESTIONS);
}
