import type { Scope, State } from '../state.js';

export interface Call<Body> {
  state: State;
  url: URL;
  params: Record<string, string>;
  query: Record<string, string | undefined>;
  /** Already valid against the operation's schema. */
  body: Body;
  token: string;
}

export interface Answer {
  status?: number;
  headers?: Record<string, string>;
  json: unknown;
}

export interface Route {
  /** A GET needs read access to it, anything else write access. */
  scope?: Scope;
  answer(call: Call<never>): Answer;
}

/** By GitHub's operation ids. */
export type Routes = Record<string, Route>;

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function forbidden() {
  return new Refusal(403, 'Resource not accessible by integration');
}

export function found<Item>(item: Item | undefined) {
  if (item === undefined) throw new Refusal(404, 'Not Found');
  return item;
}

export function limit(field: string, size: number, max: number) {
  if (size > max) throw new Refusal(422, `${field} is too long (maximum is ${max})`);
}

export function pullOf({ state, params }: Call<unknown>) {
  const number = Number(params.pull_number ?? params.issue_number);
  return found(state.pulls.find((pull) => pull.number === number));
}

export function paged<Item>(
  { url, query }: Call<unknown>,
  items: Item[],
  wrap: (page: Item[]) => unknown = (page) => page,
): Answer {
  const size = Math.min(Number(query.per_page ?? 30), 100);
  const page = Number(query.page ?? 1);
  const next = new URL(url);
  next.searchParams.set('page', String(page + 1));
  return {
    headers: page * size < items.length ? { link: `<${next}>; rel="next"` } : {},
    json: wrap(items.slice((page - 1) * size, page * size)),
  };
}
