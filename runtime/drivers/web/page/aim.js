// Finds a place where a pointer would touch an element, once that is in view and has come to rest.
/* global NativePromise, Stop, childrenOf, closestOf, describe, elementAt, held, isElement,
   isRestless, isShown, isWithin, labelsOf, nextFrame, parentOf */
/* exported aimAt, guardClick, projectPoint, releaseGuard, watchClicks */

/** The animated properties that move nothing. */
const PAINT_ONLY =
  /^(offset|computedOffset|easing|composite|opacity|visibility|filter|fill|stroke.*|background.*|outline.*|.*([cC]olor|Shadow|Radius|Filter))$/;
/** Those that move an element and what is in it, but not its neighbours. */
const SELF_ONLY = /^(transform.*|translate|rotate|scale|clipPath)$/;
/** Where in a box to try, as shares of its width and height. */
const SPOTS = [
  [0.5, 0.5],
  [0.2, 0.5],
  [0.8, 0.5],
  [0.5, 0.2],
  [0.5, 0.8],
  [0.05, 0.1],
  [0.95, 0.9],
];

/**
 * @param {Element} element
 * @returns {"moving" | "unsure" | "still"} What the running animations say, without a frame's wait.
 */
function motionOf(element) {
  let unsure = isRestless() || !document.getAnimations;
  const roots = new Set([document]);
  for (
    let outer = /** @type {Element | null} */ (element);
    outer && document.getAnimations;
    outer = parentOf(outer)
  ) {
    roots.add(/** @type {Document} */ (outer.getRootNode()));
  }
  for (const root of roots) {
    for (const animation of root.getAnimations ? root.getAnimations() : []) {
      const effect = /** @type {KeyframeEffect | null} */ (animation.effect);
      if (animation.playState !== "running" || !effect || !effect.target) continue;
      const names = Object.keys(Object.assign({}, ...effect.getKeyframes())).filter(
        (name) => !PAINT_ONLY.test(name)
      );
      const own = !effect.pseudoElement && isWithin(element, effect.target);
      if (!names.some((name) => own || !SELF_ONLY.test(name))) continue;
      const ends =
        animation.timeline === document.timeline &&
        isFinite(Number(effect.getComputedTiming().endTime));
      if (own && ends) return "moving";
      unsure = true;
    }
  }
  return unsure ? "unsure" : "still";
}

/**
 * @param {Element} element
 * @returns {DOMRect[]} Its boxes, or else those of what is in it.
 */
function boxesOf(element) {
  const own = [...element.getClientRects()].filter((box) => box.width > 0 && box.height > 0);
  if (own.length > 0) return own;
  const range = document.createRange();
  range.selectNodeContents(element);
  const inner = childrenOf(element).filter(isElement).map(boxesOf);
  return inner.find((boxes) => boxes.length > 0) || [...range.getClientRects()];
}

/**
 * @param {Element} element
 * @returns {Point[]} The places to try, in the part of it that is in view.
 */
function spotsOf(element) {
  const spots = [];
  for (const box of boxesOf(element)) {
    const left = Math.max(box.left, 0);
    const top = Math.max(box.top, 0);
    const width = Math.min(box.right, innerWidth) - left;
    const height = Math.min(box.bottom, innerHeight) - top;
    if (width < 1 || height < 1) continue;
    for (const [across, down] of SPOTS)
      spots.push({ x: Math.floor(left + width * across), y: Math.floor(top + height * down) });
  }
  return spots;
}

/**
 * @param {Element | null} hit
 * @param {Element} element
 * @returns {boolean} Whether a click on `hit` is a click on `element`.
 */
function reaches(hit, element) {
  if (isWithin(hit, element)) return true;
  /** @param {Element} outer */
  const isControl = (outer) =>
    outer.matches("a[href], button, input, select, textarea, label, [role=button]");
  const control = closestOf(hit, isControl);
  // The text of a button may let clicks through to it; a link in a label keeps them to itself.
  return (
    control !== null &&
    (labelsOf(element).includes(control) ||
      (control === hit && control === closestOf(element, isControl)))
  );
}

/**
 * @typedef {(hit: Element | null, element: Element) => boolean} HitTest
 * @param {Element} element
 * @param {HitTest} accepts
 * @returns {Promise<Point>}
 */
function aimAt(element, accepts = reaches) {
  const surfaces = [element, ...labelsOf(element)].filter(isShown);
  if (surfaces.length === 0) throw new Stop({ wait: "is hidden" });
  if (motionOf(element) === "moving") throw new Stop({ wait: "is still moving" });
  const find = () => {
    for (const surface of surfaces) {
      const spot = spotsOf(surface).find((point) => accepts(elementAt(point), element));
      if (spot) return spot;
    }
    return null;
  };

  // A frame does not know how much of it is in view, so there it is always worth scrolling.
  let point = window === window.top ? find() : null;
  const scrolled = !point;
  // A bar that sticks to an edge or floats in the middle may cover some of these places.
  for (const block of /** @type {ScrollLogicalPosition[]} */ (["center", "end", "start"])) {
    for (const surface of surfaces) {
      if (point) break;
      surface.scrollIntoView({ block, inline: "center", behavior: "instant" });
      point = find();
    }
  }
  if (!point) {
    const cover = spotsOf(surfaces[0]).map(elementAt)[0];
    if (!cover) throw new Stop({ wait: "is outside the page, where scrolling does not reach" });
    const passes = getComputedStyle(surfaces[0]).pointerEvents === "none";
    throw new Stop({
      wait: passes
        ? "does not take the pointer (pointer-events: none)"
        : `is covered by ${describe(cover)}`,
    });
  }
  const found = point;
  if (!scrolled && motionOf(element) === "still") return NativePromise.resolve(found);

  // The frames also deliver the scroll events, which could close a menu if they came after a click.
  const before = surfaces[0].getBoundingClientRect();
  return nextFrame()
    .then(nextFrame)
    .then(() => {
      const after = surfaces[0].getBoundingClientRect();
      // Its middle is compared, so that a button that pulses for ever can be clicked.
      const shift = Math.hypot(
        after.left + after.right - before.left - before.right,
        after.top + after.bottom - before.top - before.bottom
      );
      if (shift > 0.1 || !accepts(elementAt(found), element))
        throw new Stop({ wait: "is still moving" });
      return found;
    });
}

/**
 * @param {Point} point A place in the held frame.
 * @param {boolean} exposed Whether nothing may cover it.
 * @returns {Point} The same place in this document.
 */
function projectPoint(point, exposed) {
  const frame = /** @type {HTMLElement} */ (held.frame);
  const box = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const x =
    box.left +
    ((frame.clientLeft + parseFloat(style.paddingLeft) + point.x) * box.width) / frame.offsetWidth;
  const y =
    box.top +
    ((frame.clientTop + parseFloat(style.paddingTop) + point.y) * box.height) / frame.offsetHeight;
  const place = { x: Math.round(x), y: Math.round(y) };
  const hit = box.width > 0 ? elementAt(place) : null;
  if (!hit) throw new Stop({ wait: "is in a frame that is out of view" });
  if (exposed && hit !== frame) throw new Stop({ wait: `is covered by ${describe(hit)}` });
  if (motionOf(frame) === "moving") throw new Stop({ wait: "is still moving" });
  return place;
}

// The page may change between aiming and clicking. A click that would land on something else is
// then kept from the app, and the driver tries again.

/** @type {{element: Element, miss: string | null, decided: boolean} | null} */
let guard = null;

/** @param {Element | null} element */
function guardClick(element) {
  guard = element && { element, miss: null, decided: false };
}

function releaseGuard() {
  const miss = guard && guard.miss;
  guard = null;
  if (miss) throw new Stop({ wait: miss });
}

function watchClicks() {
  /** @param {Event} event */
  const screen = (event) => {
    if (!guard || !event.isTrusted) return;
    if (!guard.decided) {
      const { clientX, clientY } = /** @type {MouseEvent} */ (event);
      const target = /** @type {Element} */ (event.composedPath()[0]);
      // The event does not tell what it hit in a closed shadow tree.
      const hit = isWithin(target, guard.element) ? target : elementAt({ x: clientX, y: clientY });
      if (!reaches(hit, guard.element))
        guard.miss = hit ? `gave way to ${describe(hit)} as the pointer came` : "moved away";
      guard.decided = true;
    }
    if (!guard.miss) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of [
    "pointerdown",
    "mousedown",
    "pointerup",
    "mouseup",
    "click",
    "auxclick",
    "dblclick",
    "contextmenu",
  ]) {
    addEventListener(type, screen, true);
  }
}
