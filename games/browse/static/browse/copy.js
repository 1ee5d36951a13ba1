const link = document.getElementById("share-link");
const button = document.getElementById("copy-link");

link.addEventListener("focus", () => link.select());

button.addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(link.value);
    button.textContent = "Copied";
  } catch {
    // Browsers keep the clipboard from pages without HTTPS; selected, it can be copied by hand.
    link.focus();
  }
});
