// The folder picker's state. The host lists, filters, caps and validates.

import { call, type PickerFolder, type PickerListing } from "../../ipc";
import { errorMessage } from "../../kit/i18n";
import { LatestRequest } from "../../model/latest-request";

export class PickerState {
  listing: PickerListing | null = $state.raw(null);
  /** The text in the path field. */
  typedPath = $state("");
  filter = $state("");
  showHidden = $state(false);
  errorText = $state("");
  /** The index of the row that the arrow keys are on, or -1. */
  activeIndex = $state(-1);
  readonly folders: PickerFolder[] = $derived(
    this.listing?.folders.filter(
      (folder) => this.showHidden || !folder.hidden || this.filter.startsWith("."),
    ) ?? [],
  );
  /** Whether there is no folder on screen that the confirming button could mean. */
  readonly hasNoChoice: boolean = $derived(
    !this.typedPath.trim() && (!this.listing || (this.filter !== "" && this.folders.length === 0)),
  );
  readonly #latest = new LatestRequest();
  #filtering: Promise<void> | undefined;

  /** Lists a folder, or the home folder for null. */
  go(path: string | null): Promise<void> {
    const before = this.typedPath;
    return this.#list(path, "", () => {
      this.filter = "";
      // A slow listing must not clear what the user has typed meanwhile.
      if (this.typedPath === before) this.typedPath = "";
    });
  }

  async goUp(): Promise<void> {
    const parent = this.listing?.crumbs.at(-2);
    if (parent) await this.go(parent.path);
  }

  async setFilter(filter: string): Promise<void> {
    this.filter = filter;
    if (!this.listing) return;
    this.#filtering = this.#list(this.listing.path, filter);
    await this.#filtering;
  }

  /**
   * Returns the highlighted folder, or with no filter the listed one. Null means that nothing
   * matches.
   */
  async listChoice(): Promise<string | null> {
    await this.#filtering;
    const fallback = this.filter ? undefined : this.listing;
    return (this.folders[this.activeIndex] ?? fallback)?.path ?? null;
  }

  /**
   * Returns the folder that the path field names, or while that is blank the one chosen in the
   * list.
   */
  choice(): Promise<string | null> {
    return this.typedPath.trim()
      ? call("picker.resolve", { typed: this.typedPath })
      : this.listChoice();
  }

  async browse(): Promise<void> {
    const path = await this.choice();
    if (path !== null) await this.go(path);
  }

  async create(name: string): Promise<void> {
    const parent = this.typedPath.trim() ? await this.choice() : this.listing?.path;
    if (parent) await this.go(await call("picker.create", { parent, name }));
  }

  /** Runs `action`, and shows its error in the dialog. Returns whether it succeeded. */
  async attempt(action: () => Promise<unknown>): Promise<boolean> {
    try {
      this.errorText = "";
      await action();
      return true;
    } catch (error) {
      this.errorText = errorMessage(error);
      return false;
    }
  }

  async #list(path: string | null, filter: string, onlisted?: () => void): Promise<void> {
    await this.attempt(() =>
      this.#latest.track(call("picker.list", { path, filter }), (listing) => {
        this.listing = listing;
        this.activeIndex = filter ? 0 : -1;
        onlisted?.();
      }),
    );
  }
}
