// Reading a board. What may move where comes from the server, in each card's data-moves.

export const playablePiles = (root) =>
  [...root.querySelectorAll("[data-pile]")].filter((pile) => !pile.closest("[data-readonly]"));

export const pileNamed = (root, name) => root.querySelector(`[data-pile="${name}"]`);
export const pileOf = (element) => element.closest("[data-pile]");
export const isKind = (pile, kind) => pile.classList.contains(kind);
export const nameOf = (element) => element.getAttribute("aria-label");
export const preference = (name) => document.documentElement.hasAttribute(`data-${name}`);

/** A pile's face-up cards, and any that is still being turned over. */
export const cardsIn = (pile) => [...pile.querySelectorAll("[data-card], .is-turning")];

/** Everything in a pile that can be pressed: cards, the stock, or the empty space. */
export const buttonsIn = (pile) => [...pile.querySelectorAll("button:not(.is-buried)")];

/** A card with all that lies on it. */
export function loadOf(card) {
  const cards = cardsIn(pileOf(card));
  return cards.slice(cards.indexOf(card));
}

/** A card's legal moves as {action, to}, the one a tap makes first. */
export const movesOf = (card) =>
  (card.dataset.moves?.split(" ") ?? []).map((move) => {
    const [action, to] = move.split(":");
    return { action, to };
  });

/** The move onto a named pile. Any foundation stands for the one that fits. */
export const moveTo = (card, name) =>
  movesOf(card).find(({ to }) => to === name || (isHome(to) && isHome(name)));

export const isHome = (name) => name.startsWith("f");

/** Where a card lies, or will when it lands. */
export function restingBox(card) {
  const pile = card.parentElement.getBoundingClientRect();
  return {
    left: pile.left + card.offsetLeft,
    top: pile.top + card.offsetTop,
    width: card.offsetWidth,
  };
}

/** What a press at this point means. Cards in flight count as already landed. */
export function pressed(event) {
  const pile = pileOf(event.target);
  if (!pile || pile.closest("[data-readonly]")) return {};
  const button = buttonsIn(pile).findLast((candidate) => {
    const { left, top, width } = restingBox(candidate);
    const [x, y] = [event.clientX - left, event.clientY - top];
    return x >= -1 && x <= width + 1 && y >= 0 && y <= candidate.offsetHeight + 1;
  });
  return { pile, button };
}

/** Give a class to just these elements. */
export function mark(root, className, elements = []) {
  for (const element of root.querySelectorAll(`.${className}`)) element.classList.remove(className);
  for (const element of elements) element?.classList.add(className);
}
