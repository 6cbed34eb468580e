// Starts the UI: connects to the host, loads what the first paint needs, and mounts the app.

import "./kit/tokens.css";
import "./kit/base.css";
import { mount } from "svelte";
import App from "./app/App.svelte";
import { deferred } from "./app/deferred.svelte";
import { createEventRouter } from "./app/event-router";
import { windowRequests } from "./app/window-requests";
import { call, connect } from "./ipc";
import { addFonts } from "./kit/fonts";
import { showError } from "./kit/toasts.svelte";
import { agents } from "./model/agents.svelte";
import { approvals } from "./model/approvals.svelte";
import { loadLanguage } from "./model/language";
import { preferences } from "./model/preferences.svelte";
import { setOwnClient } from "./model/shared-draft";
import { windows } from "./model/windows.svelte";
import { workspace } from "./model/workspace.svelte";

addFonts();
// Without waiting for the font, the window would be laid out twice: first in the system's font.
const fontLoaded = document.fonts.load('1em "Inter Variable"');

// The handshake brings the preferences, which name the language and the window that has the chats.
const connection = await connect();
setOwnClient(connection.client);
preferences.current = connection.preferences;

const languageLoaded = loadLanguage(preferences.current.language);
/** Resolves once an error can be worded, even if loading the language failed. */
const languageSettled = languageLoaded.catch(() => {});

async function reportWhenReady(error: unknown): Promise<void> {
  await languageSettled;
  showError(error);
}

/** Loads the tabs and the active chat. Having that chat in the first paint saves a whole layout. */
async function restoreWorkspace(): Promise<void> {
  await workspace.refresh();
  await workspace.activeChat?.loaded;
}

// An error that no caller handles is still shown to the user.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  void reportWhenReady(event.reason);
});

windows.handlers = windowRequests;
connection.subscribe(createEventRouter(languageSettled));
void agents.refresh();
void approvals.refresh();
void call("agent.states", {}).then((standings) => agents.handleStates(standings));

const startup = [languageLoaded, restoreWorkspace(), fontLoaded];
await Promise.all(startup.map((step) => step.catch(reportWhenReady)));
mount(App, { target: document.body });
void deferred.load();
