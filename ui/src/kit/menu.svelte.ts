// Opens a menu from anywhere. `MenuHost` draws it: by its anchor, or as a sheet when narrow.

import type { Icon } from "./icon";

export interface MenuItem {
  label: string;
  /** A second, dimmer line. */
  hint?: string;
  icon?: Icon;
  /** Makes it one of a set of choices. */
  checked?: boolean;
  disabled?: boolean;
  danger?: boolean;
  run: () => unknown;
}

interface Menu {
  title: string;
  /** A line is drawn between groups. */
  groups: MenuItem[][];
  anchor: { getBoundingClientRect: () => DOMRect };
}

class Menus {
  current: Menu | null = $state.raw(null);
}

export const menus = new Menus();

/** At the pointer for a right-click; otherwise by the element given, or the one activated. */
export function openMenu(from: Event | Element, title: string, ...groups: MenuItem[][]): void {
  if (from instanceof Event) from.preventDefault();
  const atPointer = from instanceof MouseEvent && from.type === "contextmenu" && from.button === 2;
  const element = from instanceof Event ? (from.currentTarget as Element) : from;
  const place = atPointer
    ? new DOMRect(from.clientX, from.clientY)
    : element.getBoundingClientRect();
  menus.current = {
    title,
    groups: groups.filter((group) => group.length > 0),
    anchor: { getBoundingClientRect: () => place },
  };
}
