// A playable board. `root` holds the piles, the notices and one element with data-version.
// Actions are posted to `url`, and each reply is that element again.

import { glide } from "./glide.js";
import { listenToKeys } from "./keyboard.js";
import { morph } from "./morph.js";
import { notices } from "./notices.js";
import { picker } from "./picker.js";
import { buttonsIn, isKind, pileOf } from "./piles.js";
import { listenToPointer } from "./pointer.js";
import { gestureQueue } from "./queue.js";
import { complaint, insist, parse } from "./request.js";
import { sound } from "./sound.js";

const PREFACES = { undo: "Undone.", redo: "Redone.", restart: "Back at the deal.", r: "Redealt." };

export function mountTable(root, { url, onShow = () => {}, shortcuts = {} }) {
  const state = root.matches("[data-version]") ? root : root.querySelector("[data-version]");
  const notice = notices(root);
  const version = () => Number(state.dataset.version);
  const queue = gestureQueue(root, {
    send: (action, key) =>
      insist("POST", url, { action, key, version: version() }, notice.connected),
    accept,
    change,
    say: notice.say,
    version,
  });
  const hand = picker(root, { play, notice });

  function play(gesture, prepare) {
    notice.say("");
    sound(gesture.stock ? "turn" : "place");
    queue.push(gesture, () => {
      prepare?.();
      hand.clear();
    });
  }

  function change(work) {
    const focused = document.activeElement;
    const pile = root.contains(focused) && pileOf(focused);
    glide(root, work);
    hand.refresh();
    if (pile) keepFocus(focused, pile);
  }

  function accept(reply, action) {
    const incoming = reply.html?.querySelector("[data-version]");
    if (incoming) adopt(incoming, action && reply.status === 200 ? PREFACES[action] : "");
    else {
      for (const card of root.querySelectorAll(".is-turning")) card.remove();
      notice.say(complaint(reply));
    }
  }

  function adopt(incoming, preface) {
    morph(root, incoming);
    for (const part of incoming.querySelectorAll("[data-part]")) {
      const target = root.querySelector(`[data-part="${part.dataset.part}"]`);
      if (!target || target.innerHTML === part.innerHTML) continue;
      target.replaceChildren(...part.childNodes);
      htmx.process(target);
    }
    const { message, ...facts } = incoming.dataset;
    Object.assign(state.dataset, facts);
    if (message) notice.say(message);
    notice.narrate(preface);
    // After the animation has been set going, so that listeners can wait for it.
    queueMicrotask(() => {
      onShow(state);
      root.dispatchEvent(new CustomEvent("table:changed", { bubbles: true }));
    });
  }

  root.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-action]");
    if (!button) return;
    button.closest("dialog")?.close();
    play({ action: button.dataset.action });
  });
  addEventListener("beforeunload", (event) => {
    if (queue.busy() && root.querySelector("[data-offline]").textContent) event.preventDefault();
  });
  listenToPointer(root, hand, { play, change });
  listenToKeys(root, hand, { t: () => play({ stock: true }), ...shortcuts });

  return {
    state,
    notice,
    hand,
    play,
    version,
    busy: queue.busy,
    drained: queue.drained,
    /** Show a board that was fetched separately, unless a newer one is here or on its way. */
    show(html) {
      const incoming = (typeof html === "string" ? parse(html) : html).querySelector(
        "[data-version]",
      );
      if (!incoming || queue.busy() || Number(incoming.dataset.version) < version()) return false;
      change(() => adopt(incoming));
      return true;
    },
  };
}

/** The focus follows a card to another column, but otherwise stays with the pile it left. */
function keepFocus(focused, pile) {
  const now = focused.isConnected && !focused.inert && pileOf(focused);
  const stays = now && focused !== pile && (now === pile || isKind(now, "column"));
  const target = stays ? focused : buttonsIn(pile).at(-1);
  if (target) {
    if (target !== document.activeElement) target.focus({ preventScroll: true });
  } else {
    // Emptied in advance of the server's answer, which will bring a space to focus on.
    pile.tabIndex = -1;
    pile.focus({ preventScroll: true });
  }
}
