import { affectsSettings } from '../../config/load.js';
import { ConfigError } from '../../core/errors.js';
import { combined } from '../../facts/git/combined.js';
import { settingsIn } from '../../repo/settings-files.js';
import type { Rule } from '../rule.js';

export const configInvalid: Rule = {
  name: 'CONFIG_INVALID',
  category: 'CONFIG',
  severity: 'BLOCKER',
  standing: 'measures',
  docs: {
    summary: 'The pull request would leave the settings invalid.',
    description:
      'Settings are read from base, so a mistake in them would show only after the merge, and then on every pull request. This rule applies with or without a spec.',
    wrong: 'build_comand: [npm, run, build]',
    right: 'build_command: [npm, run, build]',
  },
  async check(context) {
    const { configPath } = context.request;
    const touched = context.position.branchChanges.flatMap(({ path, oldPath }) => [path, oldPath]);
    let path = touched.find((it) => affectsSettings(it, configPath));
    if (path === undefined) return [];
    try {
      await context.loadSettings(
        (file) => settingsIn(combined(context))((path = file)),
        configPath,
      );
      return [];
    } catch (error) {
      if (!(error instanceof ConfigError)) throw error;
      const { message } = error;
      return [
        {
          subject: path,
          file: path,
          title: `The settings in \`${path}\` would not load`,
          message,
          remedy: 'Correct the settings on this branch. Once merged, they would stop every check.',
          evidence: [{ type: 'FILE_CONTENT', source: path, excerpt: message }],
          fingerprint: message,
        },
      ];
    }
  },
};
