import { flatMapAsync, groupBy } from '../../core/group.js';
import type { Context } from '../../facts/context.js';
import { archiveOf, changeOf, placeForDelta } from '../../spec/openspec/paths.js';
import {
  readDelta,
  type Stray,
  strayInMainSpec,
  straysInDelta,
} from '../../spec/openspec/requirements.js';
import type { Finding } from '../rule.js';
import { listed } from '../wording.js';
import { atDelta, type Delta, deltaFilesOf } from './deltas.js';

function wording(kind: Stray['kind'], names: string): Pick<Finding, 'message' | 'remedy'> {
  return kind === 'half a rename'
    ? {
        message: `The delta has only one side of a rename for ${names}.`,
        remedy: 'Write each rename as a `FROM:` line with its `TO:` line after it.',
      }
    : {
        message: `Archiving passes over what stands under no delta heading, so it would lose ${names}.`,
        remedy: 'Correct the heading above it to one such as `## ADDED Requirements`.',
      };
}

/** One finding for each kind of line in a delta that OpenSpec cannot apply. */
export function strayFindings(delta: Delta, text: string, context: Context): Finding[] {
  return [...groupBy(straysInDelta(text), ({ kind }) => kind)].flatMap(([kind, strays]) =>
    strays.slice(0, 1).map(({ name, line }) => ({
      ...atDelta(delta, line, context),
      ...wording(kind, listed(strays.map((it) => it.name))),
      subject: name,
      title: `OpenSpec could not archive \`${name}\``,
      fingerprint: `${delta.path} ${kind}`,
    })),
  );
}

/** OpenSpec writes no malformed spec, so an archived delta of one was copied in by hand. */
function isKeptByHand({ path }: Delta, { merged }: Context): boolean {
  const ending = `/${path.slice(changeOf(path)?.length)}`;
  return merged.entries.startingWith(archiveOf(path)).some((it) => it.endsWith(ending));
}

export function malformedMainSpec(delta: Delta, text: string, context: Context): Finding[] {
  const stray = strayInMainSpec(text);
  if (!stray) return [];
  const { mainSpec } = delta;
  const fault =
    stray.kind === 'delta heading'
      ? "is a delta's heading"
      : stray.kind === 'repeated'
        ? 'is there twice'
        : 'is not under `## Requirements`';
  return [
    {
      ...atDelta(delta, 1, context),
      subject: mainSpec,
      title: `OpenSpec could not apply a delta to \`${mainSpec}\``,
      message: `It refuses a malformed main spec, and at line ${stray.line} \`${stray.name}\` ${fault}.`,
      remedy: `In \`${mainSpec}\`, put each requirement once under one \`## Requirements\`.`,
      fingerprint: delta.path,
      ...(isKeptByHand(delta, context) && { atMost: 'INFO' }),
    },
  ];
}

export function misplacedDeltas(context: Context): Promise<Finding[]> {
  return flatMapAsync(context.ask(deltaFilesOf), async (path) => {
    const place = placeForDelta(path);
    if (!place || readDelta((await context.merged.text(path)) ?? '').length === 0) return [];
    return [
      {
        ...atDelta({ path }, 1, context),
        subject: path,
        title: `OpenSpec could not archive \`${path}\``,
        message: "It reads a delta only from the `spec.md` in a capability's folder.",
        remedy: `Move its requirements to \`${place}\`.`,
      },
    ];
  });
}
