// Loaded into a run of the Action, so that a test need not wait out a request's real time limit.
const { AbortSignal } = globalThis;
const timeout = AbortSignal.timeout.bind(AbortSignal);
AbortSignal.timeout = (milliseconds) => timeout(Math.min(milliseconds, 1500));
