// Opens a menu from anywhere. `MenuHost` draws it.

import type { Icon } from "./icon";

export interface MenuItem {
  label: string;
  /** A second, dimmer line. */
  hint?: string;
  icon?: Icon;
  /** Whether the item is the chosen one. Giving this makes the item one of a set of choices. */
  checked?: boolean;
  disabled?: boolean;
  danger?: boolean;
  run: () => unknown;
}

export interface OpenMenu {
  title: string;
  /** The items in groups, with a line between one group and the next. */
  groups: MenuItem[][];
  anchor: { getBoundingClientRect: () => DOMRect };
}

class MenuState {
  current: OpenMenu | null = $state.raw(null);
}

export const menus = new MenuState();

/** Opens a menu at the pointer for a right-click, or else at the given or activated element. */
export function openMenu(from: Event | Element, title: string, ...groups: MenuItem[][]): void {
  if (from instanceof Event) from.preventDefault();
  const atPointer = from instanceof MouseEvent && from.type === "contextmenu" && from.button === 2;
  const element = from instanceof Event ? (from.currentTarget as Element) : from;
  const rect = atPointer
    ? new DOMRect(from.clientX, from.clientY)
    : element.getBoundingClientRect();
  menus.current = {
    title,
    groups: groups.filter((group) => group.length > 0),
    anchor: { getBoundingClientRect: () => rect },
  };
}
