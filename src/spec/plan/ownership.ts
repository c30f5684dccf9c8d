import type { Zone } from './plan.js';
import { pathsOn } from './path-list.js';

const HEADING = /^[\s#*_-]{0,12}(?:<(?:file_)?ownership>|file ownership\b|ownership[*_:\s]*$)/im;
const LABEL =
  /^[\s*+_-]{0,16}(OWNS?|SHARED|READ[- _]?ONLY|DO[- _]NOT[- _]TOUCH)[*_]{0,2} ?(\([^()]*\))?[*_]{0,2} ?:(?:\*\*(?![/*.])|__)?(.*)$/i;
/** `| OWN | src/cart/ |` */
const ROW = /^\| ?([^|]{1,40}?) *\|([^|]*)\|.*/;
const BULLET = /^\s*[-*+]\s/;
const EXCEPTION = /\b(?:except|unless|other than|apart from|beyond|besides|until)\b/i;
const APPEND_ONLY = /append[- ]only/i;

interface Label {
  access: Zone['access'];
  qualifier: string;
  indent: number;
}

export function announcesOwnership(line: string): boolean {
  return HEADING.test(line);
}

function accessOf(label: string): Zone['access'] {
  if (/^own/i.test(label)) return 'OWN';
  if (/^shared/i.test(label)) return 'SHARED';
  return /^read/i.test(label) ? 'READ-ONLY' : 'DO NOT TOUCH';
}

function zonesOn(text: string, line: number, { access, qualifier }: Label): Zone[] {
  const items = pathsOn(text, line);
  const remarks = items.map(({ remark }) => remark).join('');
  // A ban with an exception in prose cannot be enforced without the risk of a false block.
  const isPartial = (remark: string): boolean =>
    EXCEPTION.test(qualifier + remark) || (EXCEPTION.test(text) && !EXCEPTION.test(remarks));
  return items
    .filter(({ remark }) => access === 'OWN' || access === 'SHARED' || !isPartial(remark))
    .map(({ path, remark }) => ({
      path,
      line,
      access,
      appendOnly: access === 'SHARED' && APPEND_ONLY.test(qualifier + remark),
    }));
}

/** A list goes on in nested bullets, or on the next line after a comma. */
function continues(text: string, above: string, label: Label): boolean {
  const indent = text.search(/\S/);
  return BULLET.test(text) ? indent >= label.indent : indent >= 0 && /[,:]$/.test(above.trimEnd());
}

/**
 * The ownership blocks, one for each domain. Away from an ownership heading a label must be in
 * capitals and outside the tasks: there, "Do not touch:" speaks of that one task.
 */
export function readOwnership(
  lines: readonly string[],
  isInTask: (line: number) => boolean,
): Zone[][] {
  const domains: Zone[][] = [[]];
  let announced = false;
  let label: Label | undefined;
  for (const [index, text] of lines.entries()) {
    const line = index + 1;
    const [, name, qualifier = '', list = ''] = LABEL.exec(text.replace(ROW, '$1:$2')) ?? [];
    if (name && (announced || (name === name.toUpperCase() && !isInTask(line)))) {
      const access = accessOf(name);
      const ownsAlready = domains.at(-1)?.some((zone) => zone.access === 'OWN');
      if (access === 'OWN' && label?.access !== 'OWN' && ownsAlready) domains.push([]);
      label = { access, qualifier, indent: text.search(/\S/) + (BULLET.test(text) ? 1 : 0) };
      domains.at(-1)?.push(...zonesOn(list, line, label));
    } else if (announcesOwnership(text)) {
      announced = true;
      label = undefined;
      domains.push([]);
    } else if (label && continues(text, lines[index - 1] ?? '', label)) {
      domains.at(-1)?.push(...zonesOn(text, line, label));
    } else if (text.trim() !== '') {
      announced = false;
      label = undefined;
    }
  }
  return domains.filter((zones) => zones.length > 0);
}
