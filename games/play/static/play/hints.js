// Asking for a hint, and asking again while a worker searches.

import { complaint, request, sleep } from "./request.js";

const POLL_MS = 120;

export function hinter(table, url) {
  let latest = 0;
  return async function hint({ focus }) {
    const turn = ++latest;
    await table.drained();
    const version = table.version();
    const stillWanted = () => turn === latest && version === table.version() && !table.busy();
    let reply = await request("POST", url);
    while (stillWanted() && reply?.status === 202) {
      table.notice.say("Looking for a winning line…", { lasting: true });
      await sleep(POLL_MS);
      reply = await request("POST", url);
    }
    if (!stillWanted()) return;
    const answer = reply?.html?.querySelector("[data-verdict]");
    if (!answer) return table.notice.say(complaint(reply));
    table.state.dataset.assisted = "true";
    if (Number(answer.dataset.forVersion) !== version) {
      return document.body.dispatchEvent(new CustomEvent("table:reload"));
    }
    const card = table.hand.showHint(answer.dataset.move);
    table.notice.say(answer.textContent.trim());
    if (focus) card?.focus({ preventScroll: true, focusVisible: true });
  };
}
