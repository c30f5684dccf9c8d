import { ignoredAmong } from '../repo/ignored.js';
import type { Snapshot } from '../repo/snapshot.js';

const GENERATED_PATH =
  /generated|(^|\/)(gen|dist|build|\+types|\$types)(\/|\.|$)|[._](gen|pb|pb2|g)\.|(database|supabase)[./]types\./i;
const GENERATED_HEADER = /do not (edit|modify)|@generated|auto-?generated|generated (by|from)/i;
const HEADER_CHARACTERS = 500;

/** Whether a tool writes one of these files, so that it changes without a step that names it. */
export async function isAnyGenerated(
  paths: readonly string[],
  snapshot: Snapshot,
): Promise<boolean> {
  if (paths.some((path) => GENERATED_PATH.test(path))) return true;
  const [ignored, texts] = await Promise.all([
    ignoredAmong(
      snapshot,
      paths.filter((path) => !snapshot.entries.has(path)),
    ),
    Promise.all(paths.map((path) => snapshot.text(path))),
  ]);
  return (
    ignored.size > 0 ||
    texts.some((it = '') => GENERATED_HEADER.test(it.slice(0, HEADER_CHARACTERS)))
  );
}
