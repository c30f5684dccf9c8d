import { posix } from 'node:path';
import { respelling } from '../../core/correction.js';
import { once } from '../../core/once.js';
import { endsIn, lineageOf } from '../../core/paths.js';
import { nearSpelling } from '../../core/spelling.js';
import { shortened } from '../../core/wording.js';
import { skipOf } from '../../facts/code/repository-code.js';
import { firstCommands } from '../../facts/commands/to-be-run.js';
import type { Context } from '../../facts/context.js';
import { combined } from '../../facts/git/combined.js';
import type { CheckedSpec } from '../../facts/specs/checked.js';
import { createsFile } from '../../spec/steps.js';
import { eachSpec, type Finding, type Rule } from '../rule.js';
import { type Call, callsOf, type Lack, OUTSIDE } from './calls.js';
import { lookUpTargets, MAKEFILES } from './makefiles.js';
import { lookUpScripts, PACKAGE } from './packages.js';

const MAX_FOLDER_DEPTH = 8;

/** Where a command without a `cd` may be meant to run: the root, or a project that the spec is about. */
function likelyFolders({ document, references }: CheckedSpec, calls: Call[]): string[] {
  const paths = [
    document.path,
    ...references.map(({ targetPath, text }) => targetPath ?? text),
    ...document.snippets.flatMap(({ form, text }) =>
      form === 'span' ? text.replace(/^cd /, '') : [],
    ),
    ...calls.flatMap(({ folders }) => folders),
  ];
  return [
    ...new Set(['.', ...paths.flatMap((path) => lineageOf(path).slice(0, MAX_FOLDER_DEPTH))]),
  ];
}

/** The folders in which the feature writes a new manifest, and so decides for itself what is in it. */
function newProjects({ document, siblings }: CheckedSpec, kind: Call['kind']): string[] {
  const names = kind === 'script' ? [PACKAGE] : MAKEFILES;
  return [document, ...siblings]
    .flatMap(({ steps }) => steps)
    .filter((step) => createsFile(step) && names.includes(posix.basename(step.text)))
    .map(({ text }) => posix.dirname(text));
}

function callsToCheck(context: Context, spec: CheckedSpec): Call[] {
  const { merged } = context;
  const isProject = (folder: string): boolean =>
    [PACKAGE, ...MAKEFILES].some((name) => merged.entries.has(posix.join(folder, name)));
  const calls = firstCommands(callsOf(spec.document, isProject), spec, context);
  if (calls.length === 0) return [];
  const isNew = (name: string): boolean =>
    [spec.document, ...spec.siblings].some((it) => it.newScripts().has(name));
  const created = once((kind: Call['kind']) => newProjects(spec, kind));
  const mayRunInNew = ({ kind, anywhere, workspace, folders }: Call): boolean =>
    created(kind).some(
      (it) =>
        anywhere ||
        workspace !== undefined ||
        it === '.' ||
        folders.some((folder) => endsIn(folder, it)),
    );
  const likely = likelyFolders(spec, calls).filter(isProject);
  // Once the spec has gone into a project that is not here, such as a submodule, it may still be there.
  const leaves = calls.findIndex(({ folders }) =>
    folders.some((it) => it !== OUTSIDE && !isProject(it)),
  );
  return calls
    .filter(({ folders, anywhere }, index) =>
      anywhere ? leaves === -1 || index < leaves : folders.every(isProject),
    )
    .filter((call) => !isNew(call.name) && !mayRunInNew(call))
    .map((call) => ({
      ...call,
      folders: call.anywhere ? [...call.folders, ...likely] : call.folders,
    }));
}

const MAX_LIST_LENGTH = 400;

function findingOf({ kind, name, command }: Call, { path, defined }: Lack): Finding {
  const suggestion = nearSpelling(name, defined);
  const list = shortened(defined.join(', '), MAX_LIST_LENGTH) || 'none';
  const correction = suggestion ? `Write \`${suggestion}\` if you mean that` : 'Correct the name';
  return {
    at: command,
    subject: name,
    title: `There is no ${kind} \`${name}\``,
    message: `The spec runs \`${command.words.join(' ')}\`, but \`${path}\` has no such ${kind}.`,
    remedy: `${correction}, or say in the spec that it adds the ${kind} \`${name}\`.`,
    suggestion,
    correction: respelling(name, suggestion),
    fingerprint: path,
    evidence: [{ type: 'FILE_CONTENT', source: path, excerpt: `Its ${kind}s: ${list}` }],
  };
}

export const scriptMissing: Rule = {
  name: 'SCRIPT_MISSING',
  category: 'CONTEXT',
  severity: 'WARN',
  standing: 'earned',
  docs: {
    summary: 'The spec runs a package script or make target that does not exist.',
    description:
      'Reads the `npm`, `pnpm`, `yarn`, `bun` and `make` commands of the spec, follows `cd` and ' +
      'workspace flags, and looks for the name in `package.json` or the makefile. Ticked tasks, ' +
      'and names that the spec or a sibling introduces, raise nothing.',
    wrong: 'Verify with `npm run test:unti`.',
    right: 'Verify with `npm run test:unit`.',
  },
  check: eachSpec(async (spec, context) => {
    const calls = callsToCheck(context, spec);
    if (calls.length === 0) return [];
    const files = combined(context);
    const ofKind = (wanted: Call['kind']): Call[] => calls.filter(({ kind }) => kind === wanted);
    const [script, target] = await Promise.all([
      lookUpScripts(files, ofKind('script'), context.ask(skipOf)),
      lookUpTargets(files, ofKind('target'), context.ask(skipOf)),
    ]);
    const findings = new Map<string, Finding>();
    for (const call of calls) {
      const key = `${call.kind} ${call.name}`;
      const lack = findings.has(key) ? null : { script, target }[call.kind](call);
      if (lack) findings.set(key, findingOf(call, lack));
    }
    return [...findings.values()];
  }),
};
