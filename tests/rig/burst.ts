// Steps for the scripted agent: many tool calls with no pause between them.

/** Makes `count` tool calls and then a reply to wait for. Every `failing`th call fails. */
export function burst(count: number, failing = Infinity): object[] {
  const calls = Array.from({ length: count }, (_, index) => {
    const toolCallId = `call ${index}`;
    const status = (index + 1) % failing === 0 ? "failed" : "completed";
    return [
      { update: { sessionUpdate: "tool_call", toolCallId, title: toolCallId, kind: "read" } },
      { update: { sessionUpdate: "tool_call_update", toolCallId, status } },
    ];
  });
  return [...calls.flat(), { say: `Made ${count} calls.` }];
}
