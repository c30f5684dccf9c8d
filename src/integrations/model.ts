import { InfraError } from '../core/errors.js';
import { lazy } from '../core/once.js';
import type { Model, ModelSettings } from '../core/ports/model.js';

const USUAL_VARIABLES = {
  anthropic: { key: 'ANTHROPIC_API_KEY', address: 'ANTHROPIC_BASE_URL' },
  openai: { key: 'OPENAI_API_KEY', address: 'OPENAI_BASE_URL' },
};

function firstGiven(...values: (string | undefined)[]): string | undefined {
  return values.map((value) => value?.trim()).find(Boolean);
}

export function modelKeyOf(
  settings: ModelSettings | undefined,
  env: NodeJS.ProcessEnv,
  given?: string,
): string | undefined {
  // A provider's own key must never go to a server that a settings file names.
  const usual = settings && settings.base_url === undefined ? settings.provider : undefined;
  return firstGiven(given, env.PRE_GAUNTLET_API_KEY, usual && env[USUAL_VARIABLES[usual].key]);
}

/** Nothing is loaded, and no key is asked for, until the first call. */
export function connectModel(settings: ModelSettings, env: NodeJS.ProcessEnv, key?: string): Model {
  const usual = USUAL_VARIABLES[settings.provider];
  const apiKey = modelKeyOf(settings, env, key);
  const address = firstGiven(settings.base_url, env[usual.address]);
  const mayNeedNoKey = settings.provider === 'openai' && address !== undefined;
  const client = lazy(async () => {
    if (apiKey === undefined && !mayNeedNoKey) {
      const alternative = settings.base_url === undefined ? ` or \`${usual.key}\`` : '';
      throw new InfraError(
        `The model has no key. Set \`PRE_GAUNTLET_API_KEY\`${alternative}; in a workflow, give the input \`model-api-key\`.`,
      );
    }
    const { createModelClient } = await import('./model-client.js');
    return createModelClient({ settings, address, apiKey });
  });
  return (assignment) => {
    const conversation = lazy(async () => (await client())(assignment));
    return async (message) => (await conversation())(message);
  };
}
