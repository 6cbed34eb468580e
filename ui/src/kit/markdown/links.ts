/** A file that some text turned out to name. */
export interface Place {
  open: () => void;
  showMenu: (event: Event) => void;
}

/** What Markdown's surroundings make of the addresses and paths in it. */
export interface Links {
  /** The user wants to follow a web link, whose words may not show where it leads. */
  follow: (address: string, words: string) => void;
  /** For a path as it is, perhaps with `:line`. */
  find: (text: string) => Promise<Place | null>;
  /** For a link's address that isn't on the web. */
  findAddress: (address: string) => Promise<Place | null>;
  /** Where given, images in the project are shown. */
  image?: (address: string) => Promise<string | null>;
}
