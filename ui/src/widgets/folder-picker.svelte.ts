// Asks the user for a folder, from anywhere. `features/picker` draws the dialog.

import type { Project } from "../ipc";

export interface FolderRequest {
  title: string;
  /** The label of the button that confirms the choice. */
  action: string;
  /** The folder that is listed first. The default is the home folder. */
  start?: string | null;
  recent?: Project[];
  /** Receives the chosen folder. If it rejects, the dialog stays open and shows the error. */
  onchoose: (path: string) => Promise<unknown>;
}

class FolderPickerState {
  request: FolderRequest | null = $state.raw(null);
}

export const folderPicker = new FolderPickerState();
