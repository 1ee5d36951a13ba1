// Animation: change the board at once, then let each card travel from where it was seen.

import { restingBox } from "./piles.js";

const EASE = "cubic-bezier(.2, .75, .3, 1)";
const starts = new Map();
const flights = new WeakMap();

export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** During a change: have a card set out from `box`, or after `delay` ms, or turning over. */
export function setOut(card, start) {
  starts.set(card, { ...starts.get(card), ...start });
}

export function glide(root, change) {
  const cards = () => [...root.querySelectorAll("[data-pile] > .card")];
  const before = new Map(
    cards().map((card) => [card, { seen: card.getBoundingClientRect(), rest: restingBox(card) }]),
  );
  change();
  const journeys = calm() ? [] : cards().map((card) => journey(card, before.get(card)));
  starts.clear();
  for (const trip of journeys) if (trip) fly(trip);
  landed(root).then(() => {
    if (root.querySelector(".is-flying")) return;
    for (const card of root.querySelectorAll(".is-buried")) card.remove();
  });
}

export const landed = (root) =>
  Promise.allSettled(
    [...root.querySelectorAll(".is-flying")].map((card) => flights.get(card)[0].finished),
  );

export function shake(card) {
  if (!calm()) card.animate({ translate: ["0", "-4px", "4px", "-2px", "0"] }, 220);
}

function journey(card, was) {
  const { box, delay = 0, flip = false } = starts.get(card) ?? {};
  const from = box ?? was?.seen;
  const to = restingBox(card);
  const stays = !box && !flip && was && distance(was.rest, to) < 1.5;
  return from && !stays ? { card, from, to, delay, flip } : null;
}

const distance = (a, b) => Math.hypot(a.left - b.left, a.top - b.top);

function fly({ card, from, to, delay, flip }) {
  for (const animation of flights.get(card) ?? []) animation.cancel();
  const scale = from.width / to.width;
  const shift = `${from.left - to.left + (flip ? from.width * 0.35 : 0)}px, ${from.top - to.top}px`;
  const transform = [`translate(${shift}) scale(${flip ? scale * 0.3 : scale}, ${scale})`, "none"];
  const timing = {
    duration: 150 + Math.min(distance(from, to) / 5, 130),
    delay,
    fill: "backwards",
  };
  const animations = [card.animate({ transform }, { ...timing, easing: EASE })];
  // A card that only makes room in its own column keeps its place in the pile.
  if (Math.abs(from.left - to.left) > 1.5 || Math.abs(from.top - to.top) > to.width) {
    // Waiting, the next to leave is on top; in the air, the last to land is.
    const order = Math.round(delay / 10);
    const zIndex = delay ? [500 - order, 500 + order, 500 + order] : [500, 500, 500];
    animations.push(card.animate({ zIndex, offset: [0, 0.01, 1] }, timing));
  }
  flights.set(card, animations);
  card.classList.add("is-flying");
  animations[0].finished.then(
    () => card.classList.remove("is-flying"),
    () => {},
  );
}
