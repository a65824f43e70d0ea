// Builds elements. Text is only ever added as text, never parsed.

// h("button.big", { onclick, "aria-label": … }, child, …); false and null are left out.
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value === true) element.setAttribute(name, "");
    else if (present(value)) element.setAttribute(name, value);
  }
  fill(element, children);
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(present));
}

function present(value) {
  return value !== false && value !== null && value !== undefined;
}

const drawn = new WeakMap();

// Rebuilds an element's children only when `facts` change, so that a button is not swapped under
// a finger. The focus returns to the control with the same `data-id`.
export function redraw(element, facts, build) {
  const key = JSON.stringify([document.documentElement.lang, facts]);
  if (drawn.get(element) === key) return;
  drawn.set(element, key);
  const focused = element.contains(document.activeElement) && document.activeElement;
  const { selectionStart, selectionEnd, value } = focused;
  fill(element, build());
  if (!focused || focused === element) return;
  const heir = element.querySelector(`[data-id="${focused.dataset.id}"]`);
  if (heir && typeof selectionStart === "number") Object.assign(heir, { value, selectionStart, selectionEnd });
  // Never a button in its place: it may be the opposite of the one just pressed.
  if (!heir) element.tabIndex = -1;
  (heir ?? element).focus({ preventScroll: true });
}

export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const use = document.createElementNS(svg.namespaceURI, "use");
  use.setAttribute("href", `/static/icons.svg#${name}`);
  svg.setAttribute("class", `icon icon-${name}`);
  svg.setAttribute("aria-hidden", "true");
  svg.append(use);
  return svg;
}
