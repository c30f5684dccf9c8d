import { type Format, inSameFolder, lowerCaseName } from './format.js';

function epicOf(story: string): string | undefined {
  return /\d+/.exec(lowerCaseName(story))?.[0];
}

export const bmad: Format = {
  specs: [
    'docs/stories/*.md',
    '_bmad-output/implementation-artifacts/[0-9]*.md',
    '!**/*{retrospective,-retro-,-retro.}*',
  ],
  guesses: [
    '{docs/stories,docs/sprint-artifacts,_bmad-output/implementation-artifacts}/**',
    '_bmad-output/**/*{tech-spec,architecture}*',
  ],
  docTypes: { prd: ['{docs,_bmad-output,_bmad-output/planning-artifacts}/prd.md'] },
  standsAlone: true,
  siblingTest(spec) {
    const isStory = inSameFolder(spec);
    const epic = epicOf(spec);
    return (path) => epic !== undefined && isStory(path) && epicOf(path) === epic;
  },
};
