// The table's dialogs: opening and closing them, the settings in them, and this deal's link.

import { complaint, insist, request } from "./request.js";

export function openDialog(id) {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  document.getElementById(id).showModal();
  if (id === "coach") document.body.dispatchEvent(new CustomEvent("table:coach"));
}

export function listenToDialogs(root, notice) {
  root.addEventListener("click", (event) => {
    const { target } = event;
    const opener = target.closest("[data-opens]");
    if (opener) openDialog(opener.dataset.opens);
    if (target.closest("[data-closes]") || isBackdrop(event)) target.closest("dialog").close();
    if (target.closest("[data-copies]")) copyLink(target.closest("dialog"));
  });

  // One at a time, so that the last change made is the last one saved.
  let saved = Promise.resolve();
  root.addEventListener("change", ({ target }) => {
    if (!target.closest("[data-preferences]")) return;
    const { name, type, checked } = target;
    const value = type === "radio" ? target.value : checked;
    const attribute = `data-${name.replaceAll("_", "-")}`;
    if (type === "radio") document.documentElement.setAttribute(attribute, value);
    else document.documentElement.toggleAttribute(attribute, checked);
    saved = saved.then(async () => {
      const reply = await insist(
        "POST",
        root.dataset.preferencesUrl,
        { [name]: value },
        notice.connected,
      );
      if (reply.status !== 204) notice.say(complaint(reply));
    });
  });

  // Checked before leaving, so that a slip is answered beside the field with the text kept.
  root.querySelector("[data-deal-form]")?.addEventListener("submit", async (event) => {
    event.preventDefault();
    const form = event.target;
    const reply = await request("GET", form.action, { deal: form.elements.deal.value });
    if (reply?.status === 200) location.assign(reply.text);
    else form.querySelector(".errorlist").textContent = complaint(reply);
  });
}

function isBackdrop({ target, clientX, clientY }) {
  if (!target.matches("dialog")) return false;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  return clientX < left || clientX > right || clientY < top || clientY > bottom;
}

async function copyLink(dialog) {
  const field = dialog.querySelector("#deal-link");
  const result = dialog.querySelector("[data-copied]");
  try {
    await navigator.clipboard.writeText(field.value);
    result.textContent = "Link copied.";
  } catch {
    // There is no clipboard over plain HTTP.
    field.select();
    result.textContent = "The link is selected: copy it from here.";
  }
}
