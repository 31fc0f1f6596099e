// The text that a part of the page shows, and the elements that show a given text.
/* global childrenOf, closestOf, isElement, isShown, isVisible, isWithin, parentOf */
/* exported describe, findText, textOf */

/**
 * @param {string} text
 * @returns {string} With each run of white space as one space, and nothing invisible.
 */
function collapse(text) {
  return text
    .replace(/[\u00ad\u200b\u200e\u200f]/g, "")
    .replace(/\s+/g, " ")
    .normalize();
}

/** @param {string} text */
function tidy(text) {
  return collapse(text).trim();
}

/**
 * @param {string} text
 * @param {string} transform
 */
function transformed(text, transform) {
  if (transform === "uppercase") return text.toUpperCase();
  if (transform === "lowercase") return text.toLowerCase();
  return transform === "capitalize"
    ? text.replace(/(^|\s)\S/g, (start) => start.toUpperCase())
    : text;
}

/**
 * @typedef {object} Layout
 * @property {string} text
 * @property {{end: number, owner: Element}[]} pieces Which element holds each stretch of it.
 * @property {boolean} restyled Whether a style changes the letter case of some of it.
 */

/**
 * Reads all the text under an element in one pass.
 * @param {Element} root
 * @param {boolean} styled Whether to give letters the case that they are drawn in.
 * @returns {Layout}
 */
function layOut(root, styled) {
  /** @type {Layout} */
  const layout = { text: "", pieces: [], restyled: false };
  let spaced = true;
  /** @type {(text: string, owner: Element) => void} */
  const add = (text, owner) => {
    if (spaced && text[0] === " ") text = text.slice(1);
    if (!text) return;
    spaced = text[text.length - 1] === " ";
    layout.text += text;
    layout.pieces.push({ end: layout.text.length, owner });
  };
  /** @param {Element} element */
  const visit = (element) => {
    const style = getComputedStyle(element);
    const { display } = style;
    const tag = element.localName;
    if (display === "none" || /^(noscript|iframe|textarea|script|style|title|desc)$/.test(tag))
      return;
    const apart = tag === "br" || !/^(inline|contents|ruby)/.test(display);
    if (apart) add(" ", element);
    /** @param {string} text */
    const show = (text) => {
      if (!/\S/.test(text)) return add(collapse(text), element);
      if (style.visibility !== "visible") return;
      const transform = style.textTransform;
      layout.restyled = layout.restyled || transform !== "none";
      add(collapse(styled ? transformed(text, transform) : text), element);
    };
    const input = /** @type {HTMLInputElement} */ (element);
    if (tag === "input" && /^(button|submit|reset)$/.test(input.type)) show(input.value);
    const folded = tag === "details" && !element.hasAttribute("open");
    for (const child of childrenOf(element)) {
      if (folded && child.nodeName !== "SUMMARY") continue;
      if (isElement(child)) visit(child);
      else if (child.nodeType === 3) show(child.nodeValue || "");
    }
    if (apart) add(" ", element);
  };
  visit(root);
  return layout;
}

/** @param {Element} element */
function textOf(element) {
  return isShown(element) ? layOut(element, true).text.trim() : "";
}

/**
 * @param {Layout} layout
 * @param {string} wanted
 * @returns {Element[]} For each place where it stands, the innermost element that holds all of it.
 */
function holdersOf({ text, pieces }, wanted) {
  const holders = [];
  let first = 0;
  for (let start = text.indexOf(wanted); start >= 0; start = text.indexOf(wanted, start + 1)) {
    const end = start + wanted.length;
    while (pieces[first].end <= start) first++;
    let last = first;
    while (pieces[last].end < end) last++;
    // "1 item" is not in "11 items".
    const opens = start === (first > 0 ? pieces[first - 1].end : 0);
    if (!opens && /^\d\d$/.test(text.slice(start - 1, start + 1))) continue;
    if (end < pieces[last].end && /^\d\d$/.test(text.slice(end - 1, end + 1))) continue;
    let holder = closestOf(pieces[first].owner, (outer) => isWithin(pieces[last].owner, outer));
    // What is in a slot is written in the host.
    while (holder && holder.localName === "slot") holder = parentOf(holder);
    if (holder) holders.push(holder);
  }
  return holders;
}

/**
 * @param {Document | Element} scope
 * @param {string} content
 * @returns {Element[]} The visible elements whose text contains `content`.
 */
function findText(scope, content) {
  const root = isElement(scope) ? scope : scope.body || scope.documentElement;
  const wanted = tidy(content);
  if (!root || !wanted) return [];
  const drawn = layOut(root, true);
  const written = drawn.restyled ? holdersOf(layOut(root, false), wanted) : [];
  return [...new Set(holdersOf(drawn, wanted).concat(written))].filter(isVisible);
}

/**
 * @param {Element} element
 * @returns {string} Such as `<button id="save">Save</button>`, for a message.
 */
function describe(element) {
  // Cutting inside a word could leave a part of a secret, which masking would not recognise.
  /** @param {string} text */
  const brief = (text) => (text.length > 60 ? `${text.slice(0, 60).replace(/\S*$/, "")}…` : text);
  const attributes = ["id", "class", "name", "type", "role", "aria-label"]
    .filter((name) => element.getAttribute(name))
    .map((name) => ` ${name}="${brief(tidy(element.getAttribute(name) || ""))}"`);
  const text = brief(textOf(element));
  return `<${element.localName}${attributes.join("")}>${text && `${text}</${element.localName}>`}`;
}
