/** @typedef {{ name: string, cells: string[], weight: number }} Row */

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const control = (id) => /** @type {HTMLInputElement | HTMLSelectElement} */ (element(id));

/**
 * Fills a table's body, heaviest row first, with a bar behind each row for its weight.
 * @param {string} id
 * @param {Row[]} rows
 */
export function fillTable(id, rows) {
  const body = /** @type {HTMLTableSectionElement} */ (element(id));
  const sorted = rows.toSorted((a, b) => b.weight - a.weight || a.name.localeCompare(b.name));
  body.replaceChildren();
  for (const { name, cells, weight } of sorted) {
    const row = body.insertRow();
    row.title = name;
    row.style.setProperty("--share", `${(100 * weight) / (sorted[0].weight || 1)}%`);
    for (const text of [name, ...cells]) {
      row.insertCell().textContent = text;
    }
  }
}
