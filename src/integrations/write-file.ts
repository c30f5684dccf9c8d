import {
  existsSync,
  lstatSync,
  mkdirSync,
  readlinkSync,
  realpathSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';

export function isLink(path: string): boolean {
  // Below a file, `lstatSync` throws whatever its options say.
  if (!existsSync(`${dirname(path)}/`)) return false;
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}

/** Where a symbolic link leads, even if no file is there yet. Any other path is its own target. */
export function targetOf(path: string): string {
  if (!isLink(path)) return path;
  // It throws on a loop of links.
  if (statSync(path, { throwIfNoEntry: false })) return realpathSync(path);
  return targetOf(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}

/** Replaces a file whole or not at all. Its mode and owner stay, and so does a symbolic link to it. */
export function writeAtomically(path: string, content: string | Uint8Array): void {
  const target = targetOf(path);
  if (statSync(target, { throwIfNoEntry: false })?.isFile() === false)
    throw new Error('it is not a regular file');
  mkdirSync(dirname(target), { recursive: true });
  // The library takes a short write, as on a full disk, for a whole one. `writeFileSync` throws.
  writeFileAtomic.sync(target, '', {
    tmpfileCreated(draft) {
      writeFileSync(draft, content);
    },
  });
}
