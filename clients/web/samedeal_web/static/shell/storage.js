/** What this browser keeps. Where storage is forbidden or full, values last for the visit. */

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @returns {T}
 */
export function recall(key, fallback) {
  try {
    return (
      JSON.parse(unsaved.get(key) ?? localStorage.getItem(`samedeal.${key}`) ?? "") ?? fallback
    );
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Null forgets the key.
 */
export function keep(key, value) {
  try {
    if (value === null) localStorage.removeItem(`samedeal.${key}`);
    else localStorage.setItem(`samedeal.${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value));
  }
}

/** @param {string} kept */
export function forgetAllBut(kept) {
  unsaved.clear();
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith("samedeal.") && key !== `samedeal.${kept}`) localStorage.removeItem(key);
    }
  } catch {
    // Storage that is forbidden holds nothing.
  }
}
