// Steps two games together. The slider asks htmx for each move; the links work without scripts.

const slider = /** @type {HTMLInputElement} */ (document.getElementById("move"));

/** @param {number} by */
function step(by) {
  slider.valueAsNumber += by;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
}

for (const link of document.querySelectorAll("[data-step]")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    step(Number(link.getAttribute("data-step")));
  });
}

document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by || event.altKey || event.metaKey || event.target === slider) return;
  event.preventDefault();
  step(by);
});
