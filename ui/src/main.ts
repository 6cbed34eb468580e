// Starts the UI: subscribes to the core's events, loads what the first paint needs, and mounts the app.

import "./kit/tokens.css";
import "./kit/base.css";
import { mount } from "svelte";
import App from "./app/App.svelte";
import { createEventRouter } from "./app/event-router";
import { windowRequests } from "./app/window-requests";
import { call, listen } from "./ipc";
import { addFonts } from "./kit/fonts";
import { showError } from "./kit/toasts.svelte";
import { agents } from "./model/agents.svelte";
import { approvals } from "./model/approvals.svelte";
import { loadLanguage } from "./model/language";
import { preferences } from "./model/preferences.svelte";
import { windows } from "./model/windows.svelte";
import { workspace } from "./model/workspace.svelte";

// The preferences come first. They say which language to load, and whether this window has the chats.
const preferencesLoaded = preferences.load();
const languageLoaded = preferencesLoaded.finally(() => loadLanguage(preferences.current.language));
/** Resolves once an error can be worded, even if loading the language failed. */
const languageSettled = languageLoaded.catch(() => {});

async function reportWhenReady(error: unknown): Promise<void> {
  await languageSettled;
  showError(error);
}

/** Loads the tabs and the active chat. Having that chat in the first paint saves a whole layout. */
async function restoreWorkspace(): Promise<void> {
  // A failure to load the preferences is reported through `languageLoaded`.
  await preferencesLoaded.catch(() => {});
  await workspace.refresh();
  await workspace.activeChat?.loaded;
}

addFonts();
// Without waiting for the font, the window would be laid out twice: first in the system's font.
const fontLoaded = document.fonts.load('1em "Inter Variable"');

// An error that no caller handles is still shown to the user.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  void reportWhenReady(event.reason);
});

windows.handlers = windowRequests;
await listen(createEventRouter(languageSettled));
void agents.refresh();
void approvals.refresh();
void call("agent.states", {}).then((standings) => agents.handleStates(standings));

const startup = [languageLoaded, restoreWorkspace(), fontLoaded];
await Promise.all(startup.map((step) => step.catch(reportWhenReady)));
mount(App, { target: document.body });
