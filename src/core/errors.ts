import { types } from 'node:util';

/** The settings or the call are wrong. The message says what to change. */
export class ConfigError extends Error {}

/** Git, the file system or a service failed. The message names the cure where there is one. */
export class InfraError extends Error {}

export function messageOf(error: unknown): string {
  return types.isNativeError(error) ? error.message : String(error);
}

/** Anything unforeseen is an infrastructure error, so that no failure can end green. */
export function errorStatusOf(error: unknown): 'CONFIG_ERROR' | 'INFRA_ERROR' {
  return error instanceof ConfigError ? 'CONFIG_ERROR' : 'INFRA_ERROR';
}
