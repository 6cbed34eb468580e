import "./kit/tokens.css";
import "./kit/base.css";
import { mount } from "svelte";
import App from "./app/App.svelte";
import { perform } from "./app/actions";
import { reportFromCore } from "./app/core-problems";
import { requests } from "./app/requests";
import { call, listen } from "./ipc";
import { drag } from "./kit/drag.svelte";
import { addFonts } from "./kit/fonts";
import { report } from "./kit/toasts.svelte";
import { agents } from "./model/agents.svelte";
import { approvals } from "./model/approvals.svelte";
import { gitWork } from "./model/git-work.svelte";
import { speak } from "./model/language";
import { preferences } from "./model/preferences.svelte";
import { review } from "./model/review.svelte";
import { forgetDeleted } from "./model/thread-actions";
import { windows } from "./model/windows.svelte";
import { workspace } from "./model/workspace.svelte";

// They say which language to load, and whether this window has the chats.
const chosen = preferences.load();
const ready = chosen.finally(() => speak(preferences.current.language));
const tell = (failure: unknown): unknown => ready.catch(() => {}).then(() => report(failure));

addFonts();
// Without it, the window would be laid out in the system's font first, and then again.
const font = document.fonts.load('1em "Inter Variable"');

// Whatever fails with nobody waiting for it is still told to the user.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  tell(event.reason);
});

windows.served = requests;
await listen((event) => {
  if (event.type === "problem")
    void ready.catch(() => {}).then(() => reportFromCore(event.problem));
  else if (event.type === "dragging") drag.fromOutside(event.at, event.dropped);
  else if (event.type === "preferences") preferences.hear(event.preferences);
  else if (event.type === "agents") agents.hear(event.standings);
  else if (event.type === "approvals") void approvals.refresh();
  else if (event.type === "changes") void (review.version++, workspace.refreshFiles());
  else if (event.type === "deleted") forgetDeleted(event.threads);
  else if (event.type === "output") gitWork.hear(event.job, event.text);
  else if (event.type === "relayed") void windows.hear(event.message);
  else if (event.type === "action") perform(event.id);
  else if (event.type === "closing")
    void (windows.isChatWindow ? workspace.moveChats(false) : workspace.quit());
  else workspace.apply(event);
});
void agents.refresh();
void approvals.refresh();
void call("agent.states", {}).then((standings) => agents.hear(standings));
// The chat in front comes with the first paint, which spares a whole layout.
const restored = chosen
  .catch(() => {})
  .then(() => workspace.refresh())
  .then(() => workspace.chat?.loaded);
await Promise.all([ready, restored, font].map((it) => it.catch(tell)));
mount(App, { target: document.body });
