// The moves made on this page, so that an undo can start before the server answers.

import { isKind, pileOf } from "./piles.js";

export function trail(version) {
  let [steps, reached] = [[], null];
  return {
    /** An action made against version `before` was accepted. `from` is the pile its card left. */
    note(action, card, from, before) {
      if (before !== reached) steps = [];
      if (action === "undo") steps.pop();
      else steps.push({ card, from, to: card?.isConnected && pileOf(card) });
      reached = version();
    },
    /** The card that an undo will take back, and where to, if that is plain. */
    last() {
      const { card, from, to } = (reached === version() && steps.at(-1)) || {};
      const plain = from && to && card.isConnected && !card.inert && pileOf(card) === to;
      return plain && !isKind(to, "foundation") ? { card, to: from } : {};
    },
  };
}
