import { once } from '../../core/once.js';
import { escapePattern } from '../../core/pattern.js';
import type { Context } from '../context.js';

const NAME_THE_PROJECT = ['README.md', 'package.json', 'go.mod', 'Cargo.toml', 'pyproject.toml'];
/** The first title, module or package name of one of those files. */
const OWN_NAME = /^(?:# |module \S*\/|\s*"?name"? ?[:=] ?"(?:@[\w-]+\/)?)([\w. -]+)"?,?\r?$/m;

async function namingTexts({ merged }: Context): Promise<string[]> {
  const texts = await Promise.all(NAME_THE_PROJECT.map((file) => merged.text(file)));
  return texts.filter((text) => text !== undefined);
}

/** The names that the project gives itself, spelt as its folder would be. */
async function ownNames({ ask }: Context): Promise<string[]> {
  const names = (await ask(namingTexts)).flatMap((text) => OWN_NAME.exec(text)?.[1] ?? []);
  return names.map((name) => name.trim().toLowerCase().replaceAll(' ', '-'));
}

/** `cd shop` may enter the clone itself, whose name git does not keep. */
export async function mayBeCheckoutName(path: string, { ask }: Context): Promise<boolean> {
  const name = new RegExp(`(/|^# |name"? ?[:=] ?"|^cd )${escapePattern(path)}(?![\\w/-])`, 'im');
  if (path.includes('/')) return false;
  return (
    (await ask(ownNames)).includes(path) || (await ask(namingTexts)).some((it) => name.test(it))
  );
}

/** What `/home/dev/shop/web` is from the root, if the project calls itself `shop`. Otherwise null. */
export function pathInCheckout({ merged, ask }: Context): (path: string) => Promise<string | null> {
  return once(async (path: string) => {
    if (!/^([/~]|[A-Z]:)/.test(path)) return null;
    const names = await ask(ownNames);
    const segments = path.split(/[/\\]/).filter(Boolean);
    const isHere = (first: string | undefined): boolean =>
      first === undefined || merged.entries.has(first) || merged.index.hasRootFolder(first);
    const root = segments.findLastIndex(
      (it, at) => names.includes(it.toLowerCase()) && isHere(segments[at + 1]),
    );
    return root < 0 ? null : segments.slice(root + 1).join('/') || '.';
  });
}
