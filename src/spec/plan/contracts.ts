import type { Contract } from './plan.js';

const HEADING = /^\s{0,8}(?:#{1,6} |\*\*|<)?interface[ _-]contracts?\b/i;
const SECTION_END = /^\s{0,8}(?:#{1,2} |<\/?[a-z_]+[ >])/;
const TABLE_RULE = /^[\s|:-]*$/;
const ROUTE = /(?:^|\s)(\/[\w:{[][^\s?`]*)/;
const CALL = /\b(\w{1,80})\(/;
const EVENT = /^([A-Z][a-z]{1,40}[A-Z]\w{1,80}) event\b/;
const SYMBOL =
  /^(?:(?:export|async|function|class|interface|type|def|fn|func) )*([a-z_$][\w$.:-]*)/i;

/** The first code span names what is promised; later ones describe its shape. */
function promisedBy(text: string): string | null {
  const code = /`([^`]{1,300})`/.exec(text)?.[1];
  if (code === undefined)
    return (ROUTE.exec(text) ?? CALL.exec(text) ?? EVENT.exec(text))?.[1] ?? null;
  return ROUTE.exec(code)?.[1] ?? SYMBOL.exec(code)?.[1]?.replace(/[.:-]+$/, '') ?? null;
}

function cellsOf(row: string): string[] {
  return row.split(/(?<!\\)\|/).map((cell) => cell.replaceAll('*', '').trim());
}

/** The rows of a Provider, Consumer, Contract table, and the items under "Interface Contracts". */
export function readContracts(lines: readonly string[]): Contract[] {
  const contracts: Contract[] = [];
  let inSection = false;
  let column = -1;
  for (const [index, text] of lines.entries()) {
    const line = index + 1;
    if (!text.includes('|')) {
      column = -1;
      inSection = HEADING.test(text) || (inSection && !SECTION_END.test(text));
      if (inSection && /^\s*(?:[-*+] |…)/.test(text)) contracts.push({ line, name: null });
    } else if (column < 0) {
      const header = cellsOf(text.toLowerCase());
      if (inSection || header.includes('provider')) column = header.indexOf('contract');
      if (inSection && column < 0) contracts.push({ line, name: null });
    } else if (!TABLE_RULE.test(text)) {
      contracts.push({ line, name: promisedBy(cellsOf(text)[column] ?? '') });
    }
  }
  return contracts;
}
