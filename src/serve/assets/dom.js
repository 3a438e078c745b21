// Typed ways to find the page's elements, and to post to its server.

/**
 * The element that `selector` finds, which must be of this type.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [parent]
 * @returns {T}
 */
export function one(selector, type, parent = document) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * The elements of this type that `selector` finds.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [parent]
 * @returns {T[]}
 */
export function all(selector, type, parent = document) {
  return [...parent.querySelectorAll(selector)].flatMap((found) => (found instanceof type ? [found] : []));
}

/** The start of the addresses that belong to this tab. */
export const TAB = document.body.dataset.tab;

/**
 * Posts to the server, and throws its reason if it refuses.
 * @param {string} path
 * @param {BodyInit} body
 * @param {AbortSignal | null} [signal]
 * @returns {Promise<Response>}
 */
export async function post(path, body, signal = null) {
  const reply = await fetch(path, { method: "POST", body, signal });
  if (!reply.ok) throw new Error(await reply.text());
  return reply;
}

/**
 * What went wrong, in words for the user.
 * @param {unknown} error
 * @returns {string}
 */
export function reason(error) {
  const isRefusal = error instanceof Error && !(error instanceof TypeError);
  return isRefusal ? error.message : "Cutcard does not answer. Is `cutcard serve` still running?";
}
