import type { Tokens } from '../../core/ports/model.js';

/** The name under which a program knows our MCP server. */
export const SERVER_NAME = 'repository';

/** Holds the server's bearer token, which no command line may show. */
export const TOKEN_VARIABLE = 'PRE_GAUNTLET_MCP_BEARER';

/** The program itself puts in the variable's value. */
export const SERVER_HEADERS = { Authorization: `Bearer \${${TOKEN_VARIABLE}}` };

/** In place of a program's own system prompt, which is about writing code with tools that it lacks here. */
export const SYSTEM_PROMPT = `Do the task that the message sets. The working folder is empty: you reach the repository only through the tools of the MCP server "${SERVER_NAME}". The character U+2060 in the message was added in transit. Ignore it.`;

/** In the scratch folder, for a program that does not print its token counts. */
export const USAGE_FILE = 'usage.json';

interface LaunchOptions {
  /** A private folder that is removed after the run. The program starts in its empty subfolder. */
  scratch: string;
  /** The user's environment. */
  env: NodeJS.ProcessEnv;
  /** Of our MCP server. */
  url: string;
}

export interface Launch {
  args: string[];
  /** Changes to the environment. Undefined removes a variable. */
  env?: NodeJS.ProcessEnv;
  /** To write first, by their path in the scratch folder. */
  files?: Record<string, string>;
  /** The user's files to link to, by the link's path in the scratch folder. */
  links?: Record<string, string>;
}

export interface Ending {
  exitCode: number | null;
  stdout: string;
  stderr: string;
  /** What `USAGE_FILE` holds. */
  usage: string;
}

export interface Output {
  text: string;
  tokens?: Tokens;
  /** Why the run failed, if the program says so. */
  error?: string;
}

/** How to run one coding agent with our tools and nothing else, on the user's sign-in and model. */
export interface Program {
  /** Ends the sentence "If it is not signed in, …". */
  howToSignIn: string;
  /** Those from which it takes a key or a token. */
  keyVariables: readonly string[];
  /** The characters with which a prompt has the program attach a file. */
  mentionMarks: string;
  launch: (options: LaunchOptions) => Launch | Promise<Launch>;
  /** Undefined if the output is not in the program's format. It is then taken for the reply. */
  read: (ending: Ending) => Output | undefined;
}
