import type { Format } from './format.js';

const FOLDERS = '{,docs/}{design,adr,adrs,rfcs,proposals,specs}';

/** RFCs, ADRs and other documents that stand alone. */
export const design: Format = {
  specs: [`${FOLDERS}/*.md`, 'docs/{prd,debug}/*.md', '!**/*template*', '!**/README.md'],
  docTypes: { prd: ['docs/prd/**'], debug: ['docs/debug/**'] },
  archive: [`${FOLDERS}/{implemented,archive,archived}/**`, 'docs/debug/resolved/**'],
};
