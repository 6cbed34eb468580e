import { describe } from "../kit/words";
import { Latest } from "./latest";

/** The answer to a question that is asked again whenever what it reads changes. Make it in a component. */
export class Loaded<T> {
  /** The last answer stays until the next has come. */
  value: T | undefined = $state.raw();
  problem = $state("");

  constructor(ask: () => Promise<T>) {
    const latest = new Latest();
    $effect(() => {
      latest
        .take(ask(), (value) => ([this.value, this.problem] = [value, ""]))
        .catch((failure) => ([this.value, this.problem] = [undefined, describe(failure)]));
    });
  }
}
