// Records the comments that a release leaves on each story, for the test that they still hold.
// BUNDLE_DIR names that release's dist/. Stories that have a recording are left alone.
import assert from 'node:assert';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { openStory, recordingOf, STORIES } from '../__tests__/support/decided.js';
import { reportSchema } from '../src/report/schema.js';

assert(process.env.BUNDLE_DIR, 'Set BUNDLE_DIR to the dist/ of the release.');
mkdirSync(new URL('.', recordingOf('')), { recursive: true });

for (const [name, story] of Object.entries(STORIES)) {
  if (existsSync(recordingOf(name))) continue;
  const { github, pull, commit, options } = await openStory(story);
  let run = await pull.check(options);
  for (const step of story.steps) {
    if (typeof step !== 'string') commit(step);
    run = await (typeof step === 'string'
      ? pull.say('writer', step, options)
      : pull.check(options));
  }
  const json = readFileSync(run.outputs['report-path'] ?? '', 'utf8');
  const { status, alignment_issues: issues } = reportSchema.parse(JSON.parse(json));
  assert(status === 'COMPLETE' && issues.length > 0, `No decision settled ${name}.`);
  const resolutions = [...new Set(issues.map(({ resolution }) => resolution))];
  const recording = { head: pull.head, resolutions, comments: pull.comments };
  writeFileSync(recordingOf(name), `${JSON.stringify(recording, null, 2)}\n`);
  github.stop();
}
