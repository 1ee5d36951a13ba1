// The table's dialogs, and the settings in them, which htmx saves.

import { closest, find } from "./board.js";

/** @param {string} [id] */
export function openDialog(id) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  /** @type {HTMLDialogElement} */ (find(document, `#${id}`))?.showModal();
}

/** @param {HTMLElement} root */
export function listenToDialogs(root) {
  root.addEventListener("click", (event) => {
    const opener = closest(event.target, "[data-opens]");
    const dialog = /** @type {Element} */ (event.target).closest("dialog");
    if (opener) openDialog(opener.dataset.opens);
    else if (closest(event.target, "[data-closes]") || isBackdrop(event)) dialog?.close();
  });
  root.addEventListener("change", ({ target }) => {
    if (!closest(target, "[data-preferences]")) return;
    const { name, type, checked, value } = /** @type {HTMLInputElement} */ (target);
    const attribute = `data-${name.replaceAll("_", "-")}`;
    if (type === "radio") document.documentElement.setAttribute(attribute, value);
    else document.documentElement.toggleAttribute(attribute, checked);
  });
}

/** The second click of a double click must not close what the first opened. @param {MouseEvent} event */
function isBackdrop({ target, x, y, detail }) {
  if (!(target instanceof HTMLDialogElement) || detail > 1) return false;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  return x < left || x > right || y < top || y > bottom;
}
