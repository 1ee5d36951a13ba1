// Gestures wait here and go to the server one at a time. The page shows the server's last board
// with their expected results laid over it.

import { decide, enact, foresee } from "./gestures.js";
import { shake } from "./glide.js";
import { mark, pileOf } from "./piles.js";
import { trail } from "./trail.js";

const freshKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/**
 * `send(action, key)` resolves to the server's reply, `accept(reply)` puts it on the board, and
 * `change(work)` animates whatever `work` does.
 */
export function gestureQueue(root, { send, accept, change, say, version }) {
  const waiting = [];
  const made = trail(version);
  let putBack = [];
  let drained = Promise.resolve();

  function withdraw() {
    for (const undo of putBack.toReversed()) undo();
    putBack = [];
  }

  /** Settle what the first gesture means on the server's board, then lay them all over it. */
  function overlay() {
    while (waiting.length && !waiting[0].plan) {
      const plan = decide(root, waiting[0]);
      if (plan.action === "undo") ({ card: waiting[0].card, to: plan.to } = made.last());
      if (plan.action) waiting[0].plan = plan;
      else refuse(waiting.shift(), plan.refusal);
    }
    const [changed, unsure] = [new Set(), []];
    let known = true;
    for (const gesture of waiting) {
      const to = gesture.plan ? gesture.plan.to : known && foresee(root, gesture, changed);
      if (to) {
        changed.add(to).add(gesture.card ? pileOf(gesture.card).dataset.pile : "s");
        putBack.push(enact(root, gesture, to));
      } else if (!gesture.plan) unsure.push(gesture.card);
      known &&= !gesture.action;
    }
    mark(root, "is-waiting", unsure);
    root.toggleAttribute("data-busy", waiting.length > 0);
  }

  function refuse({ card }, refusal) {
    if (!refusal) return;
    say(refusal);
    if (card) shake(card);
  }

  async function drain() {
    while (waiting.length) {
      const gesture = waiting[0];
      const [{ action, to }, before] = [gesture.plan, version()];
      const reply = await send(action, freshKey());
      change(() => {
        withdraw();
        waiting.shift();
        const done = reply.status === 200;
        const from = gesture.card?.isConnected ? pileOf(gesture.card).dataset.pile : "s";
        if (done && to) enact(root, gesture, to);
        // They were aimed at a board that another tab has since replaced.
        if (reply.status === 409) waiting.length = 0;
        accept(reply, action);
        if (done) made.note(action, gesture.card ?? gesture.turning, from, before);
        overlay();
      });
    }
  }

  return {
    /** `prepare` runs inside the same animation, to end a drag or close a fan. */
    push(gesture, prepare) {
      const idle = !waiting.length;
      change(() => {
        prepare?.();
        withdraw();
        waiting.push(gesture);
        overlay();
      });
      if (idle) drained = drain();
    },
    busy: () => waiting.length > 0,
    drained: () => drained,
  };
}
