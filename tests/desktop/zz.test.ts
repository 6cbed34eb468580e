import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { Desktop } from "../rig/desktop";
import { Scratch } from "../rig/scratch";
import { mebibytes } from "../rig/usage";
const IN_PAGE = `
  const call = (name, args) => __TAURI_INTERNALS__.invoke("call", { name, args });
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const until = async f => { do await painted(); while(!await f()) };
  window.refs ??= [];
  const shown = (text) => [...document.querySelectorAll("article")].some((it) => it.textContent.includes(text) && !it.closest("[inert]"));`;
const CHAT = `${IN_PAGE} return (async () => {
    const project = (await call("workspace", {})).project.id;
    const thread = await call("new_chat", { project, agent: null });
    const text = "Turn " + crypto.randomUUID();
    await call("send", { thread, text, view: null });
    await until(async()=>shown(text) && (await call("view_thread", { thread })).state.activity === "idle");
    refs.push(new WeakRef(document.querySelector(".chat:not([inert])")));
    await call("close_tab", { thread }); await until(()=>!shown(text)) })();`;
const TERM = `${IN_PAGE} return (async () => {
    document.body.dispatchEvent(new KeyboardEvent("keydown",{key:"\`",code:"Backquote",ctrlKey:true,bubbles:true}));
    await until(()=>/\\S/.test(document.querySelector(".xterm-rows")?.textContent??""));
    refs.push(new WeakRef(document.querySelector(".xterm")));
    await call("close_tab", { thread: (await call("workspace", {})).selected }); await until(()=>!document.querySelector(".xterm")) })();`;
test.for(["term", "chat"])("leak %s", { timeout: 900000 }, async (kind) => {
  const scratch = new Scratch().reply({ say: "A **reply**, with `code`:\n\n- one\n- two\n" });
  scratch.env.WEBKIT_DISABLE_DMABUF_RENDERER = "1";
  Object.assign(scratch.env, JSON.parse(process.env.XENV ?? "{}"));
  const app = await Desktop.start(scratch, scratch.project);
  if (process.env.AX) await app.find("textbox", "Message");
  if (process.env.PRE) await app.run(process.env.PRE);
  const out = [];
  for (let round = 0; round < Number(process.env.ROUNDS ?? 5); round++) {
    for (let i = 0; i < Number(process.env.EACH ?? 10); i++)
      await app.run(kind == "term" ? TERM : CHAT);
    await sleep(1500);
    out.push(
      mebibytes(app.pid, /WebKitWebProcess$/).toFixed(0) +
        "/" +
        (await app.run("return refs.filter(r=>r.deref()).length")),
    );
  }
  console.log(kind, out.join(" "));
});
