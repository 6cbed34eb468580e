// Asks for a folder, from anywhere. The picker feature draws it.

import type { Project } from "../ipc";

export interface FolderRequest {
  title: string;
  /** The label of the button that chooses. */
  action: string;
  /** The home folder, unless given. */
  start?: string | null;
  recent?: Project[];
  /** If this fails, the dialog stays and says why. */
  onchoose: (path: string) => Promise<unknown>;
}

class Picking {
  current: FolderRequest | null = $state.raw(null);
}

export const picking = new Picking();
