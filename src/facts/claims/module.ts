import { posix } from 'node:path';
import { type BuildTool, folderNames, GRADLE, MAVEN } from '../../code/scripts/modules.js';
import { unreadManifest } from '../../code/skip.js';
import { fileNameOf } from '../../core/paths.js';
import { nearSpelling } from '../../core/spelling.js';
import { codeOf } from '../code/repository-code.js';
import { type ClaimKind, unknown } from './claim.js';
import type { NeedClaim } from './need.js';

/** A module of Maven, or a project of Gradle. */
export const MODULE: ClaimKind<NeedClaim, BuildTool> = {
  noun: 'module',
  async lookUp({ name, need }, { context }) {
    const { files } = context.ask(codeOf);
    const tool = need.kind === 'Maven module' ? MAVEN : GRADLE;
    const written = posix.join(name, '.').replace(/\/pom\.xml$/, '');
    const folders = folderNames(tool.manifests.flatMap((it) => files.named(it)));
    if (written === '.' || folders.some((it) => tool.picks(written, it))) return { is: 'found' };

    const lists = tool.lists.flatMap((it) => files.named(it));
    const texts = await Promise.all(lists.map((path) => files.text(path)));
    const listed = texts.map((text) => (text === undefined ? null : tool.namesIn(text)));
    const names = [...folders, ...listed.flatMap((it) => it ?? [])];
    if (names.some((it) => tool.picks(written, it))) return { is: 'found' };
    const unread = lists.filter((_, index) => !listed[index]);
    for (const path of unread) files.skip(...unreadManifest(path));
    return lists.length === 0 || unread.length > 0
      ? unknown('no list of the modules can be read')
      : { is: 'absent', lack: tool, near: nearSpelling(written, names.map(fileNameOf)) };
  },
  plannedBy: ({ name }, { manifests, lists }, { effects }) =>
    effects.writes(`${name}/`) ??
    effects.newManifests(...manifests)[0]?.by ??
    lists.map((it) => effects.writes(it)).find(Boolean),
};
