import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { Refusal } from './routes/route.js';

interface Operation {
  method: string;
  path: string;
  query: Record<string, object>;
  body?: object;
}

const OPERATIONS: Record<string, Operation> = JSON.parse(
  readFileSync(new URL('../../fixtures/github/operations.json', import.meta.url), 'utf8'),
);

const options = { strict: false, formats: { 'date-time': /^\d{4}-\d\d-\d\dT[\d:.]+Z$/ } };
const bodies = new Ajv(options);
const queries = new Ajv({ ...options, coerceTypes: true });

const ROUTES = Object.entries(OPERATIONS).map(([operation, { method, path, query, body }]) => ({
  operation,
  method,
  pattern: new RegExp(
    `^${path.replace(/\{(\w+)\}/g, (_all, name) =>
      ['path', 'ref'].includes(name) ? `(?<${name}>.+)` : `(?<${name}>[^/]+)`,
    )}$`,
  ),
  query: { type: 'object', properties: query, additionalProperties: false },
  body,
}));

/** The operation that a request calls, with the parameters in its path. */
export function findOperation(method: string, path: string) {
  const route = ROUTES.find((one) => one.method === method && one.pattern.test(path));
  const found = Object.entries(route?.pattern.exec(path)?.groups ?? {});
  return {
    operation: route?.operation ?? 'unknown',
    params: Object.fromEntries(found.map(([name, value]) => [name, decodeURIComponent(value)])),
  };
}

export function validate(operation: string, query: object, body: unknown) {
  const route = ROUTES.find((one) => one.operation === operation);
  if (!route) throw new Refusal(422, 'The loopback GitHub has no such route');
  if (!queries.validate(route.query, { ...query })) {
    throw new Refusal(422, queries.errorsText(queries.errors, { dataVar: 'query' }));
  }
  if (route.body && !bodies.validate(route.body, body)) {
    throw new Refusal(422, bodies.errorsText(bodies.errors, { dataVar: 'body' }));
  }
}
