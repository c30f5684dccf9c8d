/** Where builds put what they write, at the root of a project. */
export const OUTPUT_FOLDERS = 'build out target coverage tmp temp log logs'.split(' ');

/** What tools keep for themselves, and what their templates cite. Few repositories commit it all. */
export const TOOL_FOLDERS = `.git .cache .next __pycache__ worktrees .worktrees
  .specify .claude .cursor .codex .gemini .kiro .bmad-core _bmad`.split(/\s+/);
