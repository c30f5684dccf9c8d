import type { Format } from './format.js';

const FOLDERS = '{,docs/}{design,adr,adrs,rfcs,proposals,specs}';
const USUAL_NAMES =
  '{design,designs,adr,adrs,rfc,rfcs,decisions,proposals,enhancements,spec,specs}';

/** RFCs, ADRs and other documents that stand alone. */
export const design: Format = {
  specs: [`${FOLDERS}/*.md`, 'docs/{prd,debug}/*.md', '!**/README.md'],
  guesses: [
    `${USUAL_NAMES}/**`,
    `**/{doc,docs}/**/${USUAL_NAMES}/**`,
    '**/{adr,adrs,decisions}/{,adr-,adr_}[0-9]*',
    '**/*{-,_,.}{plan,design,spec}.{md,mdx}',
    '**/{plan,tasks}.md',
  ],
  docTypes: { prd: ['docs/prd/**'], debug: ['docs/debug/**'] },
  archive: [`${FOLDERS}/{implemented,archive,archived}/**`, 'docs/debug/resolved/**'],
};
