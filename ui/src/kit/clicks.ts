// Guards buttons against double clicks.

/**
 * Returns a click handler that ignores the second click of a double click. The first click often
 * puts another button under the pointer, which the user never meant to press.
 */
export function singleClick(action: () => unknown): (event: MouseEvent) => void {
  return (event) => {
    if (event.detail <= 1) action();
  };
}
