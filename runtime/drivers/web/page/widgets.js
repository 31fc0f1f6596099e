// Finds the elements that a widget describes.
/* global activeElement, describe, findText, isShown, isVisible, isWithin, labelsOf, loosely,
   namesOf, roleOf, selectAll, selectorFor, textOf, tidy */
/* exported findOne, held */

/** What the driver refers to in its next request. */
const held = {
  /** @type {Element | null} */ frame: null,
  /** @type {Element | null} */ element: null,
};

/** Ends a task early with its result. */
class Stop {
  /** @param {Result} result */
  constructor(result) {
    this.result = result;
  }
}

/** @type {Record<string, string[]>} */
const ROLES_OF_KIND = {
  button: ["button"],
  link: ["link"],
  field: ["textbox", "searchbox", "combobox", "listbox", "spinbutton", "slider"],
  checkbox: ["checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"],
  heading: ["heading"],
  dialog: ["dialog", "alertdialog"],
};

/**
 * A styled checkbox or file field is often hidden, and its label drawn in its place.
 * @param {Element} element
 */
function isOffered(element) {
  const styled = element.matches("input[type=checkbox], input[type=radio], input[type=file]");
  return isShown(element) || (styled && labelsOf(element).some(isShown));
}

/**
 * @param {Document | Element} scope
 * @param {Widget} widget
 * @returns {Element[]} All of its kind, whatever their names, shown or not.
 */
function candidatesFor(scope, { kind, args }) {
  if (kind === "frame") return selectAll(scope, "iframe, frame");
  const roles = kind === "role" ? [args[0].toLowerCase()] : ROLES_OF_KIND[kind];
  // To a user, an anchor with a click handler is a link, and a file field is a field.
  const extra =
    kind === "link" ? "a:not([role])" : kind === "field" ? "input[type=file]" : ":not(*)";
  const elements = selectAll(scope, `${selectorFor(roles)}, ${extra}`);
  return elements.filter((element) => element.matches(extra) || roles.includes(roleOf(element)));
}

/**
 * @param {Element[]} elements
 * @param {string} name
 * @param {(element: Element) => string[]} namer
 * @returns {Element[]} Those with exactly that name, or else those that have it loosely.
 */
function named(elements, name, namer) {
  const names = elements.map(namer);
  const wanted = tidy(name);
  const exact = elements.filter((_, i) =>
    wanted ? names[i].includes(wanted) : names[i].length === 0
  );
  const loose = loosely(name);
  if (exact.length > 0 || !loose) return exact;
  return elements.filter((_, i) => names[i].some((other) => loosely(other) === loose));
}

/** @param {Element} frame */
function frameNames(frame) {
  return ["title", "aria-label", "name", "id"]
    .map((name) => tidy(frame.getAttribute(name) || ""))
    .filter(Boolean);
}

/**
 * @param {Document | Element} scope
 * @param {string} expression
 */
function evaluatePath(scope, expression) {
  // Inside a widget, `//a` is meant to be inside it too.
  const path = scope === document ? expression : expression.replace(/^(\(*)\//, "$1./");
  const nodes = document.evaluate(path, scope, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE, null);
  const elements = new Set();
  for (let i = 0; i < nodes.snapshotLength; i++) {
    const node = /** @type {Attr} */ (nodes.snapshotItem(i));
    elements.add(node.nodeType === 1 ? node : node.ownerElement || node.parentElement);
  }
  return [...elements].filter(Boolean);
}

/**
 * Finds the first part of a chain. If that lies in a frame, then so does the whole chain.
 * @param {Document | Element} scope
 * @param {Widget} widget
 * @param {boolean} single
 */
function findBase(scope, { kind, args }, single) {
  try {
    return findAll(scope, args[0], single);
  } catch (stop) {
    if (stop instanceof Stop && stop.result.enter)
      stop.result.enter = { kind, args: [stop.result.enter, args[1]] };
    throw stop;
  }
}

/**
 * @param {Element} outer
 * @param {Widget} inner
 */
function hasInside(outer, inner) {
  try {
    return findAll(outer, inner, false).length > 0;
  } catch (stop) {
    if (stop instanceof Stop && stop.result.enter)
      throw new Stop({ fail: "has a `having` that looks into a frame; use `find`" });
    throw stop;
  }
}

/**
 * @param {Document | Element} scope
 * @param {Widget} widget
 * @param {boolean} single Whether one is wanted, so that a whole text is preferred to a part.
 * @returns {Element[]}
 */
function findAll(scope, widget, single) {
  const { kind, args } = widget;
  switch (kind) {
    case "css":
    case "xpath":
      try {
        return kind === "css" ? selectAll(scope, args[0]) : evaluatePath(scope, args[0]);
      } catch (error) {
        const wrongType = kind === "xpath" && error instanceof TypeError;
        if (!(error instanceof DOMException || wrongType)) throw error;
        const language = kind === "css" ? "a CSS selector" : "an XPath expression for elements";
        throw new Stop({ fail: `is not valid: ${JSON.stringify(args[0])} is not ${language}` });
      }
    case "id":
      return selectAll(scope, `[id="${CSS.escape(args[0])}"]`);
    case "text": {
      const holders = findText(scope, args[0]);
      const whole =
        single && holders.length > 1 ? named(holders, args[0], (holder) => [textOf(holder)]) : [];
      return whole.length > 0 ? whole : holders;
    }
    case "focused": {
      const active = activeElement();
      return active && (scope === document || isWithin(active, /** @type {Element} */ (scope)))
        ? [active]
        : [];
    }
    case "nth": {
      const all = findBase(scope, widget, false);
      const element = all[args[1] < 0 ? all.length + args[1] : args[1]];
      return element ? [element] : [];
    }
    case "having":
      return findBase(scope, widget, single).filter((outer) => hasInside(outer, args[1]));
    case "find": {
      const outers = findBase(scope, widget, false);
      if (outers.some((outer) => outer.matches("iframe, frame"))) {
        if (outers.length > 1)
          throw new Stop({ wait: `may be in ${outers.length} frames${listed(outers)}` });
        held.frame = outers[0];
        throw new Stop({ enter: args[1] });
      }
      const found = new Set();
      outers.forEach((outer) =>
        findAll(outer, args[1], single).forEach((element) => found.add(element))
      );
      return [...found];
    }
    case "tab":
      throw new Stop({ fail: "is a tab, and not a part of this page; `switch_to` it first" });
    case "dialog":
      return candidatesFor(scope, widget).filter(isVisible);
    default: {
      const name = args[kind === "role" ? 1 : 0];
      const offered = candidatesFor(scope, widget).filter(isOffered);
      return kind === "role" && !name
        ? offered
        : named(offered, name, kind === "frame" ? frameNames : namesOf);
    }
  }
}

/** @param {Element[]} elements */
function listed(elements) {
  const lines = elements.slice(0, 8).map((element, i) => `\n.nth(${i}) is ${describe(element)}`);
  return lines.join("") + (elements.length > 8 ? `\nand ${elements.length - 8} more` : "");
}

/** @param {string[]} names */
function quoteSome(names) {
  return (
    names
      .slice(0, 12)
      .map((name) => JSON.stringify(name))
      .join(", ") + (names.length > 12 ? ", …" : "")
  );
}

/**
 * @param {Widget} widget One that matches nothing.
 * @returns {string} A further line that helps to see why, or nothing.
 */
function absenceHint(widget) {
  const { kind, args } = widget;
  if (kind === "nth" || kind === "find" || kind === "having") {
    const count = findAll(document, args[0], false).length;
    if (count === 0) return absenceHint(args[0]);
    return `\nthe part before \`.${kind}\` matches ${count} element${count === 1 ? "" : "s"}`;
  }
  const framed = selectAll(document, "iframe, frame").some(isShown);
  const frames =
    framed && kind !== "frame" ? "\nto look inside a frame, write frame(name).find(…)" : "";
  if (!(ROLES_OF_KIND[kind] || kind === "role" || kind === "frame") || kind === "dialog")
    return frames;
  const offered = candidatesFor(document, widget).filter(isOffered).slice(0, 200);
  const all = offered
    .map((element) => (kind === "frame" ? frameNames : namesOf)(element)[0])
    .filter(Boolean);
  const wanted = loosely(args[args.length - 1]);
  const names = [...new Set(all.filter((name) => loosely(name).includes(wanted)).concat(all))];
  return (names.length > 0 ? `\nthose on the page are named ${quoteSome(names)}` : "") + frames;
}

/**
 * @param {Widget} widget
 * @returns {Element}
 */
function findOne(widget) {
  const matches = findAll(document, widget, true);
  if (matches.length === 1) return matches[0];
  if (matches.length === 0) throw new Stop({ wait: `is not on the page${absenceHint(widget)}` });
  // The list is numbered as `nth` counts, and that takes parts of texts too.
  const all = findAll(document, widget, false);
  throw new Stop({ wait: `matches ${all.length} elements, where one is needed${listed(all)}` });
}
