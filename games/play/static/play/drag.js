// Copies of the lifted cards follow the pointer, so the board underneath is free to change.

import { setOut } from "./glide.js";
import { isKind, loadOf, movesOf, pileNamed, pileOf, playablePiles } from "./piles.js";

export function lift(root, card, grip) {
  const cards = loadOf(card);
  const box = card.getBoundingClientRect();
  const style = getComputedStyle(card);
  const layer = document.createElement("div");
  layer.className = "dragged column";
  layer.inert = true;
  for (const name of ["--w", "--plain", "--tall"])
    layer.style.setProperty(name, style.getPropertyValue(name));
  for (const original of cards) {
    const copy = document.createElement("i");
    copy.className = original.dataset.card ? "card" : "card back";
    copy.dataset.face = original.dataset.card ?? "";
    layer.append(copy);
    original.classList.add("is-lifted");
  }
  root.append(layer);

  return {
    card,
    follow({ clientX, clientY }) {
      layer.style.translate = `${box.left + clientX - grip.x}px ${box.top + clientY - grip.y}px`;
    },

    /** The pile meant by a drop: a legal one that the card overlaps, else any under the pointer. */
    target({ clientX, clientY }) {
      const source = card.isConnected && pileOf(card);
      const { left, top, width } = layer.getBoundingClientRect();
      const held = { left, top, right: left + width, bottom: top + layer.lastChild.offsetHeight };
      const point = {
        left: clientX - 4,
        top: clientY - 4,
        right: clientX + 4,
        bottom: clientY + 4,
      };
      const legal = movesOf(card).map(({ to }) => pileNamed(root, to));
      const places = playablePiles(root).filter(
        (pile) => isKind(pile, "column") || isKind(pile, "foundation"),
      );
      const pointed = mostCovered([source, ...places].filter(Boolean), point);
      const pile =
        legal.includes(pointed) || pointed === source
          ? pointed
          : (mostCovered(legal, held) ?? pointed);
      return pile && pile !== source ? pile.dataset.pile : null;
    },

    /** Call within a change, so that the real cards set out from where the copies are. */
    release() {
      cards.forEach((original, index) => {
        setOut(original, { box: layer.children[index].getBoundingClientRect() });
        original.classList.remove("is-lifted");
      });
      layer.remove();
    },
  };
}

function mostCovered(piles, box) {
  const area = (pile) => {
    const other = pile.getBoundingClientRect();
    const width = Math.min(box.right, other.right) - Math.max(box.left, other.left);
    const height = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
    return Math.max(width, 0) * Math.max(height, 0);
  };
  return piles.filter((pile) => area(pile) > 0).sort((a, b) => area(b) - area(a))[0];
}
