// Which parts of the window are showing.

import type { AppPage } from "../model/pages.svelte";

export type SidePane = "files" | "threads" | "changes" | "approvals";
export type PageId = SidePane | "chat" | "viewer" | AppPage["type"];

class LayoutState {
  sidePane: SidePane = $state("files");
  /** The one pane that shows in the narrow layout. */
  activePane: "side" | "chat" | "viewer" = $state("chat");

  showSidePane(sidePane: SidePane): void {
    this.sidePane = sidePane;
    this.activePane = "side";
  }
}

export const layout = new LayoutState();
