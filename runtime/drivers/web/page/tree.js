// The document as a user sees it: shadow trees in their hosts' place, and slots filled.
/* global wrap */
/* exported activeElement, closestOf, elementAt, isShown, isVisible, isWithin, selectAll,
   watchShadowRoots */

/** @type {WeakMap<Node, ShadowRoot>} Closed roots too, which their hosts do not give away. */
const shadowRoots = new WeakMap();

function watchShadowRoots() {
  wrap(Element.prototype, "attachShadow", (original, self, args) => {
    const root = original.apply(self, args);
    shadowRoots.set(self, root);
    return root;
  });
}

/** @param {Node} node */
function shadowOf(node) {
  return /** @type {Element} */ (node).shadowRoot || shadowRoots.get(node);
}

/**
 * @param {Node} node
 * @returns {node is Element}
 */
function isElement(node) {
  return node.nodeType === 1;
}

/** @param {Node} node */
function isSlot(node) {
  return /** @type {Element} */ (node).localName === "slot";
}

/**
 * @param {Node} node
 * @returns {Node[]}
 */
function childrenOf(node) {
  const children = isSlot(node) ? /** @type {HTMLSlotElement} */ (node).assignedNodes() : [];
  if (children.length > 0) return children;
  for (let child = (shadowOf(node) || node).firstChild; child; child = child.nextSibling)
    children.push(child);
  return children;
}

/**
 * @param {Node} node
 * @returns {Element | null}
 */
function parentOf(node) {
  const parent = /** @type {Element} */ (node).assignedSlot || node.parentNode;
  if (!parent) return null;
  return isElement(parent) ? parent : /** @type {ShadowRoot} */ (parent).host || null;
}

/**
 * @param {Element | null} element
 * @param {(element: Element) => boolean} test
 * @returns {Element | null} The element itself, or its nearest ancestor, that passes.
 */
function closestOf(element, test) {
  while (element && !test(element)) element = parentOf(element);
  return element;
}

/**
 * @param {Element | null} inner
 * @param {Element} outer
 */
function isWithin(inner, outer) {
  return closestOf(inner, (element) => element === outer) !== null;
}

/**
 * `querySelectorAll`, through shadow roots and slots.
 * @param {Document | Element} scope
 * @param {string} selector
 * @returns {Element[]}
 */
function selectAll(scope, selector) {
  const plain = [...scope.querySelectorAll(selector)];
  const all = scope.getElementsByTagName("*");
  let composed = Boolean(shadowOf(scope)) || isSlot(scope);
  for (let i = 0, count = all.length; i < count && !composed; i++)
    composed = Boolean(shadowOf(all[i])) || isSlot(all[i]);
  if (!composed) return plain;

  const rest = new Set(plain);
  const found = [];
  const stack = childrenOf(scope).reverse();
  for (let node; (node = stack.pop());) {
    if (!isElement(node)) continue;
    if (rest.delete(node) || node.matches(selector)) found.push(node);
    for (const child of childrenOf(node).reverse()) stack.push(child);
  }
  return found.concat([...rest]);
}

/**
 * Whether it takes up room on the page, in view or not.
 * @param {Element} element
 * @returns {boolean}
 */
function isShown(element) {
  const list = element.localName === "option" && element.closest("select");
  if (list) return isShown(list);
  const style = getComputedStyle(element);
  if (style.display === "none" || style.visibility !== "visible") return false;
  if (style.display !== "contents") {
    if (element.checkVisibility && !element.checkVisibility()) return false;
    const box = element.getBoundingClientRect();
    if (box.width > 0 && box.height > 0) return !isFoldedAway(element, style);
    if (style.overflow !== "visible") return false;
  }
  // It has no size of its own, but what floats in it, or is placed from it, may have.
  return childrenOf(element).some((child) => {
    if (isElement(child)) return isShown(child);
    const range = document.createRange();
    range.selectNode(child);
    return range.getBoundingClientRect().width > 0;
  });
}

/**
 * Whether it is clipped by an ancestor with no size, as in a closed accordion.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 */
function isFoldedAway(element, style) {
  let { position } = style;
  for (
    let outer = parentOf(element);
    outer && outer !== document.body && position !== "fixed";
    outer = parentOf(outer)
  ) {
    const around = getComputedStyle(outer);
    if (position === "absolute" && around.position === "static") continue;
    position = around.position;
    if (around.overflow === "visible" || /^(inline|contents)$/.test(around.display)) continue;
    if (outer.clientHeight === 0 || outer.clientWidth === 0) return true;
  }
  return false;
}

/**
 * Shown, and not wholly transparent. A control is often transparent itself, over a drawing of it.
 * @param {Element} element
 */
function isVisible(element) {
  const first = element.matches("input, select") ? parentOf(element) : element;
  return isShown(element) && !closestOf(first, (outer) => getComputedStyle(outer).opacity === "0");
}

/** @returns {Element | null} */
function activeElement() {
  let active = document.activeElement;
  for (let root; active && (root = shadowOf(active)) && root.activeElement;)
    active = root.activeElement;
  return active === document.body ? null : active;
}

/**
 * What a pointer at that place would touch.
 * @param {Point} point
 * @returns {Element | null}
 */
function elementAt({ x, y }) {
  let element = document.elementFromPoint(x, y);
  for (let root; element && (root = shadowOf(element));) {
    // Text in a slot is reported as its host, but the list of all that is there has the rest.
    const inner = root.elementsFromPoint(x, y)[0];
    if (!inner || inner === element || !isWithin(inner, element)) break;
    element = inner;
  }
  return element;
}
