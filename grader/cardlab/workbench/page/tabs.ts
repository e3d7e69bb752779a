/** The rows of tabs above the guide and the results. */

import { byId } from "./dom";

const listeners: ((id: string) => void)[] = [];

export const onPanelShown = (listener: (id: string) => void) => listeners.push(listener);

export function showPanel(id: string): void {
  const chosen = byId(`${id}-tab`);
  for (const tab of tabsBeside(chosen)) {
    tab.ariaSelected = String(tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(panelOf(tab)).hidden = tab !== chosen;
  }
  // On a narrow screen, the styles give most room to the panel that was asked for last.
  document.body.dataset.panel = id;
  for (const listener of listeners) listener(id);
}

function tabsBeside(tab: HTMLElement): HTMLElement[] {
  return [...(tab.parentElement?.querySelectorAll("button") ?? [])];
}

function panelOf(tab: HTMLElement): string {
  return tab.getAttribute("aria-controls") ?? "";
}

for (const tab of document.querySelectorAll<HTMLElement>("[role=tab]")) {
  tab.onclick = () => showPanel(panelOf(tab));
  tab.onkeydown = ({ key }) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!move) return;
    const row = tabsBeside(tab).filter((other) => !other.hidden);
    const next = row[(row.indexOf(tab) + move + row.length) % row.length];
    next.focus();
    next.click();
  };
}
