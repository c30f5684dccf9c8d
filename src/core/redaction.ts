import { maskRandomText } from './entropy.js';
import { compilePattern } from './pattern.js';
import { maskAssignments } from './secret-assignments.js';
import { secrecyOf } from './secret-names.js';
import { MASK, maskSecretShapes, URL_PASSWORD } from './secret-shapes.js';

export type Redact = (text: string) => string;

/** Masking a shorter value would shred ordinary text. */
const MIN_SECRET_LENGTH = 6;
const SHORT_WORD = /^(?:[a-z]{0,7}|\d{0,7})$/i;

/** What `shortened` and the digest of a command's output put where they cut. */
const CUT_MARK = /( \[…\]|…)/;

/** The values of variables whose names say that they are secret, and the passwords in URLs. */
export function secretsIn(env: Record<string, string | undefined>): string[] {
  return Object.entries(env)
    .flatMap(([name, value = '']) => {
      const isSecret = ['sure', 'likely'].includes(secrecyOf(name) ?? '');
      return isSecret ? [value] : (value.match(URL_PASSWORD) ?? []);
    })
    .filter((value) => !SHORT_WORD.test(value));
}

/** A secret as programs print it. Output is kept by the line, so each line counts alone too. */
function formsOf(secret: string): string[] {
  const encoded = new URLSearchParams({ '': secret }).toString().slice(1);
  return [
    secret,
    Buffer.from(secret).toString('base64'),
    JSON.stringify(secret).slice(1, -1),
    encoded,
    // A private key's first line must stay, since it shows where other keys start.
    ...secret.split(/\s*\n\s*/).filter((line) => !line.startsWith('-----')),
  ];
}

/** A value with spaces can be cut between its words before it gets here. */
function maskCutValue(text: string, value: string): string {
  const pieces = text.split(CUT_MARK);
  return pieces
    .map((piece, index) => {
      const start = piece.lastIndexOf(value.slice(0, MIN_SECRET_LENGTH));
      const isCut = index < pieces.length - 1 && start >= 0 && value.startsWith(piece.slice(start));
      return isCut ? piece.slice(0, start) + MASK : piece;
    })
    .join('');
}

function percentDecoded(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (bytes) =>
    Buffer.from(bytes.replaceAll('%', ''), 'hex').toString(),
  );
}

export function createRedactor(known: { secrets: string[]; patterns: string[] }): Redact {
  const forms = known.secrets
    .map((secret) => secret.trim())
    .filter((secret) => secret.length >= MIN_SECRET_LENGTH)
    .flatMap(formsOf);
  const values = [...new Set(forms)]
    .filter((value) => value.length >= MIN_SECRET_LENGTH)
    .sort((one, other) => other.length - one.length);
  const patterns = known.patterns.map((pattern) => compilePattern(pattern, 'gm'));

  const maskPlain = (text: string): string => {
    let masked = text;
    for (const value of values) masked = masked.replaceAll(value, MASK);
    if (CUT_MARK.test(masked)) masked = values.reduce(maskCutValue, masked);
    for (const pattern of patterns) masked = masked.replace(pattern, (found) => found && MASK);
    return maskAssignments(maskSecretShapes(masked));
  };
  // Encoders differ in what they escape, so an encoded word is decoded and judged again.
  const maskEncoded = (word: string): string => {
    const readings = [word, word.replaceAll('+', ' ')].map(percentDecoded);
    return readings.some((text) => maskPlain(text) !== text) ? MASK : word;
  };
  return (text) =>
    maskRandomText(maskPlain(text).replace(/(?<!\S)\S*?%[\da-f]{2}\S*/gi, maskEncoded), MASK);
}
