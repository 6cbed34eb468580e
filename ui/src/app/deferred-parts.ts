// The components that the first paint doesn't need. Import them only through `deferred`, or they
// join the script that the start waits for.

export { default as AgentsPage } from "../features/agents/AgentsPage.svelte";
export { default as GetAgent } from "../features/agents/GetAgent.svelte";
export { default as LogPage } from "../features/agents/LogPage.svelte";
export { default as ModelsPage } from "../features/agents/ModelsPage.svelte";
export { default as ToolsPage } from "../features/agents/ToolsPage.svelte";
export { default as ApprovalsPane } from "../features/approvals/ApprovalsPane.svelte";
export { default as ChangesPane } from "../features/changes/ChangesPane.svelte";
export { default as DiffPage } from "../features/changes/DiffPage.svelte";
export { default as Worktrees } from "../features/git/Worktrees.svelte";
export { default as ThreadsPane } from "../features/threads/ThreadsPane.svelte";
export { default as Overlays } from "./Overlays.svelte";
