// The page of a race: the solo table, and a poll that brings the rival's moves to it.

import { celebrate } from "../play/celebrate.js";
import { listenToDialogs, openDialog } from "../play/dialogs.js";
import { complaint, request, sleep } from "../play/request.js";
import { sound } from "../play/sound.js";
import { mountTable } from "../play/table.js";

const POLL_MS = 400;
const AFTER_THE_END_POLL_MS = 1500;
const TITLE = document.title;

const root = document.querySelector("[data-race]");
const call = (action) => () => root.querySelector(`[data-action=${action}]`)?.click();
const enlargeRival = (force) => root.classList.toggle("is-peeking", force);

const table = mountTable(root, {
  url: root.dataset.actionsUrl,
  onShow,
  shortcuts: { p: call("pass"), f: call("finish"), v: () => enlargeRival(), "?": () => openDialog("race-menu") },
});
const state = table.state.dataset;
let shown = { ...state };

function onShow() {
  const before = shown;
  shown = { ...state };
  document.title = state.toMove === "you" ? `Your turn · ${TITLE}` : TITLE;
  if (Number(state.score) > Number(before.score)) sound("home");
  if (state.toMove === "you" && before.toMove !== "you") sound("turn");
  if (state.status === "over" && before.status !== "over") {
    root.querySelector("dialog[open]")?.close();
    root.querySelector("#outcome-title").focus();
    if (state.result === "won") celebrate(root);
  }
}

/** Resolves to false if asking again is of no use. */
async function catchUp() {
  const reply = await request("GET", root.dataset.stateUrl, { stamp: state.stamp });
  const answered = Boolean(reply) && reply.status < 500 && reply.status !== 429;
  if (!table.busy()) table.notice.connected(answered);
  if (answered && reply.status >= 400) {
    table.notice.say(complaint(reply), { lasting: true });
    return false;
  }
  // The reply to an action may have overtaken this one.
  const tick = reply?.html?.querySelector("[data-tick]")?.dataset.tick;
  if (Number(tick) >= Number(state.tick)) table.show(reply.html);
  return true;
}

async function poll() {
  for (;;) {
    const over = state.status === "over";
    await sleep(over ? AFTER_THE_END_POLL_MS : POLL_MS);
    // Silence is what pauses the bot, whereas a friend must hear that we are still here.
    const resting = document.hidden && (over || "bot" in root.dataset);
    if (state.live === "true" && !resting && !table.busy() && !(await catchUp())) return;
  }
}

root.addEventListener("click", ({ target }) => {
  if (target.closest("[data-readonly]")) enlargeRival();
  else if (target.closest(".own")) enlargeRival(false);
});
document.addEventListener("visibilitychange", () => document.hidden || catchUp());
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());

listenToDialogs(root, table.notice);
onShow();
poll();
