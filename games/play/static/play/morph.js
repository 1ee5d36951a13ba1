// Turning the board on the page into the one the server sent. A card keeps its element wherever
// it goes, so a drag, a queued gesture or the focus stays with it even when it has a twin.

import { setOut } from "./glide.js";
import { cardsIn, isKind, pileNamed } from "./piles.js";

const RANKS = "A23456789TJQK";
const LONGEST_PROCESSION = 2400;

export function morph(root, incoming) {
  const [leaving, arriving, piles] = [[], [], []];
  for (const fresh of incoming.querySelectorAll("[data-pile]")) {
    const pile = pileNamed(root, fresh.dataset.pile);
    if (!pile) continue;
    const [old, now] = [contents(pile, pile), contents(fresh, pile)];
    let kept = 0;
    while (old[kept] && now[kept] && staysPut(old[kept], now[kept])) now[kept].was = old[kept++];
    leaving.push(...old.slice(kept));
    arriving.push(...now.slice(kept));
    piles.push({ pile, fresh, now });
  }
  pairUp(leaving, arriving);
  for (const entry of piles) rebuild(entry);
  for (const { element, pile } of leaving) {
    const stock = stockFor(pile);
    if (element && stock) stock.prepend(bury(element));
    else element?.remove();
  }
  stagger(arriving);
}

/** A pile from the bottom up, including the cards that lie out of sight. */
function contents(source, pile) {
  const shown = cardsIn(source).map((element) => ({ code: element.dataset.card, element, pile }));
  if (isKind(pile, "foundation") && shown.length) {
    const [rank, suit] = shown[0].code;
    const beneath = [...RANKS.slice(0, RANKS.indexOf(rank))];
    return [...beneath.map((lower) => ({ code: lower + suit, pile })), ...shown];
  }
  return [...Array.from({ length: source.dataset.depth ?? 0 }, () => ({ pile })), ...shown];
}

const isTurning = (entry) => entry.element && !entry.code;
const staysPut = (old, now) => !isTurning(old) && (!old.code || !now.code || old.code === now.code);
const packOf = (pile) => pile.dataset.pile.replace(/(f?\d+|[sw])$/, "");
const stockFor = (pile) =>
  pile.closest(":has(.stock)")?.querySelector(`[data-pile="${packOf(pile)}s"]`);

/** Find where each arriving card came from, and take that entry out of `leaving`. */
function pairUp(leaving, arriving) {
  const take = (test) => {
    const index = leaving.findIndex(test);
    return index < 0 ? undefined : leaving.splice(index, 1)[0];
  };
  for (const entry of arriving.filter(({ code }) => code)) {
    const samePack = (old) =>
      isKind(entry.pile, "foundation") || packOf(old.pile) === packOf(entry.pile);
    entry.was = take((old) => old.code === entry.code && samePack(old));
  }
  for (const entry of arriving.toReversed()) {
    if (entry.code && !entry.was) entry.was = take(isTurning);
  }
}

function rebuild({ pile, fresh, now }) {
  const furniture = [...fresh.children].find((child) => !child.dataset.card);
  const oldFurniture = [...pile.children].find(
    (child) => !child.matches("[data-card], .is-turning, .is-buried"),
  );
  const children = [...pile.querySelectorAll(".is-buried")];
  if (furniture && oldFurniture?.tagName === furniture.tagName) {
    children.unshift(copy(furniture, oldFurniture));
  } else {
    oldFurniture?.remove();
    if (furniture) children.unshift(furniture);
  }
  if (isKind(pile, "stock")) children.push(children.shift());
  for (const entry of now) children.push(elementFor(entry));
  // Cards that are leaving stay until their new pile takes them, so nothing is detached twice.
  let previous = null;
  for (const child of children.filter(Boolean)) {
    const follows =
      child.parentNode === pile && (!previous || previous.nextElementSibling === child);
    if (!follows) previous ? previous.after(child) : pile.prepend(child);
    previous = child;
  }
  if (fresh.dataset.depth) pile.dataset.depth = fresh.dataset.depth;
}

function elementFor(entry) {
  const { element, was, pile, code } = entry;
  if (was?.element) {
    if (isTurning(was)) setOut(was.element, { flip: true });
    if (!element) return bury(was.element, code);
    if (was.element.tagName === element.tagName) return copy(element, was.element);
    setOut(element, { box: was.element.getBoundingClientRect() });
    was.element.remove();
  } else if (element && was?.pile !== pile) {
    const origin = was?.pile ?? stockFor(pile);
    if (origin) setOut(element, { box: origin.lastElementChild?.getBoundingClientRect() });
  }
  return element;
}

/** Make `target` like `source`, but leave alone the is- classes that gestures put on it. */
function copy(source, target) {
  const marks = [...target.classList].filter((name) => /^is-(?!turning|hint)/.test(name));
  for (const name of target.getAttributeNames()) {
    if (!source.hasAttribute(name)) target.removeAttribute(name);
  }
  source.classList.add(...marks);
  for (const { name, value } of source.attributes) {
    if (target.getAttribute(name) !== value) target.setAttribute(name, value);
  }
  if (target.innerHTML !== source.innerHTML) target.replaceChildren(...source.childNodes);
  return target;
}

/** Keep a card that the new board does not show, as a picture, until it has landed. */
function bury(card, code = card.dataset.card) {
  if (code) card.dataset.face = code;
  delete card.dataset.card;
  delete card.dataset.moves;
  card.classList.remove("is-turning");
  card.classList.toggle("back", !code);
  card.classList.add("is-buried", "under");
  card.inert = true;
  return card;
}

/** Cards going home leave one after another, the lowest first. */
function stagger(arriving) {
  const homing = arriving
    .filter(({ pile, was }) => isKind(pile, "foundation") && was?.element)
    .sort((a, b) => RANKS.indexOf(a.code[0]) - RANKS.indexOf(b.code[0]));
  const gap = Math.min(90, LONGEST_PROCESSION / homing.length);
  homing.forEach(({ was }, index) => setOut(was.element, { delay: (index + 1) * gap }));
}
