// A gesture is {action}, {stock: true}, or {card} with an optional `to` (a pile's name).
// It names a card, not a place, so it still means the same after the board has changed.

import { setOut } from "./glide.js";
import {
  cardsIn,
  isHome,
  isKind,
  loadOf,
  moveTo,
  movesOf,
  nameOf,
  pileNamed,
  pileOf,
} from "./piles.js";

const stockOf = (root) => pileNamed(root, "s").lastElementChild;

/** Against the server's board: {action, to} to send, {refusal} to show, or {} if nothing is left to do. */
export function decide(root, { action, stock, card, to }) {
  if (action) return { action };
  const { locked } = root.querySelector("[data-locked]")?.dataset ?? {};
  if (locked) return { refusal: locked };
  if (stock) return movesOf(stockOf(root))[0] ?? { refusal: whyNotTheStock(stockOf(root)) };
  const pile = card.isConnected && pileOf(card);
  if (!pile || isKind(pile, "foundation") || pile.dataset.pile === to) return {};
  if (card.matches(".fixed, .is-buried")) return { refusal: whyFixed(card) };
  const move = to ? moveTo(card, to) : movesOf(card)[0];
  if (move) return move;
  if (!to) return { refusal: `The ${nameOf(card)} has nowhere to go.` };
  // Not on the list, so the server will refuse it, and say why.
  const count = loadOf(card).length;
  return { action: `${pile.dataset.pile}-${isHome(to) ? "f" : to}${count > 1 ? `x${count}` : ""}` };
}

export const whyFixed = (card) =>
  isKind(pileOf(card), "foundation")
    ? "A card that is home stays home."
    : `The ${nameOf(card)} is covered.`;

const whyNotTheStock = (stock) =>
  isKind(stock, "spent")
    ? "The stock is spent: no passes are left."
    : "The stock cannot be turned now.";

/** Where a gesture still in the queue will probably lead. `changed` holds the piles in doubt. */
export function foresee(root, { stock, card, to }, changed) {
  if (stock) return movesOf(stockOf(root))[0]?.to === "w" ? "w" : undefined;
  if (!card?.isConnected || card.matches(".is-buried") || isKind(pileOf(card), "foundation"))
    return undefined;
  const move = to ? moveTo(card, to) : movesOf(card)[0];
  if (to) return move?.to ?? to;
  return move && !changed.has(move.to) && !changed.has(pileOf(card).dataset.pile)
    ? move.to
    : undefined;
}

/** Move the cards on the page. Returns a function that puts them back. */
export function enact(root, gesture, to) {
  const target = pileNamed(root, to);
  if (gesture.stock && to === "w") {
    gesture.turning ??= faceDownCard(stockOf(root));
    target.append(gesture.turning);
    return () => gesture.turning.remove();
  }
  const source = gesture.stock ? pileNamed(root, "w") : pileOf(gesture.card);
  const cards = gesture.stock ? cardsIn(source) : loadOf(gesture.card);
  if (to === "s") target.lastElementChild.before(...cards);
  else target.append(...cards);
  const cover = gesture.card && !cardsIn(source).length ? uncover(source, gesture) : null;
  return () => {
    cover?.();
    source.append(...cards);
  };
}

/** Make the picture under the waste's top a card, so that it can be played without waiting. */
function uncover(waste, gesture) {
  const picture = waste.querySelector("i.under");
  if (!picture) return null;
  gesture.uncovered ??= standIn("card", "next card");
  gesture.uncovered.dataset.card = picture.dataset.face;
  picture.remove();
  waste.append(gesture.uncovered);
  waste.dataset.depth--;
  return () => {
    gesture.uncovered.remove();
    waste.prepend(picture);
    waste.dataset.depth++;
  };
}

const standIn = (className, ariaLabel) =>
  Object.assign(document.createElement("button"), { className, ariaLabel, tabIndex: -1 });

/** Stands in for the card being turned until the server says which it is. */
function faceDownCard(stock) {
  const card = standIn("card back is-turning", "card being turned");
  setOut(card, { box: stock.getBoundingClientRect() });
  return card;
}
