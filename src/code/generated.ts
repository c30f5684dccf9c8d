import { ignoredAmong } from '../repo/ignored.js';
import type { Snapshot } from '../repo/snapshot.js';

const GENERATED_PATH =
  /(^|[/._-])(auto)?generated([/._]|$)|(^|\/)(gen|\+types|\$types)(\/|\.|$)|(^|\/)(dist|build)\/|[._](gen|pb|pb2|g)\.|(database|supabase)[./]types\./i;
/** `./dist` is the folder that a build writes, unless there is a `dist.ts`. */
const BUILT_MODULE = /(^|\/)(dist|build)(\.|$)/;

const HEADER_CHARACTERS = 500;
const COMMENT = /\/\*[^]*?(\*\/|$)|"""[^]*?("""|$)|(?<=^|\n)[ \t]*(\/\/|#).*/g;
/** What a generator says of the file, and not what a person says of an id or a report. */
const SAYS_GENERATED =
  /@generated\b|\bdo not edit\b|\bdo not modify( (this file|it|by hand|manually|directly)|\W*$)|<auto-?generated|(^\W*|\b(file|code|class|module|types)( (is|was|are|were|has been))? )(auto(matically)?[- ]?generated(\W*$| (by|from|with|file|code|types))|generated (by|from|with|using|automatically))/im;
const ANNOTATED_TYPE = /^(@|\[)([\w.:]+\.)?Generated(Code)?\b/m;

function hasGeneratedHeader(text = ''): boolean {
  const header = text.slice(0, HEADER_CHARACTERS);
  return (
    ANNOTATED_TYPE.test(header) || SAYS_GENERATED.test(header.match(COMMENT)?.join('\n') ?? '')
  );
}

/** Whether a tool writes one of these files, so that it changes without a step that names it. */
export async function isAnyGenerated(
  paths: readonly string[],
  snapshot: Snapshot,
): Promise<boolean> {
  const absent = paths.filter((path) => !snapshot.entries.has(path));
  if (paths.some((it) => GENERATED_PATH.test(it)) || absent.some((it) => BUILT_MODULE.test(it)))
    return true;
  const [ignored, texts] = await Promise.all([
    ignoredAmong(snapshot, absent),
    Promise.all(paths.map((path) => snapshot.text(path))),
  ]);
  return ignored.size > 0 || texts.some((text) => hasGeneratedHeader(text));
}
