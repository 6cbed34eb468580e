// Which parts of the window are showing.

import type { OwnPage } from "../model/page.svelte";

export type SidePane = "files" | "threads" | "changes" | "approvals";
export type Page = SidePane | "chat" | "viewer" | OwnPage["type"];

class Layout {
  side: SidePane = $state("files");
  /** In the narrow layout, the one pane that shows. */
  front: "side" | "chat" | "viewer" = $state("chat");

  showSide(side: SidePane): void {
    [this.side, this.front] = [side, "side"];
  }
}

export const layout = new Layout();
