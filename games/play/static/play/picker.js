// What a tap or Enter means: playing, selecting, placing, following a hint or fanning a column.

import { whyFixed } from "./gestures.js";
import { shake } from "./glide.js";
import {
  cardsIn,
  isKind,
  loadOf,
  mark,
  moveTo,
  movesOf,
  nameOf,
  pileNamed,
  pileOf,
  preference,
} from "./piles.js";

const inPlay = (card) => card?.isConnected && !card.inert && !isKind(pileOf(card), "foundation");

export function picker(root, { play, notice }) {
  const goesOn = JSON.parse(root.dataset.goesOn ?? "{}");
  let [selected, held, hint] = [null, null, null];

  function refresh() {
    if (!inPlay(selected)) selected = null;
    const card = inPlay(held) ? held : selected;
    mark(root, "is-selected", selected ? loadOf(selected) : []);
    mark(root, "is-target", card ? movesOf(card).map(({ to }) => pileNamed(root, to)) : []);
    if (!hint?.card.isConnected) hint = null;
    const source = hint && pileOf(hint.card);
    mark(
      root,
      "is-hint",
      hint ? (isKind(source, "stock") ? [source] : [hint.card, hint.pile]) : [],
    );
  }

  function select(card) {
    selected = card;
    refresh();
    if (!card) return;
    const places = movesOf(card).map(({ to }) => nameOf(pileNamed(root, to)).toLowerCase());
    notice.announce(
      `${nameOf(card)} selected. It can go ${places.length ? `to ${places.join(", ")}` : "nowhere"}.`,
    );
  }

  function fan(pile) {
    mark(root, "is-fanned", [pile]);
    if (pile) notice.say("Pick a card, or tap beside them to close.");
  }

  /** Whether a card can be lifted; if not, the player is told why. */
  function liftable(card) {
    // With gestures still out, the board is about to change: let the queue decide.
    const pending = root.hasAttribute("data-busy") && !isKind(pileOf(card), "foundation");
    if (pending || !isKind(card, "fixed")) return true;
    notice.say(whyFixed(card));
    shake(card);
    return false;
  }

  function sendHome(card) {
    if (inPlay(card) && (moveTo(card, "f") || root.hasAttribute("data-busy")))
      play({ card, to: "f" });
    else select(null);
  }

  /** Returns true if a card was played. With `choosing`, a card is selected instead. */
  function activate(pile, button, { choosing = false } = {}) {
    const card = cardsIn(pile).includes(button) ? button : null;
    if (isKind(pile, "stock")) {
      play({ stock: true });
      return false;
    }
    if (selected && pile !== pileOf(selected) && !isKind(pile, "waste")) {
      const from = selected;
      const fits = moveTo(from, pile.dataset.pile);
      // A tap on another movable card is a change of mind, not an illegal move.
      if (fits || !card || !movesOf(card).length || root.hasAttribute("data-busy")) {
        play({ card: from, to: pile.dataset.pile });
        return false;
      }
    }
    if (!card || card === selected) select(null);
    else if (!liftable(card)) return false;
    else if (choosing || selected || !preference("tap-to-move")) {
      fan(null);
      select(card);
    } else {
      play({ card, to: hint?.card === card ? hint.pile.dataset.pile : undefined });
      return true;
    }
    return false;
  }

  return {
    activate,
    fan,
    liftable,
    refresh,
    sendHome,
    selected: () => selected,
    hinted: () => hint?.card,
    hold(card) {
      held = card;
      refresh();
    },
    /** Light the card that offers this action, and its destination. */
    showHint(action) {
      const cards = [...root.querySelectorAll("[data-moves]")];
      const offered = (card) => movesOf(card).find((move) => move.action === action);
      const card = cards.find(offered);
      hint = card ? { card, pile: pileNamed(root, offered(card).to) } : null;
      selected = null;
      refresh();
      return card;
    },
    /** Light a card's twin and the cards it could be built on. */
    showKin(card) {
      const code = card?.dataset.card;
      const others = [...root.querySelectorAll(":is(.column, .waste) > button[data-card]")];
      const matching = (codes) =>
        others.filter((other) => other !== card && codes?.includes(other.dataset.card));
      mark(root, "is-twin", matching(code));
      mark(
        root,
        "is-base",
        matching(goesOn[code]).filter((other) => isKind(pileOf(other), "column")),
      );
    },
    clear() {
      [selected, hint] = [null, null];
      fan(null);
      this.showKin(null);
      refresh();
    },
  };
}
