// Mouse, touch and pen: telling a tap from a double tap, a hold and a drag.

import { lift } from "./drag.js";
import { setOut } from "./glide.js";
import { cardsIn, isKind, loadOf, pileOf, pressed } from "./piles.js";

const DRAG_PX = 8;
const DOUBLE_TAP_MS = 320;
const DOUBLE_TAP_PX = 16;
const HOLD_MS = 450;
const KIN_MS = 180;
const SMALLEST_STRIP = { mouse: 10, touch: 13, pen: 10 };

export function listenToPointer(root, hand, { play, change }) {
  let [press, drag, lastTap, kinTimer] = [null, null, null, 0];
  let lastRelease = -Infinity;
  const fanned = () => root.querySelector(".is-fanned");
  const isPlacingOn = (pile) => hand.selected() && pileOf(hand.selected()) !== pile;
  const far = (from, event, limit) =>
    Math.hypot(event.clientX - from.x, event.clientY - from.y) > limit;

  function showKinSoon(card) {
    clearTimeout(kinTimer);
    if (card) kinTimer = setTimeout(() => hand.showKin(card), KIN_MS);
    else hand.showKin(null);
  }

  root.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    if (drag) drop(null);
    const { pile, button } = pressed(event);
    const card = pile && cardsIn(pile).includes(button) ? button : null;
    if (!pile) lastTap = null;
    const { clientX: x, clientY: y, pointerId: id, timeStamp: at } = event;
    press = pile ? { pile, button, card, x, y, id, at } : null;
    if (event.pointerType !== "mouse") showKinSoon(card);
    if (!pile && event.target.closest(".board")) hand.clear();
  });

  // Only this event knows the system's own double-click time.
  root.addEventListener("mousedown", ({ detail }) => press && (press.isSecondClick = detail === 2));

  root.addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.id) return;
    if (!drag && press.card && far(press, event, DRAG_PX)) {
      if (!press.card.isConnected || press.card.inert || !hand.liftable(press.card)) {
        press = null;
        return;
      }
      drag = lift(root, press.card, press);
      root.setPointerCapture(event.pointerId);
      hand.fan(null);
      hand.hold(press.card);
    }
    drag?.follow(event);
  });

  root.addEventListener("pointerover", (event) => {
    if (event.pointerType === "touch" || drag) return;
    showKinSoon(event.target.closest(":is(.column, .waste) > button[data-card]"));
  });
  root.addEventListener("pointerleave", () => showKinSoon(null));

  addEventListener("pointerup", (event) => {
    if (event.pointerId !== press?.id) return;
    lastRelease = event.timeStamp;
    showKinSoon(null);
    const to = drag?.target(event);
    // A finger that slid a little on its way down and up meant a tap.
    const slipped =
      drag && !to && event.pointerType !== "mouse" && !far(press, event, DOUBLE_TAP_PX);
    const dragged = Boolean(drag);
    if (drag) drop(to);
    if (slipped || (!dragged && !far(press, event, 2 * DOUBLE_TAP_PX))) tap(event);
    press = null;
  });

  addEventListener("pointercancel", (event) => {
    if (event.pointerId !== press?.id) return;
    if (drag) drop(null);
    showKinSoon(null);
    press = null;
  });

  addEventListener("keydown", ({ key }) => {
    lastTap = null;
    if (key !== "Escape" || !drag) return;
    drop(null);
    press = null;
  });

  // A click with no pointer behind it comes from a screen reader or a switch.
  root.addEventListener("click", (event) => {
    const button = event.target.closest("[data-pile] > button");
    if (button && event.timeStamp - lastRelease > 700) hand.activate(pileOf(button), button);
  });
  root.addEventListener("contextmenu", (event) => pileOf(event.target) && event.preventDefault());

  function drop(to) {
    const { card, release } = drag;
    [drag, lastTap] = [null, null];
    hand.hold(null);
    if (to) play({ card, to }, release);
    else change(release);
  }

  function tap(event) {
    const { pile, button, card } = press;
    const previous = lastTap;
    lastTap = null;
    const isSecond =
      event.pointerType === "mouse" ? press.isSecondClick : press.at - previous?.at < DOUBLE_TAP_MS;
    if (previous && isSecond && !far(previous, event, DOUBLE_TAP_PX)) {
      // If the first tap moved cards, the second must not touch the one now under it.
      if (!previous.moved) hand.sendHome(previous.card);
      return;
    }
    const isOpen = pile === fanned();
    if (isOpen && !card) return hand.clear();
    if (card && !isOpen && needsFanning(card, event.pointerType)) {
      lastTap = { ...press, at: event.timeStamp, moved: true };
      return hand.fan(pile);
    }
    if (card && event.pointerType !== "mouse" && event.timeStamp - press.at > HOLD_MS) return;
    if (isOpen)
      for (const lifted of loadOf(card)) setOut(lifted, { box: lifted.getBoundingClientRect() });
    const wasPlacing = isPlacingOn(pile);
    const moved = hand.activate(pile, button);
    if (card && (!wasPlacing || hand.selected()))
      lastTap = { ...press, at: event.timeStamp, moved };
  }

  function needsFanning(card, pointerType) {
    const thin = card.offsetHeight < (SMALLEST_STRIP[pointerType] ?? SMALLEST_STRIP.touch);
    return (
      thin && !isPlacingOn(pileOf(card)) && card !== hand.hinted() && isKind(pileOf(card), "column")
    );
  }
}
