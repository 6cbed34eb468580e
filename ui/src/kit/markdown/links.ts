// The interface through which rendered Markdown resolves and follows its links.

/** A file that some text turned out to name. */
export interface LinkTarget {
  open: () => void;
  showMenu: (event: Event) => void;
}

/** Resolves the addresses and paths in a text. Whoever shows the text provides this. */
export interface Links {
  /** Follows a web link, whose text may not show where it leads. */
  follow: (address: string, text: string) => void;
  /** Resolves a literal path, which may end in `:line`. */
  find: (text: string) => Promise<LinkTarget | null>;
  /** Resolves a link's address that isn't on the web. */
  findAddress: (address: string) => Promise<LinkTarget | null>;
  /** Returns a URL for a local image. Without this function, local images show as links. */
  image?: (address: string) => Promise<string | null>;
}
