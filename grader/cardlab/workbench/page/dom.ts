/** Small helpers for building the page. A string given to them always stays text. */

export type Child = Node | string | false | null | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  if (children.length) fill(made, ...children);
  return made;
}

/** Replaces what `parent` holds, leaving out the children that are absent. */
export function fill(parent: ParentNode, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return element("button", { type: "button", className, onclick }, label);
}

/** Acts on a form's main button, or on Enter. This works even in a frame that blocks forms. */
export function onSubmit(submitter: HTMLButtonElement, action: () => void): void {
  submitter.onclick = (event) => {
    event.preventDefault();
    if (submitter.form?.reportValidity()) action();
  };
}

/** An element that workbench.html is known to have. */
export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

/** In the course's messages, backticks mark code. */
export function withCode(text: string): Child[] {
  const parts = text.split(/`([^`\n]+)`/);
  return parts.map((part, index) => (index % 2 ? element("code", {}, part) : part));
}

export function paragraph(text: string, className = ""): HTMLElement {
  return element("p", { className }, ...withCode(text));
}

export function withoutTerminalCodes(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes start with one.
  return text.replace(/\x1b(\[[0-9;?]*[A-Za-z]|c)/g, "");
}

export function list(items: string[]): HTMLElement {
  return element("ul", {}, ...items.map((item) => element("li", {}, item)));
}

/** Replaces a row of buttons, and leaves the keyboard's focus at the same place in the row. */
export function fillButtons(parent: HTMLElement, buttons: HTMLElement[]): void {
  const focused = [...parent.children].indexOf(document.activeElement as Element);
  parent.replaceChildren(...buttons);
  buttons[focused]?.focus();
}
