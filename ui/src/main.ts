import "@fontsource-variable/inter";
import "@fontsource-variable/inter/wght-italic.css";
import "@fontsource-variable/jetbrains-mono";
import "./kit/tokens.css";
import "./kit/base.css";
import { mount } from "svelte";
import App from "./app/App.svelte";
import { describePages } from "./app/pages";
import { listen } from "./ipc";
import { drag } from "./kit/drag.svelte";
import { report } from "./kit/toasts.svelte";
import { agents } from "./model/agents.svelte";
import { preferences } from "./model/preferences.svelte";
import { view } from "./model/view.svelte";
import { workspace } from "./model/workspace.svelte";

// Whatever fails with nobody waiting for it is still told to the user.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  report(event.reason);
});

view.pages = describePages;
await listen((event) => {
  if (event.type === "problem") report(event.problem);
  else if (event.type === "dragging") drag.fromOutside(event.at, event.dropped);
  else workspace.apply(event);
});
void agents.refresh();
await Promise.all([preferences.load(), workspace.refresh()]).catch(report);
mount(App, { target: document.body });
