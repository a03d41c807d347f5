// The menu that a click on the chart brings up when it could mean several things.

import { button, html } from "./dom.js";

let menu = null;
let isPressSpent = false;

/** Whether the latest press only closed a menu, and so must do nothing else. */
export const pressClosedMenu = () => isPressSpent;

export function closeMenu() {
  menu?.remove();
  menu = null;
}

/** Each deed has a `label` and an `act`. `style` is a class for the menu. */
export function showMenu(title, deeds, x, y, style) {
  const choose = (deed) => {
    closeMenu();
    deed.act();
  };
  const item = (deed) => button(deed.label, () => choose(deed), { role: "menuitem" });
  closeMenu();
  menu = html(
    "div.menu",
    { popover: "manual", role: "menu", class: style },
    title && html("p", title),
    deeds.map(item),
  );
  document.body.append(menu);
  menu.showPopover();
  menu.style.left = `${Math.max(0, Math.min(x + 6, innerWidth - menu.offsetWidth))}px`;
  menu.style.top = `${Math.max(0, Math.min(y + 6, innerHeight - menu.offsetHeight))}px`;
  menu.querySelector("button").focus();
}

addEventListener("pointerdown", ({ target }) => {
  isPressSpent = Boolean(menu && !menu.contains(target));
  if (isPressSpent) closeMenu();
});
addEventListener(
  "keydown",
  (event) => {
    if (!menu || event.key !== "Escape") return;
    // The unit stays in hand.
    event.stopPropagation();
    closeMenu();
  },
  { capture: true },
);
addEventListener("hashchange", closeMenu);
