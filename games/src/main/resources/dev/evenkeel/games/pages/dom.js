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
 * Fills a list with a colored dot, a name and a value for each row.
 * @param {HTMLElement} list
 * @param {{ name: string, color: string, value: string }[]} rows
 */
export function showLegend(list, rows) {
  const items = rows.map(({ name, color, value }) => {
    const dot = element("i");
    dot.style.background = color;
    return element("li", dot, name, element("b", value));
  });
  list.replaceChildren(...items);
}
