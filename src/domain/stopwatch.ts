/** Each call gives the whole milliseconds since the last one. */
export function startStopwatch(): () => number {
  let last = performance.now();
  return () => {
    const lap = Math.round(performance.now() - last);
    last += lap;
    return Math.max(0, lap);
  };
}
