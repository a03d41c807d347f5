// Elements from data. A string always becomes a text node, never markup.

const SVG = "http://www.w3.org/2000/svg";
const RULE_OR_QUOTE = /(\b[A-Z]{2,3}-[A-Z]?\d+\b|`[^`]+`)/;
let rulePrefixes = new Set();

export const byId = (id) => document.getElementById(id);
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** `tag` may carry classes, as "p.note". Attributes that start with "on" are listeners. */
export const html = (tag, ...rest) => build((name) => document.createElement(name), tag, rest);
export const svg = (tag, ...rest) =>
  build((name) => document.createElementNS(SVG, name), tag, rest);

function build(create, tag, rest) {
  const [name, ...classes] = tag.split(".");
  const element = create(name);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key.startsWith("aria-") && value != null) element.setAttribute(key, value);
    else if (value != null && value !== false)
      element.setAttribute(key, value === true ? "" : value);
  }
  element.classList.add(...classes);
  element.append(...present(rest));
  return element;
}

const present = (children) => children.flat(Infinity).filter(Boolean);

export function button(label, onclick, attributes = {}) {
  return html("button", { type: "button", onclick, ...attributes }, label);
}

/** Replace an element's children. The focus stays on whatever has the same `data-key`. */
export function fill(element, ...children) {
  const keyed = () => [...element.querySelectorAll("[data-key]:not(:disabled)")];
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const position = keyed().indexOf(focused);
  element.replaceChildren(...present(children));
  if (position < 0) return;
  const now = keyed();
  const heir = now.find((each) => each.dataset.key === focused.dataset.key) ?? now[position];
  (heir ?? now.at(-1))?.focus({ preventScroll: true });
}

/** Ships such as RO-33 are spelt like rules, so only the rulebook's own prefixes are linked. */
export function setRulePrefixes(prefixes) {
  rulePrefixes = new Set(prefixes);
}

export function ruleLink(rule, label = rule) {
  return html("a.rule-link", { href: location.hash, "data-rule": rule }, label);
}

/** A sentence, with its rule numbers as links and its `quoted` orders in bold. */
export function prose(text) {
  return text.split(RULE_OR_QUOTE).map((part, index) => {
    if (index % 2 === 0) return part;
    if (part.startsWith("`")) return html("b", part.slice(1, -1));
    return rulePrefixes.has(part.split("-")[0]) ? ruleLink(part) : part;
  });
}

/** What keeps the focus on a control when the page is drawn again. */
export const keyed = (path, part = "") => ({ "data-key": JSON.stringify([...path, part]) });

/** To follow a deadline, which the host spells in the game's own time zone. */
export function inLocalTime(seconds) {
  const how = { weekday: "short", hour: "numeric", minute: "2-digit" };
  return seconds ? ` (${new Date(1000 * seconds).toLocaleString("en", how)} here)` : "";
}
