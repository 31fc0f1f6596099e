// Hides what shows a secret while a screenshot is taken; see veil.c. A veil is an animation, as that
// changes neither the document, which the app may be observing, nor its layout.
/* global childrenOf, isElement */
/* exported liftVeils, unveiledTexts, veilPassages */

/** @typedef {{text: string | null, holders: Set<Element>}} Passage Null if it cannot be read. */

const VEIL = {
  backgroundColor: "gray",
  color: "transparent",
  fill: "transparent",
  filter: "contrast(0)",
};

/** @type {Map<Element, Animation>} */
const veils = new Map();
/** @type {Passage[]} Those that the driver was last told of. */
let passages = [];

/**
 * @param {Element} element
 * @returns {string | null | undefined} What it shows other than by its text nodes, if anything.
 */
function ownText(element) {
  const field = /** @type {HTMLInputElement} */ (element);
  if (element.matches("input, textarea"))
    return `${field.type === "password" ? "" : field.value}\n${field.placeholder}`;
  if (element.matches("select")) return element.textContent;
  if (element.matches("img")) return field.alt;
  if (element.matches("iframe, frame"))
    return /** @type {HTMLIFrameElement} */ (element).contentDocument ? undefined : null;
  return undefined;
}

/**
 * The inline parts of a block make one passage, since markup may split a secret.
 * @param {Document} root
 * @returns {Passage[]}
 */
function passagesOf(root) {
  /** @type {Passage[]} */
  const found = [];
  const begin = () => found[found.push({ text: "", holders: new Set() }) - 1];
  /** @type {[Node, Element, Passage][]} */
  const stack = root.documentElement ? [[root.documentElement, root.documentElement, begin()]] : [];
  for (let next; (next = stack.pop());) {
    const [node, parent, passage] = next;
    if (node.nodeType === 3) {
      passage.text += node.nodeValue || "";
      if (/\S/.test(node.nodeValue || "")) passage.holders.add(parent);
    }
    if (!isElement(node)) continue;
    const { display } = getComputedStyle(node);
    if (display === "none") continue;
    const text = ownText(node);
    const inner = /** @type {HTMLIFrameElement} */ (node).contentDocument;
    if (text !== undefined) found.push({ text, holders: new Set([node]) });
    else if (inner) passagesOf(inner).forEach((each) => found.push(each));
    else {
      const around = /^(inline|contents)/.test(display) ? passage : begin();
      for (const child of childrenOf(node).reverse()) stack.push([child, node, around]);
    }
  }
  return found;
}

function unveiledTexts() {
  passages = passagesOf(document).filter(({ holders }) =>
    [...holders].some((holder) => !veils.has(holder))
  );
  return passages.map(({ text }) => text);
}

/** @param {number[]} indexes Into what unveiledTexts gave. */
function veilPassages(indexes) {
  for (const index of indexes)
    for (const holder of passages[index].holders)
      if (!veils.has(holder)) veils.set(holder, holder.animate([VEIL, VEIL], { fill: "forwards" }));
}

function liftVeils() {
  veils.forEach((veil) => veil.cancel());
  veils.clear();
  passages = [];
}
