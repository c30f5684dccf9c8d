const MIN_RANDOM_LENGTH = 18;

/** A word, a number or a hash of a length that git and SHA-256 give. */
const PLAIN = /^(?:.{0,4}|[A-Z]?[a-z]+\d*|[A-Z]+\d*|[\da-f]{5,12}|\d+|[\da-f]{40}|[\da-f]{64})$/;

/** Sequences of letters that words do not have. */
const UNSPEAKABLE = /q(?![ul])|j[^aeious]|[^aeiouy]{5}|[bcfgkpvw][xzv]|[vz][^aeiouy]/i;

/** Names are made of words, however they are cased; random text is not. */
function looksRandom(text: string): boolean {
  if (text.length < MIN_RANDOM_LENGTH) return false;
  const words = (
    text.match(/[A-Z]?[a-z]{3,}|[A-Z][a-z]{2}|(?:To|By|Id|Of|In|On|Is|As|At)/g) ?? []
  ).filter((word) => /[aeiouy]/i.test(word) && !UNSPEAKABLE.test(word));
  const digitRuns = text.match(/\d+/g) ?? [];
  const wordShare = words.join('').length / text.length;
  const interleavesDigits = digitRuns.length >= Math.max(3, text.length / 10);
  const mixesCase = (text.match(/[a-z]\d*[A-Z]/g) ?? []).length >= 2;
  return (mixesCase && wordShare < 0.55) || (interleavesDigits && wordShare < 0.75);
}

function maskRun(run: string, mask: string): string {
  const segments = run.split(/[/_+=-]/);
  const isPathOrName = segments.filter((segment) => /^[a-z]{3,}$/.test(segment)).length >= 2;
  if (isPathOrName) {
    return run.replace(/[^/_+=-]+/g, (part) =>
      !PLAIN.test(part) && looksRandom(part) ? mask : part,
    );
  }
  return looksRandom(segments.filter((segment) => !PLAIN.test(segment)).join('')) ? mask : run;
}

/** Masks what looks like a generated key. Paths, names, commit hashes and ids survive. */
export function maskRandomText(text: string, mask: string): string {
  return text.replace(/[\w+/-]{20,}={0,2}/g, (run) => maskRun(run, mask));
}
