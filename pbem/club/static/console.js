// @ts-check
// A link's secret follows the #, which no browser sends, so it is put in the form here.

const secret = document.querySelector("input[name=secret]");
if (secret instanceof HTMLInputElement && location.hash) {
  secret.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
}

for (const button of document.querySelectorAll("button.copy")) {
  button.addEventListener("click", async () => {
    const link = /** @type {HTMLInputElement} */ (button.previousElementSibling);
    link.select();
    await navigator.clipboard.writeText(link.value);
    button.textContent = "Copied";
  });
}
