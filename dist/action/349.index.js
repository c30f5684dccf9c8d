export const id = 349;
export const ids = [349];
export const modules = {

/***/ 9349:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  createModelClient: () => (/* binding */ createModelClient)
});

// EXTERNAL MODULE: ./node_modules/@ai-sdk/provider-utils/dist/index.mjs
var dist = __webpack_require__(5542);
// EXTERNAL MODULE: ./node_modules/ai/dist/index.mjs + 22 modules
var ai_dist = __webpack_require__(1824);
// EXTERNAL MODULE: ./src/core/errors.ts
var errors = __webpack_require__(4296);
// EXTERNAL MODULE: ./src/core/ports/model.ts
var model = __webpack_require__(145);
// EXTERNAL MODULE: ./node_modules/@ai-sdk/provider/dist/index.mjs
var provider_dist = __webpack_require__(1098);
// EXTERNAL MODULE: ./src/core/wording.ts
var wording = __webpack_require__(7711);
;// CONCATENATED MODULE: ./src/integrations/model-errors.ts



const REFUSAL = 'The model or its content filter refused the request. Reword the spec, or set another `model.name`.';
const OVERFLOW = "The request does not fit the model's context window. Lower `context_max_chars`.";
/** The first pattern that matches the server's answer gives the advice. */
const ADVICE = [
    [
        /^402|insufficient[_ ](?:quota|credits|balance)|current quota|credit balance|usage limits/i,
        "The account's quota or credit is used up. Add credit, or raise its limit.",
    ],
    [/^4\d\d.*(?:content[_ ](?:filter|policy)|usage policy)/is, REFUSAL],
    [/^40[13]/, 'Check the key.'],
    [/^404/, 'Check `model.name` and `model.base_url`.'],
    [/^413|context[_ ](?:length|window|size|limit)|too long|input token count/i, OVERFLOW],
    [/^429|^5/, 'Try again later.'],
    [/max_(?:completion_)?tokens/, 'Lower `model.max_tokens`.'],
];
function lastCause(error) {
    return ai_dist/* RetryError */.J_.isInstance(error) ? error.lastError : error;
}
/** The status and the body of an error response, as in `429 {…}`. Empty for other failures. */
function answerIn(error) {
    const cause = lastCause(error);
    const { statusCode = 0, responseBody = '' } = provider_dist/* APICallError */.hL.isInstance(cause) ? cause : {};
    return statusCode < 300 ? '' : `${statusCode} ${responseBody}`;
}
function reasonOf(error, { timeout_seconds }) {
    const cause = lastCause(error);
    if (cause instanceof DOMException) {
        return `The model timed out after ${timeout_seconds} s. Try again, or raise \`model.timeout_seconds\`.`;
    }
    const detail = (0,wording/* shortenedAtWord */.ir)((0,errors/* messageOf */.bD)(cause), 200).replace(/\.$/, '');
    const answer = answerIn(error);
    if (answer === '') {
        return `The model's server gave no usable answer: ${detail}. Check \`model.base_url\`, and the proxy if there is one.`;
    }
    const advice = ADVICE.find(([pattern]) => pattern.test(answer))?.[1] ?? 'Check `model.name`.';
    return `The model's server answered ${answer.slice(0, 3)}: ${detail}. ${advice}`;
}
function explainFailure(error, settings) {
    return error instanceof errors/* InfraError */.Ri ? error : new errors/* InfraError */.Ri(reasonOf(error, settings));
}

// EXTERNAL MODULE: ./node_modules/@actions/http-client/lib/index.js + 1 modules
var lib = __webpack_require__(4942);
// EXTERNAL MODULE: ./node_modules/@ai-sdk/anthropic/dist/index.mjs
var anthropic_dist = __webpack_require__(7401);
// EXTERNAL MODULE: ./node_modules/@ai-sdk/openai/dist/index.mjs + 1 modules
var openai_dist = __webpack_require__(6874);
// EXTERNAL MODULE: ./node_modules/@ai-sdk/openai-compatible/dist/index.mjs + 1 modules
var openai_compatible_dist = __webpack_require__(2323);
// EXTERNAL MODULE: ./node_modules/undici/index.js
var undici = __webpack_require__(6752);
;// CONCATENATED MODULE: ./src/integrations/model-protocols.ts






/** What servers differ in. One shows its needs only by refusing a request; the first match counts. */
const REFUSALS = {
    // OpenAI's newest models take tools only there.
    needsResponsesApi: /^4\d\d.*v1\/responses/s,
    // Its reasoning models refuse `max_tokens`, while many other servers know nothing else.
    needsCompletionTokens: /^4\d\d.*max_completion_tokens/s,
    hasNoTools: /^(?:40[04]|422|50[01]).*\b(?:tool|function[ _]?call)/is,
};
function quirkShownBy(error) {
    const answer = answerIn(error);
    return Object.keys(REFUSALS).find((quirk) => REFUSALS[quirk].test(answer));
}
/** Node's own `fetch` ignores the proxy variables. This one reads them as the runner does. */
const proxiedFetch = ((url, init) => 
// eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Node's Response is undici's
(0,undici.fetch)(url, {
    ...init,
    dispatcher: new lib/* HttpClient */.Qq().getAgentDispatcher(url),
}));
function languageModel({ settings, address, apiKey }, quirks) {
    const common = { apiKey, fetch: proxiedFetch };
    if (settings.provider === 'anthropic') {
        // Anthropic's own clients take the address without `/v1`, and this SDK takes it with.
        const root = (address ?? 'https://api.anthropic.com').replace(/(?:\/v1)?\/?$/, '');
        return (0,anthropic_dist/* createAnthropic */.nM)({ ...common, baseURL: `${root}/v1` })(settings.name);
    }
    const baseURL = address ?? 'https://api.openai.com/v1';
    if (quirks.has('needsResponsesApi')) {
        // Without a key the SDK would take OPENAI_API_KEY, which must not go to another server.
        return (0,openai_dist/* createOpenAI */.ry)({ ...common, apiKey: apiKey ?? '', baseURL }).responses(settings.name);
    }
    const limit = quirks.has('needsCompletionTokens') ? 'max_completion_tokens' : 'max_tokens';
    return (0,openai_compatible_dist/* createOpenAICompatible */.jr)({
        ...common,
        // Gemini wants its thought signatures back, and the SDK returns them only under this name.
        name: 'google',
        baseURL,
        transformRequestBody: ({ max_tokens, ...body }) => ({
            ...body,
            [limit]: max_tokens,
        }),
    })(settings.name);
}

;// CONCATENATED MODULE: ./src/integrations/model-client.ts





/** The SDK retries 408, 409, 429, 5xx and lost connections, and honours `Retry-After`. */
const RETRIES = 2;
/** Servers count thinking against the token limit. Not added at first, as small models refuse it. */
const THINKING_TOKENS = 20_000;
/** Some open models write their thinking into the reply. */
const WRITTEN_THINKING = /^\s*<think>[^]*?(?:<\/think>|$)/;
// The SDK would print its notices on standard output, which is the report's.
globalThis.AI_SDK_LOG_WARNINGS = false;
function toolSetOf({ tools }) {
    return Object.fromEntries(tools.map(({ name, description, inputSchema, call }) => [
        name,
        (0,dist/* tool */.z6)({ description, inputSchema: (0,dist/* jsonSchema */.Og)(inputSchema), execute: call }),
    ]));
}
/** Anthropic caches up to a mark, and finds only a mark close to the last. Others need none. */
function withCacheMarks(messages) {
    const providerOptions = { anthropic: { cacheControl: { type: 'ephemeral' } } };
    const marked = messages.filter(({ role }) => role !== 'assistant').slice(-2);
    return messages.map((it) => (marked.includes(it) ? { ...it, providerOptions } : it));
}
/** Some servers hide the thinking altogether, and then there is no text at all. */
function wasCutOffThinking({ finishReason, reasoning, text, usage }) {
    const showsThinking = reasoning.length > 0 || !!usage.outputTokenDetails.reasoningTokens;
    return finishReason === 'length' && (showsThinking || text === '' || WRITTEN_THINKING.test(text));
}
function replyOf({ text, finishReason, rawFinishReason }) {
    if (finishReason === 'content-filter')
        throw new errors/* InfraError */.Ri(REFUSAL);
    if (rawFinishReason === 'model_context_window_exceeded')
        throw new errors/* InfraError */.Ri(OVERFLOW);
    return { text: text.replace(WRITTEN_THINKING, '').trim(), cutOff: finishReason === 'length' };
}
function isLookUp({ toolCalls, finishReason }) {
    return toolCalls.length > 0 && finishReason !== 'length';
}
/** Adds each round of look-ups to `history`, so that a request which fails loses none. */
async function runToolLoop(server, { quirks, isThinking }, assignment, history) {
    const { system, budget } = assignment;
    const { max_tokens, timeout_seconds } = server.settings;
    const hasTools = !quirks.has('hasNoTools') && !budget.isNearlySpent();
    const start = history.length;
    const { steps } = await (0,ai_dist/* generateText */.Df)({
        model: languageModel(server, quirks),
        system,
        messages: [...history],
        tools: hasTools ? toolSetOf(assignment) : undefined,
        maxOutputTokens: max_tokens + (isThinking ? THINKING_TOKENS : 0),
        maxRetries: RETRIES,
        timeout: { stepMs: timeout_seconds * 1000 },
        abortSignal: budget.deadline,
        providerOptions: { openai: { store: false } },
        prepareStep({ messages }) {
            budget.startRequest();
            // Writing to the cache costs extra, and only a later request gains by it.
            return { messages: assignment.tools.length > 0 ? withCacheMarks(messages) : messages };
        },
        onStepFinish(step) {
            const { inputTokens = 0, outputTokens = 0, inputTokenDetails } = step.usage;
            const cached = inputTokenDetails.cacheReadTokens ?? 0;
            budget.spend({ input: inputTokens, cached, output: outputTokens });
            if (hasTools && isLookUp(step))
                history.splice(start, Infinity, ...step.response.messages);
        },
        stopWhen: ({ steps }) => !hasTools || budget.isNearlySpent() || !steps.every(isLookUp),
    });
    const last = steps.at(-1);
    if (!hasTools || !isLookUp(last))
        return last;
    history.push({ role: 'user', content: model/* ANSWER_NOW */.U$ });
    return runToolLoop(server, { quirks, isThinking }, assignment, history);
}
function createModelClient(server) {
    const learnt = { quirks: new Set(), isThinking: false };
    /** Sends a request again when its failure shows what the server or the model needs. */
    async function complete(assignment, history) {
        const known = { ...learnt, quirks: new Set(learnt.quirks) };
        const start = history.length;
        try {
            const step = await runToolLoop(server, known, assignment, history);
            if (known.isThinking || !wasCutOffThinking(step))
                return step;
            learnt.isThinking = true;
        }
        catch (error) {
            assignment.budget.deadline.throwIfAborted();
            const quirk = quirkShownBy(error);
            if (!quirk || known.quirks.has(quirk) || history.length > start) {
                throw explainFailure(error, server.settings);
            }
            learnt.quirks.add(quirk);
        }
        return complete(assignment, history);
    }
    return (assignment) => {
        const history = [];
        return async (message) => {
            history.push({ role: 'user', content: message });
            const reply = replyOf(await complete(assignment, history));
            // Anthropic refuses a message without text.
            history.push({ role: 'assistant', content: reply.text || '(nothing)' });
            return reply;
        };
    };
}


/***/ })

};
