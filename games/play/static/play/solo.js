// The page of a solo game.

import { celebrate } from "./celebrate.js";
import { clock } from "./clock.js";
import { listenToDialogs, openDialog } from "./dialogs.js";
import { landed } from "./glide.js";
import { hinter } from "./hints.js";
import { insist, request } from "./request.js";
import { sound } from "./sound.js";
import { mountTable } from "./table.js";

const root = document.querySelector("[data-table]");
const urls = root.dataset;
const tabs = new BroadcastChannel(urls.actionsUrl);
const setClock = clock(root.querySelector("[data-clock-face]"));
const act = (action) => () => table.play({ action });

const table = mountTable(root, {
  url: urls.actionsUrl,
  onShow,
  shortcuts: {
    u: act("undo"),
    "ctrl+z": act("undo"),
    r: act("redo"),
    "ctrl+y": act("redo"),
    "ctrl+shift+z": act("redo"),
    f: act("finish"),
    h: () => askForHint({ focus: true }),
    n: () => root.querySelector("[data-new-deal]")?.click(),
    p: () => table.play({ action: state.status === "paused" ? "resume" : "pause" }),
    "?": () => openDialog("keys"),
  },
});
const state = table.state.dataset;
const hint = hinter(table, urls.hintUrl);
let shown = { ...state };

const isOver = ({ status }) => status === "won" || status === "resigned";

function askForHint(options) {
  if (root.querySelector("#hint-warning") && state.assisted !== "true" && !isOver(state)) {
    openDialog("hint-warning");
  } else hint(options);
}

function showControls() {
  setClock(Number(state.seconds), state.running === "true");
  for (const button of root.querySelectorAll("[data-needs]")) {
    button.ariaDisabled = !state.can.split(" ").includes(button.dataset.needs);
  }
}

function onShow() {
  const before = shown;
  shown = { ...state };
  showControls();
  if (state.version !== before.version) tabs.postMessage(table.version());
  if (Number(state.home) > Number(before.home)) sound("home");
  if (state.status === before.status) return;
  if (isOver(state)) showOutcome();
  if (state.status === "paused") root.querySelector("[data-action=resume]").focus();
  if (before.status === "paused") root.querySelector(".stock > :last-child").focus();
}

async function showOutcome() {
  const fetching = insist("GET", urls.outcomeUrl, {}, table.notice.connected);
  await landed(root);
  if (state.status === "won") celebrate(root);
  const outcome = (await fetching).html?.querySelector("#outcome");
  if (!outcome) return;
  root.querySelector("#outcome").replaceWith(outcome);
  htmx.process(outcome);
  // Inserted this way, a script does not run by itself.
  for (const { src } of outcome.querySelectorAll("script[src]")) import(src);
  outcome.querySelector("h2")?.focus();
}

async function catchUp() {
  await table.drained();
  const reply = await request("GET", urls.boardUrl);
  if (reply?.status !== 200) return;
  if (Number(reply.html.querySelector("[data-version]")?.dataset.version) > table.version())
    table.hand.clear();
  table.show(reply.html);
}

root.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-hint]");
  if (button) {
    // A click from the keyboard has no count.
    const options = { focus: event.detail === 0 };
    const warning = button.closest("dialog");
    warning?.close();
    if (warning) hint(options);
    else askForHint(options);
  }
  const link = event.target.closest("a[data-new-deal]");
  if (link && table.busy()) {
    event.preventDefault();
    await table.drained();
    location.assign(link.href);
  }
});

document.body.addEventListener("table:reload", async ({ detail }) => {
  root.querySelector("#coach").close();
  await catchUp();
  if (detail?.message) table.notice.say(detail.message);
});
root.querySelector("#coach").addEventListener("close", catchUp);
tabs.addEventListener("message", ({ data }) => data > table.version() && catchUp());
document.addEventListener("visibilitychange", () => document.hidden || catchUp());
addEventListener("online", catchUp);
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());

listenToDialogs(root, table.notice);
showControls();
