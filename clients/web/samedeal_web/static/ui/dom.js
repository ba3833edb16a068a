/** Building elements. Strings become text nodes, so nothing that a user wrote is ever markup. */

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */
/**
 * Attributes. `on…` adds a listener, `style` is an object, and false or null leaves one out.
 * @typedef {Record<string, unknown>} Attributes
 */

/** @type {Map<string, { link: HTMLLinkElement, loaded: Promise<boolean> }>} */
const sheets = new Map();

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replace an element's children. If the focus was on one with a `data-key`, it stays on that key.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const key = focused?.getAttribute("data-key");
  parent.replaceChildren(...nodesOf(children));
  const heir = key ? parent.querySelector(`[data-key="${CSS.escape(key)}"]`) : focused;
  if (heir instanceof HTMLElement && heir.isConnected) heir.focus({ preventScroll: true });
}

/**
 * Change an element's text, leaving it alone if it reads the same.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Call this at the top of a module. The router shows no page until the sheet has loaded.
 * @param {string} path
 * @param {string} base The module's `import.meta.url`.
 */
export function loadStyles(path, base) {
  const { href } = new URL(path, base);
  if (!sheets.has(href)) fetchSheet(href);
}

/** Whether every sheet that has been asked for has loaded. One that failed is tried again. */
export async function stylesLoaded() {
  const loading = [...sheets].map(async ([href, { loaded }]) => (await loaded) || fetchSheet(href));
  return (await Promise.all(loading)).every(Boolean);
}

/** @param {string} href */
function fetchSheet(href) {
  const link = h("link", { rel: "stylesheet", href });
  /** @type {Promise<boolean>} */
  const loaded = new Promise((resolve) => {
    link.onload = () => resolve(true);
    link.onerror = () => resolve(false);
  });
  const failed = sheets.get(href)?.link;
  if (failed) failed.replaceWith(link);
  else document.head.append(link);
  sheets.set(href, { link, loaded });
  return loaded;
}

/**
 * Run something now and then repeatedly, until the signal aborts.
 * @param {number} milliseconds
 * @param {() => unknown} task
 * @param {AbortSignal} signal
 */
export function every(milliseconds, task, signal) {
  if (signal.aborted) return;
  const timer = setInterval(task, milliseconds);
  signal.addEventListener("abort", () => clearInterval(timer));
  task();
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) {
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (name === "style") {
      // The content security policy forbids the attribute, and allows this.
      for (const [key, part] of Object.entries(value)) element.style.setProperty(key, part);
    } else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else {
      element.setAttribute(name, String(value));
    }
  }
  element.append(...nodesOf(children));
  return element;
}

/** @param {Child[]} children */
function nodesOf(children) {
  return children
    .flat(2)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : String(child)));
}
