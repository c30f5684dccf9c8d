/** Seeded, so that a failure repeats. `FUZZ_RUNS` and `FUZZ_SEED` make a longer or another run. */
export const PROPERTY = {
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FUZZ_RUNS ?? 200),
};
