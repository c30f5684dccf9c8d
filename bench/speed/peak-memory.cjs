// Loaded before the measured program; reports its peak resident size in kilobytes, and its CPU time.
process.on('exit', () => {
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  process.stderr.write(`peak ${maxRSS} cpu ${userCPUTime + systemCPUTime}\n`);
});
