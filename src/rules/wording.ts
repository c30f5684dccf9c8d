import type { CodeIndex } from '../code/code-index.js';
import type { Declared } from '../code/lookup.js';
import type { Evidence } from '../core/concern.js';
import { lineEvidence } from './evidence.js';

const MAX_LISTED = 12;

export function listed(names: readonly string[], limit = MAX_LISTED): string {
  const unique = [...new Set(names)];
  const rest = unique.length - limit;
  const shown = unique.slice(0, limit).map((name) => `\`${name}\``);
  return shown.join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

/** `otherwise` is an order, in lower case. */
export function remedyWith(suggestion: string | null, otherwise: string): string {
  return suggestion === null
    ? `Correct it, or ${otherwise}.`
    : `If you mean \`${suggestion}\`, write that. If not, ${otherwise}.`;
}

export async function declarationEvidence(
  { path, definition }: Declared,
  code: CodeIndex,
): Promise<Evidence[]> {
  const line = (await code.files.text(path))?.split('\n')[definition.line - 1];
  return line === undefined ? [] : [lineEvidence(path, definition.line, line)];
}
