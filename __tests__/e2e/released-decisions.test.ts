import { readFileSync } from 'node:fs';
import { expect } from '@jest/globals';
import { openStory, recordingOf, STORIES } from '../support/decided.js';
import { scenario } from '../support/scenario.js';
import { cart } from '../support/shop.js';

// The recordings are the comments that release 2ae7d1a left. See scripts/record-decisions.ts.
const cases = [
  ...Object.keys(STORIES).map((name) => ({ name, later: null })),
  { name: 'feature-ack', later: cart(3) },
];
for (const { name, later } of cases) {
  const story = STORIES[name];
  const when = later ? ' after another edit on base' : '';
  scenario(`what the released version recorded for ${name} still holds${when}`, async () => {
    const recorded = JSON.parse(readFileSync(recordingOf(name), 'utf8'));
    const { github, pull, commit, options } = await openStory({ ...story, review: [] });
    for (const step of story.steps) if (typeof step !== 'string') commit(step);
    expect(pull.head).toBe(recorded.head);
    github.state.comments.push(...recorded.comments);
    if (later) github.push(later);

    const { outputs } = await pull.check(options);
    const report = JSON.parse(readFileSync(outputs['report-path'], 'utf8'));
    const resolutions = new Set(report.alignment_issues.map(({ resolution }) => resolution));
    expect([...resolutions]).toEqual(recorded.resolutions);
    expect([pull.status?.state, pull.replies]).toEqual(['success', []]);
    expect(pull.botComment?.body).not.toContain('were lost');
  });
}
