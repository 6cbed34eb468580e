// Each provider's API: how it writes a streamed reply and an error, and how its requests are read.

export interface Reply {
  text?: string;
  /** The tool calls. Arguments that are a string are sent as they are, even if they aren't JSON. */
  calls?: [name: string, args: object | string][];
  tokens?: number;
  /** Whether the reply ends at the token limit. */
  truncated?: boolean;
}

/** Parsed JSON of any shape. */
export type Json = ReturnType<typeof JSON.parse>;

export interface ProviderApi {
  provider: string;
  model: string;
  path: RegExp;
  keyHeaders: (key: string) => Record<string, string>;
  /** The frames of a streamed reply. The last two hold no text, and only mark the reply as complete. */
  frames: (turn: Reply) => string[];
  error: (status: number, message: string) => object;
  /** The frame of an error that comes after the status 200. */
  errorFrame: (message: string) => string;
  wrongKey: [status: number, body: object];
  tools: (request: Json) => string[];
  /** The tool results in a request, each after the id or the name that ties it to its call. */
  results: (request: Json) => [string, string][];
  image: (base64: string) => object;
}

const data = (value: object) => `data: ${JSON.stringify(value)}\n\n`;
const event = (type: string, value: object) => `event: ${type}\n${data({ type, ...value })}`;
const halves = (text: string) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];
const asText = (args: object | string) => (typeof args === "string" ? args : JSON.stringify(args));
const bearer = (key: string) => ({ authorization: `Bearer ${key}` });
const openaiError = (status: number, message: string) => ({
  error: { message, type: "api_error", code: status === 404 ? "model_not_found" : null },
});

const openai: ProviderApi = {
  provider: "openai",
  model: "gpt-4o",
  path: /^\/v1\/chat\/completions$/,
  keyHeaders: bearer,
  frames({ text = "", calls = [], tokens = 100, truncated }) {
    const delta = (delta: object, finish_reason: string | null = null) =>
      data({ choices: [{ index: 0, delta, finish_reason }] });
    const piece = (index: number, part: object) => delta({ tool_calls: [{ index, ...part }] });
    return [
      ...halves(text).map((content) => delta({ content })),
      ...calls.flatMap(([name, args], index) => [
        piece(index, { id: `id${index}`, type: "function", function: { name, arguments: "" } }),
        ...halves(asText(args)).map((it) => piece(index, { function: { arguments: it } })),
      ]),
      delta({}, truncated ? "length" : calls.length > 0 ? "tool_calls" : "stop"),
      data({ choices: [], usage: { prompt_tokens: tokens, completion_tokens: 0 } }),
      "data: [DONE]\n\n",
    ];
  },
  error: openaiError,
  errorFrame: (message) => data(openaiError(500, message)),
  wrongKey: [401, { error: { message: "Incorrect API key provided", code: "invalid_api_key" } }],
  tools: ({ tools = [] }) => tools.map((it: Json) => it.function.name),
  results: ({ messages }) =>
    messages.flatMap((message: Json) =>
      message.role === "tool" ? [[message.tool_call_id, message.content]] : [],
    ),
  image: (base64) => ({ type: "image_url", image_url: { url: `data:image/png;base64,${base64}` } }),
};

/** An OpenAI-compatible server. Its model's name ends in "medium", which must not be read as an effort. */
export const compatible: ProviderApi = {
  ...openai,
  provider: "openai-compatible",
  model: "mistral-medium",
};

const responses: ProviderApi = {
  ...openai,
  model: "gpt-5",
  path: /^\/v1\/responses$/,
  frames({ text = "", calls = [], tokens = 100, truncated }) {
    const output = calls.map(([name, args], index) => ({
      type: "function_call",
      call_id: `id${index}`,
      name,
      arguments: asText(args),
    }));
    const usage = { input_tokens: tokens, output_tokens: 0, total_tokens: tokens };
    const status = truncated ? "incomplete" : "completed";
    return [
      ...halves(text).map((delta) =>
        event("response.output_text.delta", { output_index: 9, content_index: 0, delta }),
      ),
      ...output.flatMap((item, output_index) => [
        event("response.output_item.added", { output_index, item: { ...item, arguments: "" } }),
        event("response.function_call_arguments.delta", { output_index, delta: item.arguments }),
      ]),
      event("response.output_text.done", { text }),
      event(`response.${status}`, { response: { id: "r", model: "gpt-5", status, output, usage } }),
    ];
  },
  errorFrame: (message) => event("error", { code: "server_error", message }),
  tools: ({ tools = [] }) => tools.map((it: Json) => it.name),
  results: ({ input }) =>
    input.flatMap((item: Json) =>
      item.type === "function_call_output" ? [[item.call_id, item.output]] : [],
    ),
  image: (base64) => ({ type: "input_image", image_url: `data:image/png;base64,${base64}` }),
};

export const anthropic: ProviderApi = {
  provider: "anthropic",
  model: "claude-sonnet-4-5",
  path: /^\/v1\/messages$/,
  keyHeaders: (key) => ({ "x-api-key": key, "anthropic-version": "2023-06-01" }),
  frames({ text = "", calls = [], tokens = 100, truncated }) {
    const block = (index: number, content_block: object, deltas: object[]) => [
      event("content_block_start", { index, content_block }),
      ...deltas.map((delta) => event("content_block_delta", { index, delta })),
      event("content_block_stop", { index }),
    ];
    const thinking = [
      { type: "thinking_delta", thinking: "" },
      { type: "signature_delta", signature: "signed" },
    ];
    const stop_reason = truncated ? "max_tokens" : calls.length > 0 ? "tool_use" : "end_turn";
    return [
      event("message_start", { message: { usage: { input_tokens: tokens, output_tokens: 0 } } }),
      ...(calls.length > 0 ? block(0, { type: "thinking", thinking: "Hm." }, thinking) : []),
      ...block(
        1,
        { type: "text", text: "" },
        halves(text).map((text) => ({ type: "text_delta", text })),
      ),
      ...calls.flatMap(([name, args], index) =>
        block(
          index + 2,
          { type: "tool_use", id: `id${index}`, name, input: {} },
          halves(asText(args)).map((partial_json) => ({ type: "input_json_delta", partial_json })),
        ),
      ),
      event("message_delta", { delta: { stop_reason }, usage: { output_tokens: 0 } }),
      event("message_stop", {}),
    ];
  },
  error: (_, message) => ({ type: "error", error: { type: "api_error", message } }),
  errorFrame: (message) => event("error", { error: { type: "overloaded_error", message } }),
  wrongKey: [401, { error: { type: "authentication_error", message: "invalid x-api-key" } }],
  tools: ({ tools = [] }) => tools.map((it: Json) => it.name),
  results: ({ messages }) =>
    messages
      .flatMap((it: Json) => it.content)
      .flatMap((block: Json) =>
        block.type === "tool_result" ? [[block.tool_use_id, block.content]] : [],
      ),
  image: (data) => ({ type: "image", source: { type: "base64", media_type: "image/png", data } }),
};

export const gemini: ProviderApi = {
  provider: "gemini",
  model: "gemini-2.5-flash",
  path: /^\/v1beta\/models\/gemini-2.5-flash:streamGenerateContent\?alt=sse$/,
  keyHeaders: (key) => ({ "x-goog-api-key": key }),
  frames({ text = "", calls = [], tokens = 100, truncated }) {
    const chunk = (parts: object[], finishReason?: string) =>
      data({
        candidates: [{ content: { role: "model", parts }, finishReason }],
        usageMetadata: { promptTokenCount: tokens },
      });
    const parts = calls.map(([name, args], index) => ({
      functionCall: { name, args },
      thoughtSignature: index === 0 ? "signed" : undefined,
    }));
    return [
      ...halves(text).map((text) => chunk([{ text }])),
      chunk(parts),
      chunk([{ text: "" }], truncated ? "MAX_TOKENS" : "STOP"),
    ];
  },
  error: (code, message) => ({ error: { code, message } }),
  errorFrame: (message) => data({ error: { code: 503, message } }),
  wrongKey: [
    400,
    { error: { message: "API key not valid.", details: [{ reason: "API_KEY_INVALID" }] } },
  ],
  tools: ({ tools }) => tools?.[0].functionDeclarations.map((it: Json) => it.name) ?? [],
  results: ({ contents }) =>
    contents
      .flatMap((it: Json) => it.parts)
      .flatMap(({ functionResponse: result }: Json) =>
        result ? [[result.name, result.response.content]] : [],
      ),
  image: (data) => ({ inline_data: { mime_type: "image/png", data } }),
};

export const ollama: ProviderApi = {
  ...openai,
  provider: "ollama",
  model: "qwen3-coder",
  path: /^\/api\/chat$/,
  frames({ text = "", calls = [], tokens = 100, truncated }) {
    const line = (message: object, end?: object) =>
      `${JSON.stringify({ message: { role: "assistant", content: "", ...message }, done: !!end, ...end })}\n`;
    return [
      ...halves(text).map((content) => line({ content })),
      line({ tool_calls: calls.map(([name, args]) => ({ function: { name, arguments: args } })) }),
      line(
        {},
        { done_reason: truncated ? "length" : "stop", prompt_eval_count: tokens, eval_count: 0 },
      ),
    ];
  },
  error: (_, error) => ({ error }),
  errorFrame: (error) => `${JSON.stringify({ error })}\n`,
  wrongKey: [401, { error: "unauthorized" }],
  results: ({ messages }) =>
    messages.flatMap((message: Json) => (message.role === "tool" ? [["", message.content]] : [])),
  image: (base64) => ({ images: [base64] }),
};

export const providerApis = [anthropic, openai, responses, gemini, ollama, compatible];
