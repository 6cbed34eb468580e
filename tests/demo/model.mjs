// The demo's scripted model: `node model.mjs` prints its address, and serves until its stdin closes.
// The agent that it steers is the real one, so its edits and commands really happen.

import { LLMock } from "@copilotkit/aimock";

const call = (name, args) => ({ name, arguments: JSON.stringify(args) });
const CART = "src/checkout/cart.ts";

const HELP = `I am a **scripted** model, behind the real built-in agent. I know these lines:

- *Why is the total sometimes a cent off?* searches and reads.
- *Fix it* makes a plan and an edit.
- *Run the tests* runs a command, with no card if it stays in the sandbox.
- *Clean up* asks for your approval.
- *Ask a sub-agent about discounts* opens a tab of its own.
- *What can you do?* lists the tools. Set the context's type to \`dashboard\`, and ask again.
- *Wait for the database* shows a call that times out.`;

/** A pattern for a message, then a reply for each request of its turn. A function gets the last tool result. */
const SCRIPT = [
  [
    /^Find where/,
    [call("search_files", { regex: "applyDiscount" })],
    (found) => `\`applyDiscount\` appears here:\n\n\`\`\`\n${found}\n\`\`\``,
  ],
  [
    /total|cent/i,
    [call("search_files", { regex: "Math\\.round" }), call("read_file", { path: CART })],
    (cart) =>
      cart.includes("sum += Math.round")
        ? "Tax is rounded for every item and then added up, so the errors add up too. `total` should round **once**, at the end:\n\n```ts\nreturn Math.round(sum * (1 + rate));\n```\n\nThis reply is scripted. Say **fix it**, or **clean up** to see an approval."
        : "It no longer is: `total` rounds once, at the end.",
  ],
  [
    /fix/i,
    [call("plan", { steps: [{ content: "Round once, at the end", status: "in_progress" }] })],
    [
      call("edit_file", {
        path: CART,
        old_text: "sum += Math.round(net * (1 + rate)) * count;\n  }\n  return sum;",
        new_text: "sum += net * count;\n  }\n  return Math.round(sum * (1 + rate));",
      }),
    ],
    (result) => (result.includes("changed") ? "Done: it rounds once now." : result),
  ],
  [
    /test/i,
    [call("run_command", { command: "node check.mjs" })],
    (result) => `The command gave:\n\n\`\`\`\n${result.trim()}\n\`\`\``,
  ],
  [/clean/i, [call("run_command", { command: "rm -r migrations" })], (result) => result],
  [
    /sub-?agent/i,
    [call("subagent", { title: "Discounts", prompt: "Find where discounts are applied." })],
    (report) => `The sub-agent reports:\n\n${report}`,
  ],
  [/can you do|tools/i, [call("show_capabilities", {})], (list) => list],
  [/wait/i, [call("run_command", { command: "sleep 600" })], (result) => result],
];

function reply({ messages }) {
  const start = messages.findLastIndex((it) => it.role === "user");
  const { content } = messages[start];
  const words = (content[0]?.text ?? content).split("<system-extra>")[0];
  const [, ...steps] = SCRIPT.find(([when]) => when.test(words)) ?? [null, () => HELP];
  const step = steps[messages.slice(start).filter((it) => it.role === "assistant").length];
  return Array.isArray(step) ? { toolCalls: step } : { content: step(messages.at(-1).content) };
}

const mock = new LLMock({ host: "127.0.0.1", port: 0, latency: 15 });
mock.on({ model: "scripted" }, reply);
await mock.start();
console.log(mock.url);
process.stdin.on("end", () => process.exit()).resume();
