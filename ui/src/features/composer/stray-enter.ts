// Detects an Enter that wasn't meant for the composer. Enter on a button or in a form often moves
// the focus there, and if the key is held or pressed twice, it must not go on to send the draft.

const DOUBLE_PRESS_MS = 500;

let pressedElsewhereAt = -Infinity;

addEventListener(
  "keydown",
  ({ key, target, timeStamp }) => {
    const inComposer = target instanceof Element && target.matches(".composer textarea");
    if (key === "Enter" && !inComposer) pressedElsewhereAt = timeStamp;
  },
  { capture: true },
);
addEventListener("input", () => (pressedElsewhereAt = -Infinity), { capture: true });

export function isStrayEnter({ repeat, timeStamp }: KeyboardEvent): boolean {
  return repeat || timeStamp - pressedElsewhereAt < DOUBLE_PRESS_MS;
}
