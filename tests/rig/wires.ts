// How each provider's API writes a streamed reply and an error, and what a request says in it.

export interface Turn {
  text?: string;
  /** Arguments that are a string go out as they are. */
  calls?: [name: string, args: object | string][];
  tokens?: number;
  /** It ran into the limit on length. */
  long?: boolean;
}

/** Whatever a request holds. */
export type Json = ReturnType<typeof JSON.parse>;

export interface Wire {
  provider: string;
  model: string;
  path: RegExp;
  keyIn: (key: string) => Record<string, string>;
  /** The last two hold none of the text, and the reply isn’t whole without them. */
  frames: (turn: Turn) => string[];
  error: (status: number, message: string) => object;
  /** An error after the status 200. */
  errorFrame: (message: string) => string;
  wrongKey: [status: number, body: object];
  tools: (request: Json) => string[];
  /** The results of calls, each after the id or the name that ties it to its call. */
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

const openai: Wire = {
  provider: "openai",
  model: "gpt-4o",
  path: /^\/v1\/chat\/completions$/,
  keyIn: bearer,
  frames({ text = "", calls = [], tokens = 100, long }) {
    const delta = (delta: object, finish_reason: string | null = null) =>
      data({ choices: [{ index: 0, delta, finish_reason }] });
    const piece = (index: number, part: object) => delta({ tool_calls: [{ index, ...part }] });
    return [
      ...halves(text).map((content) => delta({ content })),
      ...calls.flatMap(([name, args], index) => [
        piece(index, { id: `id${index}`, type: "function", function: { name, arguments: "" } }),
        ...halves(asText(args)).map((it) => piece(index, { function: { arguments: it } })),
      ]),
      delta({}, long ? "length" : calls.length > 0 ? "tool_calls" : "stop"),
      data({ choices: [], usage: { prompt_tokens: tokens, completion_tokens: 0 } }),
      "data: [DONE]\n\n",
    ];
  },
  error: openaiError,
  errorFrame: (message) => data(openaiError(500, message)),
  wrongKey: [401, { error: { message: "Incorrect API key provided", code: "invalid_api_key" } }],
  tools: ({ tools = [] }) => tools.map((it: Json) => it.function.name),
  results: ({ messages }) =>
    messages.flatMap((it: Json) => (it.role === "tool" ? [[it.tool_call_id, it.content]] : [])),
  image: (base64) => ({ type: "image_url", image_url: { url: `data:image/png;base64,${base64}` } }),
};

/** The name ends as an effort does, which must not be taken for one. */
export const compatible: Wire = {
  ...openai,
  provider: "openai-compatible",
  model: "mistral-medium",
};

const responses: Wire = {
  ...openai,
  model: "gpt-5",
  path: /^\/v1\/responses$/,
  frames({ text = "", calls = [], tokens = 100, long }) {
    const output = calls.map(([name, args], index) => ({
      type: "function_call",
      call_id: `id${index}`,
      name,
      arguments: asText(args),
    }));
    const usage = { input_tokens: tokens, output_tokens: 0, total_tokens: tokens };
    const status = long ? "incomplete" : "completed";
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
    input.flatMap((it: Json) =>
      it.type === "function_call_output" ? [[it.call_id, it.output]] : [],
    ),
  image: (base64) => ({ type: "input_image", image_url: `data:image/png;base64,${base64}` }),
};

export const anthropic: Wire = {
  provider: "anthropic",
  model: "claude-sonnet-4-5",
  path: /^\/v1\/messages$/,
  keyIn: (key) => ({ "x-api-key": key, "anthropic-version": "2023-06-01" }),
  frames({ text = "", calls = [], tokens = 100, long }) {
    const block = (index: number, content_block: object, deltas: object[]) => [
      event("content_block_start", { index, content_block }),
      ...deltas.map((delta) => event("content_block_delta", { index, delta })),
      event("content_block_stop", { index }),
    ];
    const thinking = [
      { type: "thinking_delta", thinking: "" },
      { type: "signature_delta", signature: "signed" },
    ];
    const stop_reason = long ? "max_tokens" : calls.length > 0 ? "tool_use" : "end_turn";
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
      .flatMap((it: Json) => (it.type === "tool_result" ? [[it.tool_use_id, it.content]] : [])),
  image: (data) => ({ type: "image", source: { type: "base64", media_type: "image/png", data } }),
};

export const gemini: Wire = {
  provider: "gemini",
  model: "gemini-2.5-flash",
  path: /^\/v1beta\/models\/gemini-2.5-flash:streamGenerateContent\?alt=sse$/,
  keyIn: (key) => ({ "x-goog-api-key": key }),
  frames({ text = "", calls = [], tokens = 100, long }) {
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
      chunk([{ text: "" }], long ? "MAX_TOKENS" : "STOP"),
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
      .flatMap(({ functionResponse: it }: Json) => (it ? [[it.name, it.response.content]] : [])),
  image: (data) => ({ inline_data: { mime_type: "image/png", data } }),
};

export const ollama: Wire = {
  ...openai,
  provider: "ollama",
  model: "qwen3-coder",
  path: /^\/api\/chat$/,
  frames({ text = "", calls = [], tokens = 100, long }) {
    const line = (message: object, end?: object) =>
      `${JSON.stringify({ message: { role: "assistant", content: "", ...message }, done: !!end, ...end })}\n`;
    return [
      ...halves(text).map((content) => line({ content })),
      line({ tool_calls: calls.map(([name, args]) => ({ function: { name, arguments: args } })) }),
      line({}, { done_reason: long ? "length" : "stop", prompt_eval_count: tokens, eval_count: 0 }),
    ];
  },
  error: (_, error) => ({ error }),
  errorFrame: (error) => `${JSON.stringify({ error })}\n`,
  wrongKey: [401, { error: "unauthorized" }],
  results: ({ messages }) =>
    messages.flatMap((it: Json) => (it.role === "tool" ? [["", it.content]] : [])),
  image: (base64) => ({ images: [base64] }),
};

export const wires = [anthropic, openai, responses, gemini, ollama, compatible];
