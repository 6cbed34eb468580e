// Which parts of the window are showing.

export type SidePane = "files" | "threads";
export type Page = SidePane | "chat" | "viewer";

class Layout {
  side: SidePane = $state("files");
  /** In the narrow layout, the one pane that shows. */
  front: "side" | Exclude<Page, SidePane> = $state("chat");

  showSide(side: SidePane): void {
    [this.side, this.front] = [side, "side"];
  }
}

export const layout = new Layout();
