export const id = 928;
export const ids = [928];
export const modules = {

/***/ 7928:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  createModelClient: () => (/* binding */ createModelClient)
});

// EXTERNAL MODULE: ./node_modules/@actions/http-client/lib/index.js + 1 modules
var lib = __webpack_require__(4942);
// EXTERNAL MODULE: ./node_modules/@ai-sdk/anthropic/dist/index.mjs
var dist = __webpack_require__(7401);
// EXTERNAL MODULE: ./node_modules/@ai-sdk/openai-compatible/dist/index.mjs + 1 modules
var openai_compatible_dist = __webpack_require__(2323);
// EXTERNAL MODULE: ./node_modules/ai/dist/index.mjs + 22 modules
var ai_dist = __webpack_require__(1824);
// EXTERNAL MODULE: ./node_modules/undici/index.js
var undici = __webpack_require__(6752);
// EXTERNAL MODULE: ./src/core/errors.ts
var errors = __webpack_require__(4296);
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
/** OpenAI's reasoning models refuse `max_tokens`, while many other servers know nothing else. */
function asksForCompletionTokens(error) {
    return /^4\d\d.*max_completion_tokens/s.test(answerIn(error));
}
function explainFailure(error) {
    const detail = (0,wording/* shortenedAtWord */.ir)((0,errors/* messageOf */.bD)(lastCause(error)), 200).replace(/\.$/, '');
    const answer = answerIn(error);
    if (answer === '') {
        return `The model's server gave no usable answer: ${detail}. Check \`model.base_url\`, and the proxy if there is one.`;
    }
    const advice = ADVICE.find(([pattern]) => pattern.test(answer))?.[1] ?? 'Check `model.name`.';
    return `The model's server answered ${answer.slice(0, 3)}: ${detail}. ${advice}`;
}

;// CONCATENATED MODULE: ./src/integrations/model-client.ts







/** The SDK retries 408, 409, 429, 5xx and lost connections, and honours `Retry-After`. */
const RETRIES = 2;
// The SDK would print its notices on standard output, which is the report's.
globalThis.AI_SDK_LOG_WARNINGS = false;
/** Node's own `fetch` ignores the proxy variables. This one reads them as the runner does. */
const proxiedFetch = ((url, init) => 
// eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Node's Response is undici's
(0,undici.fetch)(url, {
    ...init,
    dispatcher: new lib/* HttpClient */.Qq().getAgentDispatcher(url),
}));
function languageModel({ settings, address, apiKey }, limit) {
    const common = { apiKey, fetch: proxiedFetch };
    if (settings.provider === 'anthropic') {
        // Anthropic's own clients take the address without `/v1`, and this SDK takes it with.
        const root = (address ?? 'https://api.anthropic.com').replace(/(?:\/v1)?\/?$/, '');
        return (0,dist/* createAnthropic */.nM)({ ...common, baseURL: `${root}/v1` })(settings.name);
    }
    return (0,openai_compatible_dist/* createOpenAICompatible */.jr)({
        ...common,
        name: 'openai',
        baseURL: address ?? 'https://api.openai.com/v1',
        transformRequestBody: ({ max_tokens, ...body }) => ({
            ...body,
            [limit]: max_tokens,
        }),
    })(settings.name);
}
function createModelClient(server) {
    const { max_tokens, timeout_seconds } = server.settings;
    let limitField = 'max_tokens';
    const generate = async (prompt, abortSignal) => {
        const sentField = limitField;
        const result = await (0,ai_dist/* generateText */.Df)({
            model: languageModel(server, sentField),
            system: prompt.system,
            messages: prompt.messages,
            maxOutputTokens: max_tokens + (prompt.thinkingTokens ?? 0),
            maxRetries: RETRIES,
            abortSignal,
        }).catch((error) => {
            if (sentField !== 'max_tokens' || !asksForCompletionTokens(error))
                throw error;
            limitField = 'max_completion_tokens';
        });
        if (!result)
            return generate(prompt, abortSignal);
        const { text, reasoning, finishReason, rawFinishReason, usage } = result;
        if (finishReason === 'content-filter')
            throw new errors/* InfraError */.Ri(REFUSAL);
        if (rawFinishReason === 'model_context_window_exceeded')
            throw new errors/* InfraError */.Ri(OVERFLOW);
        // Some open models write their thinking into the reply, and some servers hide it altogether.
        const answer = text.replace(/^\s*<think>[^]*?(?:<\/think>|$)/, '');
        const showsThinking = reasoning.length > 0 || !!usage.outputTokenDetails.reasoningTokens;
        const cutOff = finishReason === 'length';
        return {
            text: answer.trim(),
            cutOff,
            hasThought: showsThinking || answer !== text || (cutOff && text === ''),
            inputTokens: usage.inputTokens ?? 0,
            outputTokens: usage.outputTokens ?? 0,
        };
    };
    return async (prompt) => {
        const timeout = AbortSignal.timeout(timeout_seconds * 1000);
        try {
            return await generate(prompt, AbortSignal.any([timeout, prompt.deadline ?? timeout]));
        }
        catch (error) {
            if (error instanceof errors/* InfraError */.Ri)
                throw error;
            throw new errors/* InfraError */.Ri(timeout.aborted
                ? `The model timed out after ${timeout_seconds} s. Try again, or raise \`model.timeout_seconds\`.`
                : explainFailure(error));
        }
    };
}


/***/ })

};
