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
  /** Nothing that the user sees could be meant by Open. */
  readonly namesNothing: boolean = $derived(
    !this.typed.trim() && (!this.listing || (this.filter !== "" && this.folders.length === 0)),
  );
  readonly #latest = new Latest();
  #filtering: Promise<void> | undefined;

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
    if (!this.listing) return;
    this.#filtering = this.#list(this.listing.path, filter);
    await this.#filtering;
  }

  /** The highlighted folder, or with no filter the listed one. Null if the filter matches nothing. */
  async inList(): Promise<string | null> {
    await this.#filtering;
    const fallback = this.filter ? undefined : this.listing;
    return (this.folders[this.active] ?? fallback)?.path ?? null;
  }

  /** The folder that the path field names. While that is blank, the one in the list. */
  named(): Promise<string | null> {
    return this.typed.trim() ? call("picker.resolve", { typed: this.typed }) : this.inList();
  }

  async browse(): Promise<void> {
    const path = await this.named();
    if (path !== null) await this.go(path);
  }

  async create(name: string): Promise<void> {
    const parent = this.typed.trim() ? await this.named() : this.listing?.path;
    if (parent) await this.go(await call("picker.create", { parent, name }));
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
      this.#latest.take(call("picker.list", { path, filter }), (listing) => {
        [this.listing, this.active] = [listing, filter ? 0 : -1];
        then?.();
      }),
    );
  }
}
