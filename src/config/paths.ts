/** Where the settings are looked for, in this order. */
export const SETTINGS_PATHS = [
  '.github/pre-gauntlet.yml',
  '.github/pre-gauntlet.yaml',
  'pyproject.toml',
];
