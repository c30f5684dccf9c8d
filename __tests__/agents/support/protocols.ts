/* eslint-disable @typescript-eslint/no-explicit-any -- Requests are read as the programs send them. */

export interface Call {
  name: string;
  /** A text only for a free-form tool of the Responses API. */
  input: object | string;
}

export type Turn = string | Call[];

/** What every reply says that it cost. */
export const USAGE = { input: 100, cached: 40, output: 10 };

interface Protocol {
  path: RegExp;
  tools: (request: any) => string[];
  round: (request: any) => number;
  events: (turn: Turn, id: string) => object[];
  end?: string;
}

const messages: Protocol = {
  path: /\/messages(\?|$)/,
  tools: ({ tools = [] }) => tools.map((tool: any) => tool.name),
  round: (request) => request.messages.filter((one: any) => one.role === 'assistant').length,
  events(turn, id) {
    const blocks =
      typeof turn === 'string'
        ? [
            [
              { type: 'text', text: '' },
              { type: 'text_delta', text: turn },
            ],
          ]
        : turn.map(({ name, input }, index) => [
            { type: 'tool_use', id: `toolu_${id}_${index}`, name, input: {} },
            { type: 'input_json_delta', partial_json: JSON.stringify(input) },
          ]);
    const usage = {
      input_tokens: USAGE.input - USAGE.cached,
      cache_read_input_tokens: USAGE.cached,
      output_tokens: USAGE.output,
    };
    const message = {
      id,
      type: 'message',
      role: 'assistant',
      model: 'scripted',
      content: [],
      usage,
    };
    const stop_reason = typeof turn === 'string' ? 'end_turn' : 'tool_use';
    return [
      { type: 'message_start', message },
      ...blocks.flatMap(([content_block, delta], index) => [
        { type: 'content_block_start', index, content_block },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta: { stop_reason }, usage },
      { type: 'message_stop' },
    ];
  },
};

const responses: Protocol = {
  path: /\/responses$/,
  tools: ({ tools = [], input }) =>
    [...tools, ...input.flatMap((item: any) => item.tools ?? [])].flatMap((tool: any) =>
      tool.type === 'namespace'
        ? tool.tools.map(({ name }: any) => `${tool.name}/${name}`)
        : [tool.name ?? tool.type],
    ),
  round: ({ input }) =>
    new Set(input.flatMap((item: any) => item.call_id?.split('_')[0] ?? [])).size,
  events(turn, id) {
    const items =
      typeof turn === 'string'
        ? [
            {
              type: 'message',
              id,
              role: 'assistant',
              content: [{ type: 'output_text', text: turn }],
            },
          ]
        : turn.map(({ name, input }, index) => ({
            call_id: `${id}_${index}`,
            namespace: name.split('/').at(-2),
            name: name.split('/').at(-1),
            ...(typeof input === 'string'
              ? { type: 'custom_tool_call', input }
              : { type: 'function_call', arguments: JSON.stringify(input) }),
          }));
    const usage = {
      input_tokens: USAGE.input,
      input_tokens_details: { cached_tokens: USAGE.cached },
      output_tokens: USAGE.output,
      total_tokens: USAGE.input + USAGE.output,
    };
    return [
      { type: 'response.created', response: { id } },
      ...items.map((item) => ({ type: 'response.output_item.done', item })),
      { type: 'response.completed', response: { id, usage } },
    ];
  },
};

const chatCompletions: Protocol = {
  path: /\/chat\/completions$/,
  tools: ({ tools = [] }) => tools.map((tool: any) => (tool.function ?? tool.custom).name),
  round: (request) => request.messages.filter((one: any) => one.role === 'assistant').length,
  events(turn, id) {
    const delta =
      typeof turn === 'string'
        ? { content: turn }
        : {
            tool_calls: turn.map(({ name, input }, index) => ({
              index,
              id: `${id}_${index}`,
              type: 'function',
              function: { name, arguments: JSON.stringify(input) },
            })),
          };
    const finish_reason = typeof turn === 'string' ? 'stop' : 'tool_calls';
    const usage = {
      prompt_tokens: USAGE.input,
      prompt_tokens_details: { cached_tokens: USAGE.cached },
      completion_tokens: USAGE.output,
    };
    const chunk = { id, object: 'chat.completion.chunk', model: 'scripted' };
    return [
      { ...chunk, choices: [{ index: 0, delta: { role: 'assistant', ...delta } }] },
      { ...chunk, choices: [{ index: 0, delta: {}, finish_reason }], usage },
    ];
  },
  end: 'data: [DONE]\n\n',
};

const gemini: Protocol = {
  path: /:streamGenerateContent/,
  tools: ({ tools = [] }) =>
    tools.flatMap((tool: any) => tool.functionDeclarations ?? []).map(({ name }: any) => name),
  round: ({ contents }) => contents.filter((one: any) => one.role === 'model').length,
  events(turn) {
    const parts =
      typeof turn === 'string'
        ? [{ text: turn }]
        : turn.map(({ name, input }) => ({ functionCall: { name, args: input } }));
    const usageMetadata = {
      promptTokenCount: USAGE.input,
      cachedContentTokenCount: USAGE.cached,
      candidatesTokenCount: USAGE.output,
    };
    return [
      { candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }], usageMetadata },
    ];
  },
};

export const PROTOCOLS = [messages, responses, chatCompletions, gemini];
