// @ts-check
// Tells a browser that is too old so, in words that any browser can run.

if (
  !(
    window.WebAssembly &&
    window.Worker &&
    window.DecompressionStream &&
    "structuredClone" in window &&
    "showPopover" in HTMLElement.prototype &&
    CSS.supports("selector(:has(a))")
  )
) {
  document.querySelectorAll("#loading")[0].className = "failed";
  document.querySelectorAll("#loading span")[0].textContent =
    "This browser is too old for pbem, or has WebAssembly turned off. " +
    "Update it, or open this page in a current Chrome, Edge, Firefox or Safari.";
}
