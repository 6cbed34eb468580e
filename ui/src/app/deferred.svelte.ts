// Loads the components that the first paint doesn't need, right after that paint. They are then
// there before the user can ask for one, so that no dialog opens late and misses a key.

class Deferred {
  /** The components, or `undefined` until they have loaded. */
  parts: typeof import("./deferred-parts") | undefined = $state.raw();

  async load(): Promise<void> {
    await nextPaint();
    this.parts = await import("./deferred-parts");
    // The tests wait for this mark, since they are quicker than any user.
    performance.mark("loaded");
  }
}

/** The longest wait for a paint, because a hidden window paints nothing. */
const MAX_PAINT_WAIT_MS = 500;

function nextPaint(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, MAX_PAINT_WAIT_MS);
  });
}

export const deferred = new Deferred();
