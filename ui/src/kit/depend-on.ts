// Declares the dependencies of an effect that doesn't otherwise read them.

/** Does nothing. Reading the arguments makes the calling effect run again when one of them changes. */
export const dependOn: (...values: unknown[]) => void = () => {};
