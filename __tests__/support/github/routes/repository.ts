import { userJson } from '../payloads.js';
import type { Role } from '../state.js';
import { found, Refusal, type Routes } from './route.js';

const LEGACY_PERMISSION: Record<Role, string> = {
  admin: 'admin',
  maintain: 'write',
  write: 'write',
  triage: 'read',
  read: 'read',
};

export const repositoryRoutes: Routes = {
  'repos/get-content': {
    scope: 'contents',
    answer({ state, params: { path }, query }) {
      const content = found(state.fileAt(query.ref ?? 'main', path)).toString('base64');
      return { json: { type: 'file', path, encoding: 'base64', content } };
    },
  },
  'repos/get-collaborator-permission-level': {
    answer({ state, params: { username } }) {
      if (username === 'Copilot') throw new Refusal(404, 'Copilot is not a user');
      const role = state.roles.get(username) ?? 'read';
      return {
        json: { permission: LEGACY_PERMISSION[role], role_name: role, user: userJson(username) },
      };
    },
  },
};
