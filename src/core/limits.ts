export const MAX_SPEC_BYTES = 2_000_000;
export const MAX_SPECS = 500;
/** Other files are read whole up to this size, and not at all past it. */
export const MAX_FILE_BYTES = 2_000_000;
/** How far back a missing file is looked for in base's history. */
export const RECENT_COMMITS = 300;
