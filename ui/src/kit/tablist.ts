// The keyboard pattern of an ARIA `tablist`.

import { handleKey } from "./keys";

/** Handles the arrow keys, Home and End on a tab: they move to another tab and select it. */
export function moveBetweenTabs(event: KeyboardEvent): void {
  const tab = event.currentTarget as HTMLElement;
  const tabs = [
    ...(tab.closest("[role=tablist]")?.querySelectorAll<HTMLElement>("[role=tab]") ?? []),
  ];
  const go = (index: number) => (): void => {
    const next = tabs.at(index % tabs.length);
    next?.focus();
    next?.click();
  };
  const current = tabs.indexOf(tab);
  handleKey(event, {
    ArrowLeft: go(current - 1),
    ArrowRight: go(current + 1),
    Home: go(0),
    End: go(-1),
  });
}
