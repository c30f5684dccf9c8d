import { BOT, type CheckRun, type Comment, type Pull, type State } from './state.js';

export function userJson(login: string) {
  return { login, type: login.endsWith('[bot]') ? 'Bot' : 'User' };
}

export function repositoryJson(state: State, fullName = state.fullName) {
  const [owner, name] = fullName.split('/');
  return {
    id: fullName === state.fullName ? 1 : 2,
    name,
    full_name: fullName,
    owner: userJson(owner),
    fork: fullName !== state.fullName,
    default_branch: 'main',
    html_url: `${state.url}/${fullName}`,
    clone_url: `${state.url}/${fullName}.git`,
  };
}

export function headRepositoryJson(state: State, pull: Pull) {
  return repositoryJson(state, pull.fork ? `${pull.author}/shop` : state.fullName);
}

function pullUrl(state: State, number: number) {
  return `${state.url}/${state.fullName}/pull/${number}`;
}

export function labelsJson(pull: Pull) {
  return pull.labels.map((name) => ({ name }));
}

function conversationJson(state: State, pull: Pull) {
  const { number, title, body, draft, updated_at, locked = false } = pull;
  return {
    ...{ number, title, body, draft, updated_at, locked },
    state: pull.state,
    user: userJson(pull.author),
    labels: labelsJson(pull),
    html_url: pullUrl(state, number),
  };
}

export function issueJson(state: State, pull: Pull) {
  return {
    ...conversationJson(state, pull),
    pull_request: { html_url: pullUrl(state, pull.number) },
  };
}

export function pullJson(state: State, pull: Pull) {
  const repo = headRepositoryJson(state, pull);
  return {
    ...conversationJson(state, pull),
    stack: pull.stack ?? null,
    merged_at: pull.merged ? pull.updated_at : null,
    head: { ...pull.head, repo, label: `${repo.owner.login}:${pull.head.ref}` },
    base: { ...pull.base, repo: repositoryJson(state) },
  };
}

export function commentJson(state: State, comment: Comment) {
  const { id, body, created_at, updated_at } = comment;
  return {
    ...{ id, body, created_at, updated_at },
    user: userJson(comment.author),
    html_url: `${pullUrl(state, comment.pull)}#issuecomment-${id}`,
  };
}

export function checkRunJson(state: State, run: CheckRun) {
  const { id, name, head_sha, status, external_id = '', conclusion = null } = run;
  const { title = null, summary = null, text = null, annotations } = run.output;
  return {
    ...{ id, name, head_sha, status, external_id, conclusion },
    output: { title, summary, text, annotations_count: annotations.length },
    app: { slug: BOT.replace('[bot]', '') },
    html_url: `${state.url}/${state.fullName}/runs/${id}`,
  };
}
