// The page before a race between friends: it reloads into the table when both are here.

import { request, sleep } from "../play/request.js";

const POLL_MS = 400;
const { stateUrl, stamp } = document.querySelector("#waiting").dataset;

document.querySelector("#copy-link")?.addEventListener("click", ({ currentTarget }) => {
  const field = document.querySelector("#invitation-link");
  const tell = (text) => () => (currentTarget.lastChild.textContent = text);
  field.select();
  // There is no clipboard over plain HTTP.
  (navigator.clipboard?.writeText(field.value) ?? Promise.reject()).then(tell("Copied"), tell("Selected"));
});

for (;;) {
  await sleep(POLL_MS);
  // A hidden page must not start the race, or the friend would begin without us.
  const reply = await request("GET", stateUrl, document.hidden ? { stamp, away: 1 } : { stamp });
  if (![200, 404].includes(reply?.status)) continue;
  if (!document.hidden) break;
  if (reply.status === 200) document.title = "Your friend is here · Patience";
}
location.reload();
