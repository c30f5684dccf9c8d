const SCHEMA_FILE =
  /\.prisma$|(^|\/)(schema|structure)\.sql$|(^|\/)(db|convex|drizzle)\/schema\.(rb|ts)$/;
const MIGRATIONS = /^((?:[^/]+\/)*?migrations?)\/.*\.sql$/;
export const NOT_THE_PRODUCT =
  /(^|\/)(_*tests?_*|testdata|_*fixtures_*|examples?|samples?|templates?|docs|specs|vendor|node_modules|\.[^/]+)\//;

/** Schema files, and folders of SQL migrations. */
export function findSchemaFiles(paths: string[]): string[] {
  const own = paths.filter((path) => !NOT_THE_PRODUCT.test(path));
  const files = own.filter((path) => SCHEMA_FILE.test(path) && !MIGRATIONS.test(path));
  // Prisma generates its migrations from the schema.
  const folders = own
    .filter((path) => !path.includes('prisma/migrations/'))
    .flatMap((path) => MIGRATIONS.exec(path)?.[1] ?? []);
  return [...files, ...new Set(folders)];
}
