export const id = 296;
export const ids = [296];
export const modules = {

/***/ 1915:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  converse: () => (/* binding */ converse)
});

// EXTERNAL MODULE: external "node:util"
var external_node_util_ = __webpack_require__(7975);
// EXTERNAL MODULE: ./src/core/errors.ts
var errors = __webpack_require__(4296);
// EXTERNAL MODULE: ./src/core/wording.ts
var wording = __webpack_require__(7711);
// EXTERNAL MODULE: ./src/core/ports/model.ts
var model = __webpack_require__(145);
;// CONCATENATED MODULE: ./src/integrations/agents/mentions.ts
const JOINER = '\u2060';
/**
 * A program attaches the file that `@/path` or `$skill` names in its prompt. With an invisible
 * character after the mark and in each `..`, a mention can only name a file of the empty folder.
 */
function defuseMentions(prompt, marks) {
    const mention = new RegExp(`[${marks}](?:\\\\.|\\S)+`, 'g');
    const active = new RegExp(`[${marks}]|\\.(?=[^\\w])`, 'g');
    return prompt.replace(mention, (text) => text.replace(active, `$&${JOINER}`));
}
/** For what the model copies from its prompt: with the character, no search would find it. */
function restoreMentions(json) {
    return json.replace(/\u2060|(?<!\\)\\u2060/g, '');
}

;// CONCATENATED MODULE: ./src/integrations/agents/look-ups.ts


/** No model answers this fast, and a program passes on the calls of one reply faster. */
const PAUSE_BETWEEN_ROUNDS_MS = 200;
/** Bounds a program whose calls never pause. */
const MAX_CALLS_OF_A_ROUND = 10;
/** Low, so that the estimate errs on the side of the cap. */
const CHARACTERS_OF_A_TOKEN = 3;
/**
 * We do not see a program's requests to its model. One follows each round of calls,
 * so the rounds are counted in their place. Each request repeats the prompt and all answers.
 */
function meterLookUps(tools, budget, promptLength) {
    const failure = new AbortController();
    const record = [];
    let state = 'open';
    let callsOfRound = 0;
    let running = 0;
    let lastAnswerAt = -Infinity;
    function countCall() {
        const hasPaused = running === 0 && Date.now() - lastAnswerAt > PAUSE_BETWEEN_ROUNDS_MS;
        if (hasPaused || callsOfRound === MAX_CALLS_OF_A_ROUND) {
            callsOfRound = 0;
            budget.estimate((promptLength() + record.join('').length) / CHARACTERS_OF_A_TOKEN);
            if (state !== 'open')
                state = 'closed';
            else if (budget.isNearlySpent())
                state = 'last round';
            budget.startRequest();
        }
        callsOfRound += 1;
    }
    async function answer({ name, call }, input) {
        if (state === 'closed')
            return model/* ANSWER_NOW */.U$;
        const json = restoreMentions(JSON.stringify(input));
        const text = await call(JSON.parse(json));
        record.push(`${name} ${json}\n${text}`);
        return state === 'open' ? text : `${text}\n\n${model/* ANSWER_NOW */.U$}`;
    }
    async function metered(tool, input) {
        try {
            countCall();
            running += 1;
            return await answer(tool, input);
        }
        catch (error) {
            failure.abort(error);
            throw error;
        }
        finally {
            running -= 1;
            lastAnswerAt = Date.now();
        }
    }
    return {
        tools: tools.map((tool) => ({ ...tool, call: (input) => metered(tool, input) })),
        ended: AbortSignal.any([budget.deadline, failure.signal]),
        record,
        close() {
            state = 'closed';
        },
    };
}

// EXTERNAL MODULE: ./node_modules/zod/v4/mini/schemas.js
var schemas = __webpack_require__(4343);
// EXTERNAL MODULE: ./src/core/json.ts
var json = __webpack_require__(6153);
;// CONCATENATED MODULE: ./src/integrations/agents/output.ts


/** A number of tokens, which some versions leave out. */
const count = schemas/* catch */.MfU(schemas/* number */.aig(), 0);
function totalOf(models) {
    const sum = (kind) => models.reduce((total, one) => total + one[kind], 0);
    return { input: sum('input'), cached: sum('cached'), output: sum('output') };
}
/** One JSON value of this form, on a line or over many, after whatever else was printed. */
function lastJson(output, schema) {
    const fromOpening = output.slice(output.lastIndexOf('\n{') + 1, output.lastIndexOf('}') + 1);
    return ((0,json/* parseJson */.q)(output, schema) ?? (0,json/* parseJson */.q)(fromOpening, schema) ?? (0,json/* jsonLines */.i)(output, schema).at(-1));
}

;// CONCATENATED MODULE: ./src/integrations/agents/program.ts
/** The name under which a program knows our MCP server. */
const SERVER_NAME = 'repository';
/** Holds the server's bearer token, which no command line may show. */
const TOKEN_VARIABLE = 'PRE_GAUNTLET_MCP_BEARER';
/** The program itself puts in the variable's value. */
const SERVER_HEADERS = { Authorization: `Bearer \${${TOKEN_VARIABLE}}` };
/** In place of a program's own system prompt, which is about writing code with tools that it lacks here. */
const SYSTEM_PROMPT = `Do the task that the message sets. The working folder is empty: you reach the repository only through the tools of the MCP server "${SERVER_NAME}". The character U+2060 in the message was added in transit. Ignore it.`;
/** In the scratch folder, for a program that does not print its token counts. */
const USAGE_FILE = 'usage.json';

;// CONCATENATED MODULE: ./src/integrations/agents/programs/claude.ts




const resultSchema = schemas/* partial */.OH3(schemas/* object */.Ikc({
    is_error: schemas/* boolean */.zMY(),
    subtype: schemas/* string */.YjP(),
    errors: schemas/* array */.YOg(schemas/* string */.YjP()),
    result: schemas/* nullable */.mee(schemas/* string */.YjP()),
    structured_output: schemas/* unknown */.L5J(),
    usage: schemas/* object */.Ikc({
        input_tokens: count,
        cache_creation_input_tokens: count,
        cache_read_input_tokens: count,
        output_tokens: count,
    }),
}))
    .check(schemas/* refine */.YPB((one) => 'result' in one || 'structured_output' in one || 'is_error' in one));
const claude = {
    howToSignIn: 'run `claude auth login`',
    keyVariables: ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'CLAUDE_CODE_OAUTH_TOKEN'],
    mentionMarks: '@',
    launch({ url }) {
        const server = { type: 'http', url, headers: SERVER_HEADERS };
        return {
            args: [
                ...['-p', '--output-format', 'json', '--no-session-persistence'],
                ...['--system-prompt', SYSTEM_PROMPT],
                // The user's settings may hold the provider and the model, which `--restricted` would drop.
                ...['--setting-sources', 'user', '--disable-slash-commands'],
                ...['--settings', JSON.stringify({ disableAllHooks: true })],
                ...['--tools', '', '--permission-mode', 'dontAsk', '--allowedTools', `mcp__${SERVER_NAME}`],
                ...['--mcp-config', JSON.stringify({ mcpServers: { [SERVER_NAME]: server } })],
                '--strict-mcp-config',
            ],
            env: {
                CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
                CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
                CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1',
                ENABLE_TOOL_SEARCH: 'false',
            },
        };
    },
    read({ stdout }) {
        // With the setting `verbose` it prints a list of all messages, and the result is the last.
        const last = (0,json/* parseJson */.q)(stdout, schemas/* array */.YOg(schemas/* unknown */.L5J()))?.at(-1);
        const output = resultSchema.safeParse(last).data ?? lastJson(stdout, resultSchema);
        if (!output)
            return undefined;
        const { is_error, subtype, errors, result, structured_output, usage } = output;
        return {
            text: structured_output ? JSON.stringify(structured_output) : (result ?? ''),
            error: is_error ? (result ?? errors?.join('\n') ?? subtype ?? '') : undefined,
            tokens: usage && {
                input: usage.input_tokens + usage.cache_creation_input_tokens + usage.cache_read_input_tokens,
                cached: usage.cache_read_input_tokens,
                output: usage.output_tokens,
            },
        };
    },
};

// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(6760);
// EXTERNAL MODULE: ./node_modules/smol-toml/dist/index.js + 8 modules
var dist = __webpack_require__(3292);
// EXTERNAL MODULE: external "node:fs/promises"
var promises_ = __webpack_require__(1455);
// EXTERNAL MODULE: external "node:os"
var external_node_os_ = __webpack_require__(8161);
// EXTERNAL MODULE: ./node_modules/jsonc-parser/lib/esm/main.js + 5 modules
var main = __webpack_require__(9370);
;// CONCATENATED MODULE: ./src/integrations/agents/user-files.ts





const table = schemas/* catch */.MfU(schemas/* record */.g1P(schemas/* string */.YjP(), schemas/* unknown */.L5J()), {});
/** The folder that `variable` names, or else `usual` in the user's home. */
function homeOf(env, variable, usual) {
    const named = env[variable];
    return named ? (0,external_node_path_.resolve)(named) : (0,external_node_path_.join)(env.HOME ?? (0,external_node_os_.homedir)(), usual);
}
/** Empty if there is no such file. */
function readIfThere(path) {
    return (0,promises_.readFile)(path, 'utf8').catch(() => '');
}
/** For `Launch.links`. A token that the program refreshes is then saved in the user's own file. */
async function linksTo(folder, wanted, from) {
    const names = (await (0,promises_.readdir)(folder).catch(() => [])).filter((name) => wanted.test(name));
    return Object.fromEntries(names.map((name) => [(0,external_node_path_.join)(from, name), (0,external_node_path_.join)(folder, name)]));
}
/** The wanted keys of a program's settings, which may have comments. */
async function pickSettings(path, wanted) {
    const settings = table.parse((0,main/* parse */.qg)(await readIfThere(path)));
    return Object.fromEntries(Object.entries(settings).filter(([key]) => wanted.test(key)));
}

;// CONCATENATED MODULE: ./src/integrations/agents/programs/codex.ts








const FEATURES_OFF = [
    'hooks',
    'plugins',
    'apps',
    'memories',
    'goals',
    'multi_agent',
    'multi_agent_v2',
    'tool_suggest',
    'shell_tool',
    'shell_snapshot',
    'view_image',
    'image_generation',
    'sleep_tool',
    'browser_use',
    'computer_use',
    'daemon_auto_start',
    'unbounded_connection_retries',
];
const eventSchema = schemas/* object */.Ikc({
    type: schemas/* string */.YjP(),
    item: schemas/* optional */.lqM(schemas/* object */.Ikc({ type: schemas/* string */.YjP(), text: schemas/* optional */.lqM(schemas/* string */.YjP()) })),
    error: schemas/* optional */.lqM(schemas/* object */.Ikc({ message: schemas/* string */.YjP() })),
    usage: schemas/* optional */.lqM(schemas/* object */.Ikc({ input_tokens: count, cached_input_tokens: count, output_tokens: count })),
});
async function settingsIn(home) {
    const path = (0,external_node_path_.join)(home, 'config.toml');
    try {
        return (0,dist/* parse */.qg)(await readIfThere(path));
    }
    catch (error) {
        // The rest of the message quotes the file, which may hold a key.
        throw new errors/* ConfigError */.xL(`Mend ${path}. ${(0,errors/* messageOf */.bD)(error).replace(/\n.*/s, '')}`);
    }
}
const codex = {
    howToSignIn: 'run `codex login`',
    keyVariables: ['CODEX_API_KEY', 'OPENAI_API_KEY'],
    mentionMarks: '@$',
    async launch({ scratch, env, url }) {
        const home = homeOf(env, 'CODEX_HOME', '.codex');
        const settings = await settingsIn(home);
        const links = await linksTo(home, /\.(?:json|toml|env)$/, 'home');
        // The keyring files a sign-in under the path of the home folder.
        const usesKeyring = settings.cli_auth_credentials_store === 'keyring' ||
            (settings.cli_auth_credentials_store === 'auto' && !('home/auth.json' in links));
        const servers = [
            ...Object.keys(table.parse(settings.mcp_servers)).map((name) => `${JSON.stringify(name)}={enabled=false}`),
            `${SERVER_NAME}={url="${url}",bearer_token_env_var="${TOKEN_VARIABLE}",required=true,default_tools_approval_mode="approve",omit_tools_from=["deferred","code_mode"]}`,
        ];
        const overrides = [
            `mcp_servers={${servers.join(',')}}`,
            `model_instructions_file=${JSON.stringify((0,external_node_path_.join)(scratch, 'home/system.md'))}`,
            'developer_instructions=""',
            'notify=[]',
            'agents.enabled=false',
            'tools.experimental_request_user_input.enabled=false',
            'tools.update_plan.enabled=false',
            'approval_policy="never"',
            'web_search="disabled"',
            'project_doc_max_bytes=0',
            'project_root_markers=[]',
            'skills.include_instructions=false',
            'default_permissions="pre-gauntlet"',
            'permissions.pre-gauntlet.filesystem={":minimal"="read"}',
            // Unlike `--disable`, this is no error in a version that lacks the feature.
            ...FEATURES_OFF.map((feature) => `features.${feature}=false`),
        ];
        return {
            args: [
                ...['exec', '--json', '--ephemeral', '--skip-git-repo-check', '--ignore-rules'],
                ...overrides.flatMap((override) => ['-c', override]),
                '-',
            ],
            // No flag turns off the user's AGENTS.md, so it gets a home without it.
            env: { CODEX_HOME: usesKeyring ? home : (0,external_node_path_.join)(scratch, 'home') },
            files: { 'home/system.md': SYSTEM_PROMPT },
            links,
        };
    },
    read({ stdout }) {
        const events = (0,json/* jsonLines */.i)(stdout, eventSchema);
        if (events.length === 0)
            return undefined;
        const usage = events.findLast((event) => event.usage)?.usage;
        return {
            text: events.findLast(({ item }) => item?.type === 'agent_message')?.item?.text ?? '',
            error: events.find(({ type }) => type === 'turn.failed')?.error?.message,
            tokens: usage && {
                input: usage.input_tokens,
                cached: usage.cached_input_tokens,
                output: usage.output_tokens,
            },
        };
    },
};

;// CONCATENATED MODULE: ./src/integrations/agents/programs/copilot.ts






/** Who is signed in, the model, and the way to the network. */
const KEPT_SETTINGS = /logged_?in|token|model|effort|tier|provider|proxy|^http$/i;
const copilot_eventSchema = schemas/* object */.Ikc({
    type: schemas/* string */.YjP(),
    data: schemas/* catch */.MfU(schemas/* partial */.OH3(schemas/* object */.Ikc({ content: schemas/* string */.YjP(), message: schemas/* string */.YjP() })), {}),
});
const usageSchema = schemas/* object */.Ikc({
    modelMetrics: schemas/* record */.g1P(schemas/* string */.YjP(), schemas/* object */.Ikc({
        usage: schemas/* object */.Ikc({ inputTokens: count, cacheReadTokens: count, outputTokens: count }),
    })),
});
const copilot = {
    howToSignIn: 'run `copilot login`, or give the workflow `copilot-requests: write`',
    keyVariables: ['COPILOT_GITHUB_TOKEN', 'GH_TOKEN', 'GITHUB_TOKEN', 'COPILOT_PROVIDER_API_KEY'],
    mentionMarks: '@',
    async launch({ scratch, env, url }) {
        const home = homeOf(env, 'COPILOT_HOME', '.copilot');
        const kept = (file) => pickSettings((0,external_node_path_.join)(home, file), KEPT_SETTINGS);
        const server = { type: 'http', url, headers: SERVER_HEADERS, tools: ['*'] };
        return {
            args: [
                ...['--output-format', 'json', '--no-ask-user', '--no-remote-export'],
                ...['--no-custom-instructions', '--disable-builtin-mcps', '--disallow-temp-dir'],
                ...['--available-tools', SERVER_NAME, '--allow-tool', SERVER_NAME],
                ...['--additional-mcp-config', JSON.stringify({ mcpServers: { [SERVER_NAME]: server } })],
                ...['--usage-output-file', (0,external_node_path_.join)(scratch, USAGE_FILE)],
            ],
            // No flag turns off the user's hooks, plugins and servers, so it gets a home without them.
            env: {
                COPILOT_HOME: (0,external_node_path_.join)(scratch, 'home'),
                COPILOT_ALLOW_ALL: undefined,
                // A longer answer would go to a file, which the model has no tool to read.
                COPILOT_LARGE_OUTPUT_THRESHOLD_BYTES: '1000000',
            },
            files: {
                'home/config.json': JSON.stringify(await kept('config.json')),
                'home/settings.json': JSON.stringify({
                    ...(await kept('settings.json')),
                    disableAllHooks: true,
                    ide: { autoConnect: false },
                }),
            },
        };
    },
    read({ stdout, usage }) {
        const events = (0,json/* jsonLines */.i)(stdout, copilot_eventSchema);
        if (events.length === 0)
            return undefined;
        const last = events.findLast(({ type }) => /^(?:assistant\.message|session\.error)$/.test(type));
        const models = Object.values((0,json/* parseJson */.q)(usage, usageSchema)?.modelMetrics ?? {});
        return {
            text: last?.data.content ?? '',
            error: last?.data.message,
            tokens: totalOf(models.map(({ usage }) => ({
                input: usage.inputTokens,
                cached: usage.cacheReadTokens,
                output: usage.outputTokens,
            }))),
        };
    },
};

;// CONCATENATED MODULE: ./src/integrations/agents/programs/gemini.ts





const gemini_KEPT_SETTINGS = /^(?:security|model|modelConfigs|privacy|billing|selectedAuthType)$/;
const SIGN_IN_FILE = /cred|account|^installation_id$/;
const POLICY = `[[rule]]
toolName = "*"
decision = "deny"
priority = 900

[[rule]]
mcpName = "${SERVER_NAME}"
toolName = "*"
decision = "allow"
priority = 950
`;
const tokensSchema = schemas/* object */.Ikc({ prompt: count, cached: count, candidates: count, thoughts: count });
const statsSchema = schemas/* object */.Ikc({ models: schemas/* record */.g1P(schemas/* string */.YjP(), schemas/* object */.Ikc({ tokens: tokensSchema })) });
const outputSchema = schemas/* partial */.OH3(schemas/* object */.Ikc({
    response: schemas/* string */.YjP(),
    error: schemas/* object */.Ikc({ message: schemas/* string */.YjP() }),
    stats: schemas/* catch */.MfU(statsSchema, { models: {} }),
}))
    .check(schemas/* refine */.YPB((output) => 'response' in output || 'error' in output));
const gemini = {
    howToSignIn: 'run `gemini` and sign in, or set `GEMINI_API_KEY`',
    keyVariables: ['GEMINI_API_KEY', 'GOOGLE_API_KEY'],
    mentionMarks: '@',
    async launch({ scratch, env, url }) {
        const home = homeOf(env, 'GEMINI_CLI_HOME', '');
        const folder = (0,external_node_path_.join)(home, '.gemini');
        const settings = {
            ...(await pickSettings((0,external_node_path_.join)(folder, 'settings.json'), gemini_KEPT_SETTINGS)),
            mcpServers: { [SERVER_NAME]: { httpUrl: url, headers: SERVER_HEADERS, trust: true } },
            hooksConfig: { enabled: false },
            skills: { enabled: false },
            context: { memoryBoundaryMarkers: [] },
        };
        return {
            args: [
                ...['-o', 'json', '-e', 'none', '--allowed-mcp-server-names', SERVER_NAME],
                ...['--policy', (0,external_node_path_.join)(scratch, 'policy.toml')],
            ],
            env: {
                // No flag turns off the user's hooks and GEMINI.md, so it gets a home without them.
                GEMINI_CLI_HOME: scratch,
                GEMINI_CLI_TRUST_WORKSPACE: 'true',
                GEMINI_SYSTEM_MD: (0,external_node_path_.join)(scratch, 'system.md'),
                GEMINI_SANDBOX: 'false',
            },
            files: {
                'policy.toml': POLICY,
                'system.md': SYSTEM_PROMPT,
                '.gemini/settings.json': JSON.stringify(settings),
                // Even an empty one ends the program's search for a `.env` in the folders above.
                '.gemini/.env': (await readIfThere((0,external_node_path_.join)(folder, '.env'))) || (await readIfThere((0,external_node_path_.join)(home, '.env'))),
            },
            links: await linksTo(folder, SIGN_IN_FILE, '.gemini'),
        };
    },
    read({ stdout, stderr }) {
        const output = lastJson(stdout, outputSchema) ?? lastJson(stderr, outputSchema);
        if (!output)
            return undefined;
        const models = Object.values(output.stats?.models ?? {});
        return {
            text: output.response ?? '',
            // It would send the user to our copy of their settings.
            error: output.error?.message.replace(/\S+(?=\/\.gemini\/)/, '~'),
            tokens: totalOf(models.map(({ tokens }) => ({
                input: tokens.prompt,
                cached: tokens.cached,
                output: tokens.candidates + tokens.thoughts,
            }))),
        };
    },
};

// EXTERNAL MODULE: ./src/integrations/agents/releases.ts
var releases = __webpack_require__(7966);
// EXTERNAL MODULE: external "node:child_process"
var external_node_child_process_ = __webpack_require__(1421);
// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(3024);
// EXTERNAL MODULE: ./src/integrations/process.ts + 1 modules
var process = __webpack_require__(4753);
// EXTERNAL MODULE: external "node:crypto"
var external_node_crypto_ = __webpack_require__(7598);
// EXTERNAL MODULE: external "node:events"
var external_node_events_ = __webpack_require__(8474);
// EXTERNAL MODULE: external "node:http"
var external_node_http_ = __webpack_require__(7067);
// EXTERNAL MODULE: ./node_modules/@modelcontextprotocol/node/dist/index.mjs + 2 modules
var node_dist = __webpack_require__(8169);
// EXTERNAL MODULE: ./node_modules/@modelcontextprotocol/server/dist/mcp-BsZdsxbD.mjs + 1 modules
var mcp_BsZdsxbD = __webpack_require__(1696);
// EXTERNAL MODULE: ./node_modules/@modelcontextprotocol/server/dist/index.mjs + 2 modules
var server_dist = __webpack_require__(4820);
;// CONCATENATED MODULE: ./src/integrations/agents/tool-server.ts






const annotations = { readOnlyHint: true, openWorldHint: false };
/** Not `registerTool`, which would refuse a bad call before the tool can say what to change. */
function mcpServerOf(tools) {
    const mcp = new mcp_BsZdsxbD.t({ name: SERVER_NAME, version: '1' });
    mcp.server.registerCapabilities({ tools: {} });
    mcp.server.setRequestHandler('tools/list', () => ({
        tools: tools.map(({ name, description, inputSchema }) => ({
            name,
            description,
            inputSchema: { ...inputSchema, type: 'object' },
            annotations,
        })),
    }));
    mcp.server.setRequestHandler('tools/call', async ({ params }) => {
        const tool = tools.find(({ name }) => name === params.name);
        const text = (await tool?.call(params.arguments ?? {})) ?? 'Error: there is no such tool.';
        return { content: [{ type: 'text', text }] };
    });
    return mcp;
}
/** Serves the tools over MCP on loopback, to whoever has the token. */
async function serveTools(tools) {
    const token = (0,external_node_crypto_.randomBytes)(32).toString('hex');
    const handler = (0,server_dist/* createMcpHandler */.p0)(() => mcpServerOf(tools));
    const handle = (0,node_dist/* toNodeHandler */.oH)(handler);
    const server = (0,external_node_http_.createServer)((request, response) => {
        if (request.headers.authorization === `Bearer ${token}`)
            void handle(request, response);
        else
            response.writeHead(403).end();
    });
    await (0,external_node_events_.once)(server.listen(0, '127.0.0.1'), 'listening');
    return {
        url: `http://127.0.0.1:${server.address().port}/mcp`,
        token,
        async close() {
            server.close().closeAllConnections();
            await handler.close();
        },
    };
}

;// CONCATENATED MODULE: ./src/integrations/agents/run.ts









async function inScratchFolder(use) {
    const folder = await (0,promises_.mkdtemp)((0,external_node_path_.join)(await (0,promises_.realpath)((0,external_node_os_.tmpdir)()), 'pre-gauntlet-agent-'));
    const remove = () => {
        (0,external_node_fs_.rmSync)(folder, { recursive: true, force: true, maxRetries: 3 });
    };
    const release = (0,process/* beforeStopping */.CD)(remove);
    try {
        return await use(folder);
    }
    finally {
        remove();
        release();
    }
}
async function furnish(scratch, { files = {}, links = {} }) {
    for (const path of Object.keys({ ...files, ...links })) {
        await (0,promises_.mkdir)((0,external_node_path_.dirname)((0,external_node_path_.join)(scratch, path)), { recursive: true });
    }
    for (const [path, text] of Object.entries(files))
        await (0,promises_.writeFile)((0,external_node_path_.join)(scratch, path), text);
    for (const [path, target] of Object.entries(links))
        await (0,promises_.symlink)(target, (0,external_node_path_.join)(scratch, path));
}
function environmentOf({ keyVariables }, env, cwd) {
    const keys = Object.entries(env).filter(([variable]) => keyVariables.includes(variable));
    const direct = [env.no_proxy ?? env.NO_PROXY, '127.0.0.1'].filter(Boolean).join(',');
    return {
        ...(0,process/* childEnvironment */.Qc)(env, { modelKey: undefined, hasInputs: true }),
        // Its own key stays, even if we use the same one.
        ...Object.fromEntries(keys),
        PWD: cwd,
        // The temporary folder may lie inside a repository.
        GIT_CEILING_DIRECTORIES: (0,external_node_path_.dirname)(cwd),
        // A proxy could not reach our tools, and must not see their token.
        NO_PROXY: direct,
        no_proxy: direct,
    };
}
/** Runs the program once in an empty folder, and leaves no process, server or folder behind. */
async function runProgram(program, { path, env }, { prompt, tools, ended }) {
    const { url, token, close } = await serveTools(tools);
    return inScratchFolder(async (scratch) => {
        const launch = await program.launch({ scratch, env, url });
        const cwd = (0,external_node_path_.join)(scratch, 'empty');
        await (0,promises_.mkdir)(cwd);
        await furnish(scratch, launch);
        ended.throwIfAborted();
        const child = (0,external_node_child_process_.spawn)(path, launch.args, {
            cwd,
            env: { ...environmentOf(program, env, cwd), ...launch.env, [TOKEN_VARIABLE]: token },
            detached: true,
        });
        const output = { stdout: '', stderr: '' };
        for (const pipe of ['stdout', 'stderr']) {
            child[pipe].setEncoding('utf8').on('data', (text) => (output[pipe] += text));
        }
        // A program that fails at once does not read its prompt.
        child.stdin.on('error', () => undefined).end(prompt);
        const { exitCode } = await (0,process/* supervise */.zD)(child, ended);
        ended.throwIfAborted();
        return { exitCode, ...output, usage: await readIfThere((0,external_node_path_.join)(scratch, USAGE_FILE)) };
    }).finally(close);
}

;// CONCATENATED MODULE: ./src/integrations/agents/conversation.ts











const PROGRAMS = { claude: claude, codex: codex, copilot: copilot, gemini: gemini };
const LAST_LINES = 3;
/** Leaves room for the advice in a concern's message. */
const MAX_WORDS_LENGTH = 230;
/** From the last line that starts with "Error", or else the last few. */
function lastWords(output) {
    const lines = (0,external_node_util_.stripVTControlCharacters)(output)
        .split('\n')
        .map((line) => line.trim())
        .filter((line) => line !== '' && !/^(?:at |warning:)/i.test(line));
    const start = lines.findLastIndex((line) => /^\w*error\b/i.test(line));
    return (0,wording/* shortenedAtWord */.ir)(lines.slice(start < 0 ? -LAST_LINES : start).join(' '), MAX_WORDS_LENGTH);
}
function failureOf(name, words) {
    const { howToSignIn } = PROGRAMS[name];
    return new errors/* InfraError */.Ri(`\`${name}\` failed: ${words.replace(/(?<![.…])$/, '.')} If it is not signed in, ${howToSignIn}. If it is older than ${releases/* RELEASES */.p[name].version}, update it.`);
}
/** Each message is a run of its own. A later one is given the earlier look-ups, and makes no more. */
function converse(installation, assignment) {
    const { name } = installation;
    const { system, budget } = assignment;
    const program = PROGRAMS[name];
    // It starts with our words, since a program takes a leading `/` or `!` for a command.
    const transcript = [`# Your task\n\n${system}`];
    const promptLength = () => transcript.join('').length;
    const { tools, ended, record, close } = meterLookUps(assignment.tools, budget, promptLength);
    return async (message) => {
        transcript.push(`# Message\n\n${message}`);
        const prompt = defuseMentions(transcript.join('\n\n'), program.mentionMarks);
        budget.startRequest();
        const ending = await runProgram(program, installation, { prompt, tools, ended });
        const { exitCode, stdout, stderr } = ending;
        close();
        const { text, tokens, error } = program.read(ending) ?? { text: stdout };
        if (tokens)
            budget.spend(tokens);
        if (exitCode !== 0 || error !== undefined || stdout.trim() === '') {
            const words = [error ?? '', stderr, text].map(lastWords).find(Boolean);
            throw failureOf(name, words ?? `it printed nothing, and its exit code was ${String(exitCode)}`);
        }
        const lookUps = record.splice(0).map((lookUp) => `# Your look-up, and its data\n\n${lookUp}`);
        transcript.push(...lookUps, `# Your reply\n\n${text}`);
        return { text: restoreMentions(text).trim(), cutOff: false };
    };
}


/***/ })

};
