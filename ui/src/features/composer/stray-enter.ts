// Enter on a button or in a form often ends with the focus in the message box. If the key is held,
// or pressed twice, it must not go on to send the draft that is there.

const DOUBLE_PRESS_MS = 500;

let pressedElsewhereAt = -Infinity;

addEventListener(
  "keydown",
  ({ key, target, timeStamp }) => {
    const inMessageBox = target instanceof Element && target.matches(".composer textarea");
    if (key === "Enter" && !inMessageBox) pressedElsewhereAt = timeStamp;
  },
  { capture: true },
);
addEventListener("input", () => (pressedElsewhereAt = -Infinity), { capture: true });

export function isStrayEnter({ repeat, timeStamp }: KeyboardEvent): boolean {
  return repeat || timeStamp - pressedElsewhereAt < DOUBLE_PRESS_MS;
}
