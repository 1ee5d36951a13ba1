// Playing by keyboard. The stock is the board's one tab stop; arrows go on from there.

import { buttonsIn, isKind, pileNamed, pileOf, playablePiles, preference } from "./piles.js";

const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 };

/** `shortcuts` maps keys such as "u" or "ctrl+z" to functions. */
export function listenToKeys(root, hand, shortcuts) {
  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.target.closest("input, select, textarea, dialog, :popover-open"))
      return;
    if (document.querySelector("dialog:modal")) return;
    const work = meaning(event);
    if (!work) return;
    event.preventDefault();
    // Holding a key may walk the board or undo, but must not run through the stock.
    if (!event.repeat || event.key in ARROWS || /^[uz]$/i.test(event.key)) work();
  });

  root.addEventListener("focusin", ({ target }) => {
    if (target.matches(":focus-visible")) hand.showKin(pileOf(target) ? target : null);
  });

  function meaning({ key, target, ctrlKey, metaKey, shiftKey }) {
    if (ctrlKey || metaKey)
      return shortcuts[`ctrl+${shiftKey ? "shift+" : ""}${key.toLowerCase()}`];
    const pile = root.contains(target) && pileOf(target);
    if (key === "Escape") return () => hand.clear();
    if (key in ARROWS)
      return () => focus(pile ? neighbour(root, pile, target, key) : top(pileNamed(root, "1")));
    if (pile && (key === "Enter" || key === " ")) return () => press(pile, target, key);
    if (!preference("shortcuts")) return null;
    if (/^\d$/.test(key)) return () => focus(top(pileNamed(root, Number(key) || 10)));
    if (key.toLowerCase() === "w") return () => focus(top(pileNamed(root, "w")));
    return shortcuts[key.toLowerCase()];
  }

  function press(pile, button, key) {
    if (key === "Enter" && button === hand.selected()) hand.sendHome(button);
    else hand.activate(pile, button, { choosing: key === " " });
  }
}

const top = (pile) => pile && buttonsIn(pile).at(-1);
const focus = (button) => button?.focus({ preventScroll: true, focusVisible: true });
const leftOf = (pile) => pile.getBoundingClientRect().left;

/** Left and right go round the columns, or round the other piles; up and down cross over. */
function neighbour(root, pile, button, key) {
  const piles = playablePiles(root).filter(top);
  const inColumns = isKind(pile, "column");
  const ring = (ofColumns) => piles.filter((other) => isKind(other, "column") === ofColumns);
  const step = ARROWS[key];
  if (key === "ArrowLeft" || key === "ArrowRight") {
    const round = inColumns ? ring(true) : ring(false).sort((a, b) => leftOf(a) - leftOf(b));
    return top(round.at((round.indexOf(pile) + step) % round.length));
  }
  const buttons = buttonsIn(pile);
  const next = buttons[buttons.indexOf(button) + step];
  if (next || (inColumns && step > 0)) return next;
  const gap = (other) => Math.abs(leftOf(other) - leftOf(pile));
  return top(ring(!inColumns).sort((a, b) => gap(a) - gap(b))[0]);
}
