import { neededTools } from '../../facts/claims/tool.js';
import { eachAbsent } from '../absent.js';
import type { Rule } from '../rule.js';

export const toolUndeclared: Rule = {
  name: 'TOOL_UNDECLARED',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'earned',
  docs: {
    summary: 'The spec runs a tool that no manifest declares and no step installs.',
    description:
      'Knows the common test runners, linters and migration tools of Node and Python, in the ' +
      "spec's commands and in the `package.json` scripts that it writes. A mention in any manifest " +
      'of the repository is enough. A Python tool counts only behind `uv run`, `poetry run` or `pdm run`.',
    wrong: 'Run `npx vitest run`, in a project that tests with Jest.',
    right: 'Run `npx jest`.',
  },
  check: eachAbsent(neededTools, ({ at, name, ecosystem }, { near }) => ({
    subject: name,
    title: `\`${name}\` is not a dependency`,
    message: `The spec runs \`${at.words.join(' ')}\`. No \`${ecosystem.manifest}\` declares \`${name}\`, and no step installs it.`,
    remedy: `${near ? `Use \`${near}\`, which the project has, or add` : 'Add'} a step that installs \`${name}\`.`,
  })),
};
