// The coach's dialog at the table, and its review page.

const coach = document.querySelector("[data-coach]");
const answer = coach.querySelector("[data-answer]");
const trouble = coach.querySelector("[data-trouble]");

function complain(text) {
  trouble.textContent = text;
  trouble.hidden = !text;
}

coach.addEventListener("htmx:configRequest", ({ detail }) => {
  const table = document.querySelector("[data-version]");
  if (table) detail.parameters.version ??= table.dataset.version;
});

coach.addEventListener("htmx:afterSwap", () => complain(""));
coach.addEventListener("htmx:sendError", () => complain("The site cannot be reached."));
coach.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const isSentence = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  complain(isSentence ? xhr.responseText : "That did not work. Please reload the page.");
  // A search that is being polled carries on through trouble that will pass.
  if (xhr.status !== 429 && xhr.status < 500) answer.replaceChildren();
});

// An answer is about one position, and a rewind must never arrive after play has gone on.
coach.closest("dialog")?.addEventListener("close", () => {
  answer.replaceChildren();
  complain("");
});
coach.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (coach.closest("dialog:not([open])")) detail.shouldSwap = false;
});

coach.addEventListener("click", ({ target }) => {
  const { step, go } = target.dataset;
  if (!step && !go) return;
  const slider = coach.querySelector("#at");
  slider.value = go ?? Number(slider.value) + Number(step);
  slider.dispatchEvent(new Event("input"));
});
