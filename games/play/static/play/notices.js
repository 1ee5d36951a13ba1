// Telling the player: a toast to read, and a running commentary for screen readers.

import { cardsIn, isKind, nameOf, pileOf } from "./piles.js";

const TOAST_MS = 5000;
const MOST_ANNOUNCED = 4;

export function notices(root) {
  const [toast, commentary, offline] = ["toast", "commentary", "offline"].map((name) =>
    root.querySelector(`[data-${name}]`),
  );
  let timer;
  let places = census(root);
  return {
    say(text, { lasting = false } = {}) {
      clearTimeout(timer);
      toast.textContent = text;
      if (text && !lasting) timer = setTimeout(() => (toast.textContent = ""), TOAST_MS);
    },
    announce(text) {
      commentary.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
    },
    connected(isConnected) {
      offline.textContent = isConnected ? "" : "Reconnecting… your moves are kept";
    },
    /** Announce what has moved since the last call. */
    narrate(preface = "") {
      const [before, now] = [places, (places = census(root))];
      const moved = [...now].filter(([card, pile]) => before.get(card) !== pile);
      const sentences = [...new Set(moved.map(([, pile]) => pile))].map((pile) =>
        describe(moved.filter(([, at]) => at === pile).map(([card]) => card)),
      );
      const words = sentences.length > MOST_ANNOUNCED ? ["Many cards moved."] : sentences;
      if (preface || words.length) this.announce([preface, ...words].join(" ").trim());
    },
  };
}

const census = (root) =>
  new Map(
    [...root.querySelectorAll("[data-pile] > [data-card]")].map((card) => [card, pileOf(card)]),
  );

function describe(cards) {
  const pile = pileOf(cards[0]);
  const whose = pile.closest("[data-readonly]") ? "Rival: " : "";
  if (isKind(pile, "waste")) return `${whose}${nameOf(cardsIn(pile).at(-1))} on the waste.`;
  if (isKind(pile, "foundation")) return `${nameOf(cards.at(-1))} home.`;
  const load = cards.length > 1 ? ` and ${cards.length - 1} more` : "";
  return `${whose}${nameOf(cards[0])}${load} to ${nameOf(pile).toLowerCase()}.`;
}
