// If a filtered list cannot be fetched, the boxes go back to describing the list that is shown.

const form = /** @type {HTMLFormElement} */ (document.getElementById("filters"));

function showFiltersInForce() {
  const inForce = new URLSearchParams(document.getElementById("deals")?.dataset.filters);
  for (const select of form.querySelectorAll("select")) {
    select.value = inForce.get(select.name) ?? select.options[0].value;
  }
}

for (const failure of ["sendError", "timeout", "responseError"]) {
  form.addEventListener(`htmx:${failure}`, showFiltersInForce);
}
