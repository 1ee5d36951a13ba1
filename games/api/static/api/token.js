const token = document.getElementById("token");
const button = document.getElementById("copy-token");

button.addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(token.textContent);
    button.textContent = "Copied";
  } catch {
    // Browsers offer the clipboard only to secure pages, and may refuse it even then.
    getSelection().selectAllChildren(token);
    button.textContent = "Selected: copy it yourself";
  }
});
