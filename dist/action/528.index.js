export const id = 528;
export const ids = [528];
export const modules = {

/***/ 7528:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   complete: () => (/* binding */ complete)
/* harmony export */ });
/* harmony import */ var _ai_sdk_anthropic__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(7401);
/* harmony import */ var _ai_sdk_openai_compatible__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(2323);
/* harmony import */ var ai__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(1824);
/* harmony import */ var ai__WEBPACK_IMPORTED_MODULE_5__ = __webpack_require__(1098);
/* harmony import */ var _domain_errors_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(241);
/* harmony import */ var _domain_wording_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(9352);





/** The SDK retries 408, 409, 429, 5xx and lost connections, and honours `Retry-After`. */
const RETRIES = 2;
// The SDK would print its notices on standard output, which is the report's.
globalThis.AI_SDK_LOG_WARNINGS = false;
function languageModel({ settings, address, apiKey }) {
    if (settings.provider === 'anthropic') {
        // Anthropic's own clients take the address without `/v1`, and this SDK takes it with.
        const root = (address ?? 'https://api.anthropic.com').replace(/(?:\/v1)?\/?$/, '');
        return (0,_ai_sdk_anthropic__WEBPACK_IMPORTED_MODULE_1__/* .createAnthropic */ .nM)({ baseURL: `${root}/v1`, apiKey })(settings.name);
    }
    const baseURL = address ?? 'https://api.openai.com/v1';
    // OpenAI's reasoning models refuse `max_tokens`, while many compatible servers know nothing else.
    const isOpenAi = /(?:^api\.openai|\.openai\.azure)\.com$/.test(new URL(baseURL).hostname);
    return (0,_ai_sdk_openai_compatible__WEBPACK_IMPORTED_MODULE_2__/* .createOpenAICompatible */ .jr)({
        name: 'openai',
        baseURL,
        apiKey,
        transformRequestBody: ({ max_tokens, ...body }) => ({
            ...body,
            [isOpenAi ? 'max_completion_tokens' : 'max_tokens']: max_tokens,
        }),
    })(settings.name);
}
function cureFor(status) {
    if (status === 401 || status === 403)
        return 'Check the key.';
    if (status === 404)
        return 'Check `model.name` and `model.base_url`.';
    if (status === 429 || status >= 500)
        return 'Try again later.';
    return 'Check `model.name`, `model.max_tokens` and `context_max_chars`.';
}
function explain(error) {
    const cause = ai__WEBPACK_IMPORTED_MODULE_3__/* .RetryError */ .J_.isInstance(error) ? error.lastError : error;
    const detail = (0,_domain_wording_js__WEBPACK_IMPORTED_MODULE_4__/* .shortened */ .vI)((0,_domain_errors_js__WEBPACK_IMPORTED_MODULE_0__/* .messageOf */ .bD)(cause), 200).replace(/\.$/, '');
    const status = ai__WEBPACK_IMPORTED_MODULE_5__/* .APICallError */ .hL.isInstance(cause) ? cause.statusCode : undefined;
    if (status === undefined || status < 300) {
        return `The model's server gave no usable answer: ${detail}. Check \`model.base_url\`.`;
    }
    return `The model's server answered ${status}: ${detail}. ${cureFor(status)}`;
}
async function complete(connection, prompt) {
    const { max_tokens, timeout_seconds } = connection.settings;
    const deadline = AbortSignal.timeout(timeout_seconds * 1000);
    try {
        const { text, finishReason, usage } = await (0,ai__WEBPACK_IMPORTED_MODULE_3__/* .generateText */ .Df)({
            ...prompt,
            model: languageModel(connection),
            maxOutputTokens: max_tokens,
            maxRetries: RETRIES,
            abortSignal: deadline,
        });
        return {
            text,
            cutOff: finishReason === 'length',
            inputTokens: usage.inputTokens ?? 0,
            outputTokens: usage.outputTokens ?? 0,
        };
    }
    catch (error) {
        throw new _domain_errors_js__WEBPACK_IMPORTED_MODULE_0__/* .InfraError */ .Ri(deadline.aborted
            ? `The model timed out after ${timeout_seconds} s. Try again, or raise \`model.timeout_seconds\`.`
            : explain(error));
    }
}


/***/ })

};
