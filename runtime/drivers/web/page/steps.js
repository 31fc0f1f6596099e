// The page's share of each step: to find the widget, to see that it is able, and to say where it is.
//
// The page may go away during any task, and the driver then asks again. So a task never does what
// must happen only once. It leaves that for `commit`, which the driver never repeats.
/* global NativePromise, Stop, activeElement, aimAt, awaitChange, closestOf, controlOf, describe,
   elementAt, findAll, findOne, guardClick, held, isChecked, isEnabled, isShown, isWithin, named,
   namesOf, nextFrame, parentOf, projectPoint, quoteSome, reaches, releaseGuard, roleOf, selectAll,
   textOf, tidy, wrap */
/* exported STEPS */

/** Fields that have a picker in place of a caret. */
const PICKED_TYPES = /^(color|date|datetime-local|month|range|time|week)$/;
/** @type {Record<string, Point>} */
const DIRECTIONS = {
  up: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
};

/** @type {(() => unknown) | null} */
let prepared = null;

/** @param {() => unknown} action */
function prepare(action) {
  prepared = action;
  return { commit: true };
}

/** @param {Widget} widget */
function findAble(widget) {
  const element = findOne(widget);
  if (!isEnabled(element)) throw new Stop({ wait: "is disabled" });
  return element;
}

/** @param {Element} element */
function aimClick(element) {
  return aimAt(element).then((point) => {
    guardClick(element);
    return { point };
  });
}

/**
 * A field is reached by the keyboard too, so its own decorations may lie over it.
 * @param {Element} field
 */
function aimAtField(field) {
  const wrapper = parentOf(field);
  const tight =
    wrapper &&
    wrapper.getBoundingClientRect().height <= 2 * field.getBoundingClientRect().height + 20;
  /** @param {Element | null} hit */
  const decorates = (hit) =>
    Boolean(tight && hit && isWithin(hit, wrapper) && getComputedStyle(hit).position !== "fixed");
  return aimAt(field, (hit) => reaches(hit, field) || decorates(hit));
}

/** @param {Element} element */
function giveFocus(element) {
  /** @type {HTMLElement} */ (element).focus({ preventScroll: true });
  const active = activeElement() || document.body;
  const editing =
    /** @type {HTMLElement} */ (active).isContentEditable && isWithin(element, active);
  if (!isWithin(active, element) && !editing)
    throw new Stop({ wait: "does not take the keyboard's focus" });
}

/** @param {Element} element */
function announceChange(element) {
  for (const type of ["input", "change"])
    element.dispatchEvent(new Event(type, { bubbles: true, composed: type === "input" }));
}

/**
 * @param {HTMLInputElement} input
 * @param {string} value
 */
function preparePick(input, value) {
  const trial = /** @type {HTMLInputElement} */ (input.cloneNode());
  trial.value = value;
  if (trial.value.toLowerCase() !== value.toLowerCase()) {
    throw new Stop({
      fail: `is a field of type ${input.type}, which does not take ${JSON.stringify(value)}`,
    });
  }
  return prepare(() => {
    giveFocus(input);
    // React hides the element's own setter, to tell a script's changes from a user's.
    Reflect.set(HTMLInputElement.prototype, "value", value, input);
    announceChange(input);
  });
}

/**
 * @param {Widget} widget
 * @param {string} text
 */
function prepareTyping(widget, text) {
  const field = controlOf(findAble(widget));
  const plain = field.matches("input, textarea");
  if (
    plain
      ? /^(button|checkbox|file|image|radio|reset|submit)$/.test(field.type)
      : !field.isContentEditable
  ) {
    throw new Stop({ wait: `is not a field to type in, but ${describe(field)}` });
  }
  if (field.readOnly) throw new Stop({ wait: "is read-only" });
  if (field.type === "number" && text && !isFinite(Number(text))) {
    throw new Stop({
      fail: `is a field of type number, which does not take ${JSON.stringify(text)}`,
    });
  }
  return aimAtField(field).then((point) => {
    if (plain && PICKED_TYPES.test(field.type))
      return Object.assign(preparePick(field, text), { point });
    giveFocus(field);
    if (plain) field.select();
    else /** @type {Selection} */ (getSelection()).selectAllChildren(field);
    return { point };
  });
}

/**
 * @param {string} choice
 * @param {string[]} labels
 */
function lacksOption(choice, labels) {
  const others = labels.length > 0 ? `\nit has ${quoteSome(labels)}` : "";
  return new Stop({ wait: `has no option ${JSON.stringify(choice)}${others}` });
}

/**
 * @param {Widget} widget
 * @param {string[]} choices
 */
function prepareChoice(widget, choices) {
  const list = /** @type {Element} */ (controlOf(findAble(widget)));
  if (!(list instanceof HTMLSelectElement)) {
    if (roleOf(list) === "listbox" || list.getAttribute("aria-expanded") === "true") return {};
    if (roleOf(list) !== "combobox" && !list.hasAttribute("aria-haspopup")) {
      throw new Stop({ wait: `is not a list to choose from, but ${describe(list)}` });
    }
    return aimClick(list);
  }
  if (!list.multiple && choices.length !== 1)
    throw new Stop({ fail: `takes one option, not ${choices.length}` });
  const options = [...list.options];
  /** @param {Element} option */
  const labelOf = (option) => tidy(/** @type {HTMLOptionElement} */ (option).label);
  const chosen = choices.map((choice) => {
    const option =
      options.find((other) => labelOf(other) === tidy(choice)) ||
      options.find((other) => other.value === choice) ||
      named(options, choice, (other) => [labelOf(other)])[0];
    if (!option) throw lacksOption(choice, options.map(labelOf));
    if (option.matches(":disabled"))
      throw new Stop({ wait: `has its option ${JSON.stringify(choice)} disabled` });
    return option;
  });
  const choose = () => {
    list.focus({ preventScroll: true });
    if (options.every((option) => option.selected === chosen.includes(option))) return;
    options.forEach((option) => (option.selected = chosen.includes(option)));
    announceChange(list);
  };
  return aimAtField(list).then((point) => Object.assign(prepare(choose), { point }));
}

/**
 * @param {Widget} widget A list that the app draws itself, and that is open.
 * @param {string} choice
 */
function aimAtOption(widget, choice) {
  // While it is open, the list may have the same label as the field that it belongs to.
  const listbox = findAll(document, widget, true).find((element) => roleOf(element) === "listbox");
  const options = findAll(
    listbox || document,
    { kind: "role", args: ["option", ""] },
    false
  ).filter((option) => !option.closest("select"));
  const option = named(options, choice, namesOf)[0];
  if (!option) throw lacksOption(choice, options.map(textOf));
  if (!isEnabled(option))
    throw new Stop({ wait: `has its option ${JSON.stringify(choice)} disabled` });
  const several = closestOf(
    option,
    (outer) => outer.getAttribute("aria-multiselectable") === "true"
  );
  return several && option.getAttribute("aria-selected") === "true" ? {} : aimClick(option);
}

let awaitingChooser = false;

/**
 * @param {unknown} target
 * @returns {boolean} Whether it is a file field that was about to open the system's chooser.
 */
function catchChooser(target) {
  if (!awaitingChooser || !(target instanceof HTMLInputElement) || target.type !== "file")
    return false;
  awaitingChooser = false;
  held.element = target;
  return true;
}

let choosersWatched = false;

function watchChoosers() {
  awaitingChooser = true;
  if (choosersWatched) return;
  choosersWatched = true;
  /** @param {Event} event */
  const screen = (event) => catchChooser(event.composedPath()[0]) && event.preventDefault();
  addEventListener("click", screen, true);
  // A field that is not in the document sends its click to nobody else.
  wrap(HTMLElement.prototype, "click", (original, self, args) => {
    if (awaitingChooser && self.type === "file")
      self.addEventListener("click", screen, { once: true });
    return original.apply(self, args);
  });
  wrap(HTMLInputElement.prototype, "showPicker", (original, self, args) =>
    catchChooser(self) ? undefined : original.apply(self, args)
  );
}

/** @param {number} count */
function checkChooser(count) {
  const input = /** @type {HTMLInputElement | null} */ (held.element);
  if (!input) throw new Stop({ wait: "did not open a file chooser" });
  if (count > 1 && !input.multiple) throw new Stop({ fail: `takes one file, not ${count}` });
  return {};
}

/**
 * @param {Element} element
 * @param {Point} way
 */
function canScroll(element, way) {
  const style = getComputedStyle(element);
  const room = way.y
    ? element.scrollHeight - element.clientHeight
    : element.scrollWidth - element.clientWidth;
  const page = element === document.scrollingElement;
  return room > 1 && (page || /auto|scroll/.test(way.y ? style.overflowY : style.overflowX));
}

/**
 * @param {Widget | null} widget
 * @param {string} direction
 */
function prepareScroll(widget, direction) {
  const way = DIRECTIONS[direction];
  const page = document.scrollingElement || document.documentElement;
  const element = widget && findOne(widget);
  if (element && !isShown(element)) throw new Stop({ wait: "is hidden" });
  /** @param {Element} other */
  const able = (other) => canScroll(other, way);
  // Many apps fix the page itself and scroll a panel in it.
  const first =
    element || (able(page) ? page : elementAt({ x: innerWidth / 2, y: innerHeight / 2 }));
  const inner = element && !able(element) && selectAll(element, "*").find(able);
  const scroller = inner || closestOf(first, able) || page;
  return prepare(() => {
    const [width, height] =
      scroller === page ? [innerWidth, innerHeight] : [scroller.clientWidth, scroller.clientHeight];
    scroller.scrollBy({
      left: way.x * width * 0.8,
      top: way.y * height * 0.8,
      behavior: "instant",
    });
    return nextFrame().then(nextFrame);
  });
}

/**
 * @param {Widget | null} widget
 * @param {string} direction
 */
function aimSwipe(widget, direction) {
  const way = DIRECTIONS[direction];
  const element = widget && findOne(widget);
  return (element ? aimAt(element) : NativePromise.resolve(null)).then(() => {
    const box = element
      ? element.getBoundingClientRect()
      : { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
    const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
    const travel = {
      x: Math.round(way.x * (right - left) * 0.6),
      y: Math.round(way.y * (bottom - top) * 0.6),
    };
    return {
      point: {
        x: Math.round((left + right - travel.x) / 2),
        y: Math.round((top + bottom - travel.y) / 2),
      },
      travel,
    };
  });
}

/** @type {Record<string, (...args: any[]) => unknown>} */
const STEPS = {
  click: (widget) => aimClick(findAble(widget)),
  hover: (widget) => aimAt(findOne(widget)).then((point) => ({ point })),
  type: prepareTyping,
  select: prepareChoice,
  scroll: prepareScroll,
  swipe: aimSwipe,
  // What is being dragged lies under the pointer, so nothing counts as covering the target.
  drop: (widget) => aimAt(findOne(widget), () => true).then((point) => ({ point, covered: true })),
  toggle(widget, on) {
    const element = findOne(widget);
    if (isChecked(element) === on) return {};
    if (!on && roleOf(controlOf(element)) === "radio")
      throw new Stop({ fail: "is a radio button: check another to turn it off" });
    return aimClick(findAble(widget));
  },
  option: aimAtOption,
  focus(widget) {
    const element = controlOf(findAble(widget));
    if (!isShown(element)) throw new Stop({ wait: "is hidden" });
    giveFocus(element);
    return {};
  },
  reveal(widget) {
    const element = findOne(widget);
    if (!isShown(element)) throw new Stop({ wait: "is hidden" });
    element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    return nextFrame().then(nextFrame);
  },
  upload(widget, count) {
    const element = controlOf(findAble(widget));
    held.element = element.matches("input[type=file]") ? element : null;
    if (held.element) return checkChooser(count);
    watchChoosers();
    return aimClick(element);
  },
  chooser: (_, count) => checkChooser(count),
  commit() {
    const action = prepared;
    prepared = null;
    return action && action();
  },
  project: projectPoint,
  landed: releaseGuard,
  change: () => awaitChange().then(() => true),
};
