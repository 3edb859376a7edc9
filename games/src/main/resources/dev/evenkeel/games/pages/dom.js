/**
 * The element with this id, which the page must have.
 * @param {string} id
 */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) {
    throw new Error(`The page has no element '${id}'`);
  }
  return found;
}

/**
 * A new element. Strings among its children stay text.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {...(Node | string)} children
 */
export function element(tag, ...children) {
  const created = document.createElement(tag);
  created.append(...children);
  return created;
}

/**
 * The element with this id, which the page must have, and of this type.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function control(id, type) {
  const found = byId(id);
  if (!(found instanceof type)) {
    throw new Error(`The element '${id}' is no ${type.name}`);
  }
  return found;
}

/** @param {string} color */
export function dot(color) {
  const created = element("i");
  created.className = "dot";
  created.style.background = color;
  return created;
}

/** @param {number} rgb as 0xRRGGBB */
export function cssColor(rgb) {
  return `#${rgb.toString(16).padStart(6, "0")}`;
}

/**
 * Fills a list with a colored dot, a name and a value for each row.
 * @param {HTMLElement} list
 * @param {{ name: string, color: string, value: string, classes?: string }[]} rows
 */
export function showLegend(list, rows) {
  const items = rows.map(({ name, color, value, classes = "" }) =>
    Object.assign(element("li", dot(color), element("span", name), element("b", value)), { className: classes }),
  );
  list.replaceChildren(...items);
}

/**
 * Sets an element's text, unless it says that already: a screen reader would read it out again.
 * @param {string} id
 * @param {string} text
 */
export function showText(id, text) {
  const shown = byId(id);
  if (shown.textContent !== text) {
    shown.textContent = text;
  }
}
