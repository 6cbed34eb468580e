// A reactive query: an async function that runs again whenever the state that it reads changes.

import { errorMessage } from "../kit/i18n";
import { LatestRequest } from "./latest-request";

/** Create a query while a component initialises, because it lives as long as that component. */
export class Query<T> {
  /** The last result, which stays until the next one arrives. An error clears it. */
  value: T | undefined = $state.raw();
  errorText = $state("");

  constructor(load: () => Promise<T>) {
    const latest = new LatestRequest();
    $effect(() => {
      latest
        .track(load(), (value) => {
          this.value = value;
          this.errorText = "";
        })
        .catch((error) => {
          this.value = undefined;
          this.errorText = errorMessage(error);
        });
    });
  }
}
