// Scrolls a terminal by touch, which xterm.js 6.0 doesn't do itself.

import type { Terminal } from "@xterm/xterm";

export function scrollByTouch(host: HTMLElement, terminal: Terminal): void {
  let lastY = 0;
  function start({ touches }: TouchEvent): void {
    lastY = touches[0]?.clientY ?? 0;
  }

  function move(event: TouchEvent): void {
    const [touch, second] = event.touches;
    if (!touch || second) return;
    event.preventDefault();
    const lineHeight = host.clientHeight / terminal.rows;
    const lines = Math.trunc((lastY - touch.clientY) / lineHeight);
    lastY -= lines * lineHeight;
    if (terminal.buffer.active.type === "normal") return terminal.scrollLines(lines);

    // A full-screen program scrolls by itself, so it gets wheel events.
    const { clientX, clientY } = touch;
    const notch = {
      clientX,
      clientY,
      deltaY: Math.sign(lines),
      deltaMode: WheelEvent.DOM_DELTA_LINE,
      bubbles: true,
    };
    for (let count = Math.abs(lines); count > 0; count--)
      terminal.element?.dispatchEvent(new WheelEvent("wheel", notch));
  }

  host.addEventListener("touchstart", start, { passive: true });
  host.addEventListener("touchmove", move, { passive: false });
}
