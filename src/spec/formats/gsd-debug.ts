import type { Format } from './format.js';

export const gsdDebug: Format = {
  specs: ['.planning/debug/*.md', '!.planning/debug/knowledge-base.md'],
  docTypes: { debug: ['.planning/debug/**'] },
  archive: ['.planning/debug/resolved/**'],
};
