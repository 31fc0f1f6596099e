// The queries of the standard library, by name.
/* global Stop, activeElement, addressOf, brokenImages, closestOf, describe, findAll, findOne,
   isVisible, isWithin, labelsOf, selectAll, slowResponses, textOf, tidy, unnamedControls */
/* global liftVeils, unveiledTexts, veilPassages */
/* exported READS */

/**
 * @param {Element} element
 * @returns {HTMLInputElement} The control of a label, and any other element itself.
 */
function controlOf(element) {
  const control =
    element.localName === "label" && /** @type {HTMLLabelElement} */ (element).control;
  return /** @type {HTMLInputElement} */ (control || element);
}

/** @param {Element} element */
function isEnabled(element) {
  const control = closestOf(controlOf(element), (outer) =>
    outer.matches("button, input, select, textarea, option")
  );
  if (control && control.matches(":disabled")) return false;
  return !closestOf(
    element,
    (outer) => outer.getAttribute("aria-disabled") === "true" || outer.hasAttribute("inert")
  );
}

/** @param {Element} element */
function isChecked(element) {
  const control = controlOf(element);
  if (control.matches("input[type=checkbox], input[type=radio]")) return control.checked;
  const state = control.getAttribute("aria-checked") || control.getAttribute("aria-pressed");
  if (state || control.matches("[role=checkbox], [role=switch], [role=radio]"))
    return state === "true";
  throw new Stop({
    wait: `is not a checkbox, a switch or a radio button, but ${describe(element)}`,
  });
}

/** @param {Element} element */
function valueOfField(element) {
  const control = controlOf(element);
  if (control instanceof HTMLSelectElement)
    return [...control.selectedOptions].map((option) => tidy(option.label)).join(", ");
  if (control.type === "file" && control.files)
    return [...control.files].map((file) => file.name).join(", ");
  if (control.localName !== "li" && control.value !== undefined) return String(control.value);
  return (
    control.getAttribute("aria-valuetext") ||
    control.getAttribute("aria-valuenow") ||
    textOf(control)
  );
}

/**
 * @param {any} value
 * @param {number} depth
 * @returns {unknown} As much of it as JSON can hold.
 */
function plainData(value, depth) {
  if (typeof value === "number") return isFinite(value) ? value : null;
  if (typeof value === "string" || typeof value === "boolean") return value;
  if (!value || typeof value !== "object" || depth === 0 || value === value.window) return null;
  if (value instanceof Node) return value instanceof Element ? describe(value) : value.nodeValue;
  if (value instanceof Date) return value.toJSON();
  if (value[Symbol.iterator]) return [...value].map((item) => plainData(item, depth - 1));
  /** @type {Record<string, unknown>} */
  const data = {};
  for (const key in value)
    if (typeof value[key] !== "function") data[key] = plainData(value[key], depth - 1);
  return data;
}

/** @type {Record<string, (...args: any[]) => unknown>} */
const READS = {
  url: () => location.href,
  title: () => document.title,
  text: (widget) => textOf(findOne(widget)),
  texts: (widget) => findAll(document, widget, false).map(textOf),
  value: (widget) => valueOfField(findOne(widget)),
  count: (widget) => findAll(document, widget, false).length,
  visible: (widget) =>
    findAll(document, widget, false).some(
      (element) =>
        isVisible(element) || (widget.kind === "checkbox" && labelsOf(element).some(isVisible))
    ),
  enabled: (widget) => isEnabled(findOne(widget)),
  checked: (widget) => isChecked(findOne(widget)),
  focused(widget) {
    const element = findOne(widget);
    const active = activeElement();
    // A custom element has the focus when a part of its shadow tree has.
    return active === element || (isWithin(active, element) && !element.contains(active));
  },
  attribute: (widget, name) => findOne(widget).getAttribute(name) || "",
  property: (widget, name) => plainData(/** @type {any} */ (findOne(widget))[name], 6),
  broken_images: brokenImages,
  unnamed_controls: unnamedControls,
  links: () => [...new Set(selectAll(document, "a[href], area[href]").map(addressOf))],
  slow_responses: slowResponses,
  unveiled_texts: unveiledTexts,
  veil: veilPassages,
  unveil: liftVeils,
};
