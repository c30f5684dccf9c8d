import { posix } from 'node:path';
import { isTest } from '../../../core/file-kinds.js';
import { folderOf } from '../../../core/paths.js';
import { escapePattern } from '../../../core/pattern.js';
import { STANDARD_LIBRARY } from '../../../vocabulary/built-in.js';
import type { CodeFiles } from '../../files.js';
import type { Lookup, Module } from '../../lookup.js';
import { FIXTURES } from '../../model.js';
import { isDependency, unreadManifest } from '../../skip.js';
import type { Resolve } from '../language.js';
import { homeOfFixture } from './fixtures.js';
import { dependenciesAt, holdsProject, manifestsAbove, normalised } from './manifests.js';
import { rootsOf } from './roots.js';

/** Well-known modules whose name is no part of their distribution's. */
const DISTRIBUTIONS: Partial<Record<string, string>> = {
  ...{ PIL: 'pillow', bs4: 'beautifulsoup4', cv2: 'opencv', fitz: 'pymupdf', git: 'gitpython' },
  ...{ sklearn: 'scikit_learn', skimage: 'scikit_image', rest_framework: 'djangorestframework' },
  ...{ bson: 'pymongo', Crypto: 'pycryptodome', MySQLdb: 'mysqlclient', google: 'protobuf' },
  ...{ mpl_toolkits: 'matplotlib', pythoncom: 'pywin32', pywintypes: 'pywin32' },
  ...{ win32api: 'pywin32', win32com: 'pywin32', pkg_resources: 'setuptools' },
  // These come with the package that they are mapped to.
  ...{ pydantic: 'fastapi', starlette: 'fastapi', anyio: 'httpx', botocore: 'boto3' },
  ...{ numpy: 'pandas', werkzeug: 'flask', jinja2: 'flask', click: 'typer', urllib3: 'requests' },
};

/** `corsheaders` comes from `django-cors-headers`. */
function joined(name: string): string {
  return name.replaceAll('_', '');
}

function moduleAtPath(specifier: string, path: string, files: CodeFiles): Module | undefined {
  const file = [`${path}/__init__.py`, `${path}.py`, `${path}/__init__.pyi`, `${path}.pyi`].find(
    (it) => files.has(it),
  );
  if (!file && !files.index.hasRootFolder(path)) return undefined;
  return {
    specifier,
    files: file ? [file] : [],
    folder: file?.startsWith(`${path}.`) ? undefined : `${path}/`,
    submodule: (name) => moduleAtPath(`${specifier}.${name}`, `${path}/${name}`, files),
  };
}

function moduleUnder(root: string, specifier: string, files: CodeFiles): Lookup<Module> {
  const path = posix
    .join(root, specifier.replace(/^\.+/, '').replaceAll('.', '/'))
    .replace(/\/$/, '');
  const found = moduleAtPath(specifier, path, files);
  if (found) return { found };
  if (path === '.' || files.has(`${path}.pyx`)) return { unknown: 'it is no Python file' };
  return { absent: { kind: 'module', name: specifier, expected: [`${path}.py`, `${path}/`] } };
}

async function packageNamed(
  top: string,
  importer: string | null,
  manifests: string[],
  declared: (string[] | null)[],
  files: CodeFiles,
): Promise<Lookup<Module>> {
  const names = declared.flatMap((it) => it ?? []);
  const [manifest] = manifests;
  if (!manifest || importer === null) return { unknown: 'no manifest lists its dependencies' };
  const stems = [normalised(top), DISTRIBUTIONS[top] ?? []].flat();
  const isProvided = names.some((name) =>
    stems.some((stem) => joined(name).includes(joined(stem)) || stem.startsWith(`${name}_`)),
  );
  if (isProvided) return { unknown: 'it is a dependency' };
  // Scripts and tests often put a folder on the path themselves.
  if (files.named(`${top}.py`).length > 0 || files.index.hasFolder(top))
    return { unknown: 'it may be on the path' };
  const users = await files.search(
    new RegExp(`(import|from) ${top}\\b`),
    (it) => it.endsWith('.py'),
    isDependency(top),
  );
  if (users?.length !== 0) return { unknown: 'the code imports it already' };
  const unread = manifests.filter((_, index) => !declared[index]);
  for (const path of unread) files.skip(...unreadManifest(path));
  if (unread.length > 0) return { unknown: 'a manifest was not read' };
  return { absent: { kind: 'package', name: top, importer, manifest, declared: names } };
}

/**
 * Whether other projects may add modules to the package: it asks for that, or it has no
 * `__init__.py` and a dependency or another project's folder goes by its name.
 */
async function isShared(
  top: string,
  root: string,
  dependencies: string[],
  files: CodeFiles,
): Promise<boolean> {
  const init = `${root}${top}/__init__.py`;
  if (files.has(init))
    return /\b(extend_path|declare_namespace)\(/.test((await files.text(init)) ?? '');
  const isOfProject = (manifest: string): boolean =>
    [folderOf(manifest), `${folderOf(manifest)}src/`].some(
      (folder) => folder !== root && files.index.hasRootFolder(folder + top),
    );
  return (
    dependencies.some((name) => name.startsWith(`${normalised(top)}_`)) ||
    (!/^(src|tests?|scripts)$/.test(top) && files.named('pyproject.toml').some(isOfProject))
  );
}

/** A manifest names the extension modules that its build compiles, and the files that it writes. */
async function isBuilt(specifier: string, manifests: string[], files: CodeFiles): Promise<boolean> {
  const named = new RegExp(
    `["'/]${specifier.split('.').map(escapePattern).join('[./]')}(\\.py)?["']`,
  );
  const texts = await Promise.all(manifests.map((path) => files.text(path)));
  return texts.some((text = '') => named.test(text));
}

export const resolve: Resolve = async (specifier, from, files, taken = '') => {
  if (specifier === FIXTURES && from !== null) return homeOfFixture(taken, from, files);
  const [dots = ''] = /^\.*/.exec(specifier) ?? [];
  if (dots) {
    if (from === null) return { unknown: 'the importing file is not known' };
    return moduleUnder(posix.join(folderOf(from), '../'.repeat(dots.length - 1)), specifier, files);
  }
  const [top = ''] = specifier.split('.');
  if (STANDARD_LIBRARY.has(top) || !/^[A-Za-z]\w*$/.test(top))
    return { unknown: 'it comes with Python' };

  const manifests = manifestsAbove(from ?? '', files);
  const declared = await Promise.all(manifests.map((path) => files.derived(dependenciesAt, path)));
  const [root, other] = rootsOf(specifier.split('.'), from, files);
  // A folder such as `alembic/` is named after the dependency that it configures.
  if (declared.some((names) => names?.includes(normalised(top)))) {
    const isOfWorkspace =
      root !== undefined && !isTest(`${root}${top}.py`) && (await holdsProject(root, top, files));
    if (!isOfWorkspace) return { unknown: 'it is a dependency' };
  }
  if (root === undefined) return packageNamed(top, from, manifests, declared, files);
  if (other !== undefined) return { unknown: `several packages are called ${top}` };
  const answer = moduleUnder(root, specifier, files);
  if ('found' in answer && answer.found.files.length > 0) return answer;
  // Others add to a shared package only at its top.
  const isInOwnPart = files.has(`${root}${specifier.split('.', 2).join('/')}/__init__.py`);
  const dependencies = declared.flatMap((it) => it ?? []);
  if (!isInOwnPart && (await isShared(top, root, dependencies, files)))
    return { unknown: 'another project may add it to the package' };
  return 'absent' in answer && (await isBuilt(specifier, manifests, files))
    ? { unknown: 'the build makes it' }
    : answer;
};
