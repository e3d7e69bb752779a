/** Questions and notices. */

import { button, byId, type Child, element, onSubmit } from "./dom";

/** Shows a dialog. With an `action` it is a question, and the result says if that was chosen. */
export function dialog(title: string, body: Child[], action?: string): Promise<boolean> {
  const box = element("dialog", { ariaLabel: title });
  const close = button(action ? "Cancel" : "Close", () => box.close());
  close.autofocus = !action;
  const agree = element("button", { className: "primary" }, action);
  onSubmit(agree, () => box.close("yes"));
  const footer = element("footer", {}, action && agree, close);
  box.append(element("form", {}, element("h2", {}, title), ...body, footer));
  document.body.append(box);
  box.showModal();
  return new Promise((resolve) => {
    box.onclose = () => {
      box.remove();
      resolve(box.returnValue === "yes");
    };
  });
}

export function closeDialog(): void {
  document.querySelector("dialog")?.close();
}

/** A notice across the top of the page, which stays until it is dismissed. */
export function banner(text: string): void {
  const notice = element("p", { className: "banner" }, text);
  notice.append(button("Dismiss", () => notice.remove(), "quiet"));
  byId("banners").append(notice);
}
