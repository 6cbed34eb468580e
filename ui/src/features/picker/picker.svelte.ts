// The folder picker's state. The core lists, filters, caps and validates.

import { call, type PickerFolder, type PickerListing } from "../../ipc";
import { describe } from "../../kit/words";
import { Latest } from "../../model/latest";

export class Picker {
  listing: PickerListing | null = $state.raw(null);
  /** The path field. */
  typed = $state("");
  filter = $state("");
  showHidden = $state(false);
  problem = $state("");
  /** The row that the arrow keys are on, or -1. */
  active = $state(-1);
  readonly folders: PickerFolder[] = $derived(
    this.listing?.folders.filter(
      (it) => this.showHidden || !it.hidden || this.filter.startsWith("."),
    ) ?? [],
  );
  readonly #latest = new Latest();

  /** Goes to a folder; to the home folder for null. */
  go(path: string | null): Promise<void> {
    const before = this.typed;
    return this.#list(path, "", () => {
      this.filter = "";
      // A slow listing must not clear what the user has typed meanwhile.
      if (this.typed === before) this.typed = "";
    });
  }

  async goUp(): Promise<void> {
    const parent = this.listing?.crumbs.at(-2);
    if (parent) await this.go(parent.path);
  }

  async narrowTo(filter: string): Promise<void> {
    this.filter = filter;
    if (this.listing) await this.#list(this.listing.path, filter);
  }

  /** The folder that the path field names. While that is blank, the highlighted one or the listed one. */
  async named(): Promise<string> {
    if (this.listing && !this.typed.trim()) return (this.folders[this.active] ?? this.listing).path;
    return call("picker_resolve", { typed: this.typed });
  }

  async create(name: string): Promise<void> {
    await this.go(
      await call("picker_create", {
        parent: this.listing && !this.typed.trim() ? this.listing.path : await this.named(),
        name,
      }),
    );
  }

  /** Shows a failure in the dialog. */
  async attempt(action: () => Promise<unknown>): Promise<boolean> {
    try {
      this.problem = "";
      await action();
      return true;
    } catch (failure) {
      this.problem = describe(failure);
      return false;
    }
  }

  async #list(path: string | null, filter: string, then?: () => void): Promise<void> {
    await this.attempt(() =>
      this.#latest.take(call("picker_list", { path, filter }), (listing) => {
        [this.listing, this.active] = [listing, filter ? 0 : -1];
        then?.();
      }),
    );
  }
}
