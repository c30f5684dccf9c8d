/** Each call gives the whole milliseconds since the last one. */
export function startStopwatch(): () => number {
  let last = Date.now();
  return () => {
    const lap = Date.now() - last;
    last += lap;
    return Math.max(0, lap);
  };
}
