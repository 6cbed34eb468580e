import { handleKey } from "./keys";

/** The arrow keys of a `tablist`: they move to another tab and select it. */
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
  const at = tabs.indexOf(tab);
  handleKey(event, { ArrowLeft: go(at - 1), ArrowRight: go(at + 1), Home: go(0), End: go(-1) });
}
