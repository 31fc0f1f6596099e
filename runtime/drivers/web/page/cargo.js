// HTML drag and drop under WebDriver. Firefox begins such a drag but never ends it, and Chromium
// loses it on a busy machine. So the browser's own drag is called off as it starts, and the moves of
// the mouse are turned into the events that it would have sent.
/* global elementAt */

/** @type {{source: Element, data: DataTransfer, over: Element | null, allowed: boolean} | null} */
let cargo = null;

/**
 * @param {Element} target
 * @param {string} type
 * @param {MouseEvent} cause
 * @param {DataTransfer} dataTransfer
 * @returns {boolean} False if the app prevented the default.
 */
function sendDrag(target, type, { clientX, clientY, screenX, screenY }, dataTransfer) {
  const event = new DragEvent(type, { bubbles: true, cancelable: true, composed: true, clientX, clientY, screenX, screenY });
  // Firefox's constructor would make a copy, and lose what the app puts in.
  Object.defineProperty(event, "dataTransfer", { value: dataTransfer });
  return target.dispatchEvent(event);
}

/** @param {DragEvent} event */
function liftCargo(event) {
  if (!event.isTrusted || !event.dataTransfer) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (cargo) return;
  const source = /** @type {Element} */ (event.composedPath()[0]);
  const data = new DataTransfer();
  for (const type of event.dataTransfer.types) data.setData(type, event.dataTransfer.getData(type));
  if (sendDrag(source, "dragstart", event, data)) cargo = { source, data, over: null, allowed: false };
}

/** @param {Event} event */
function carryCargo(event) {
  if (!cargo || !(event instanceof MouseEvent)) return;
  event.stopImmediatePropagation();
  const { source, data, over, allowed } = cargo;
  if (event.type === "mouseup") {
    cargo = null;
    if (over) sendDrag(over, allowed ? "drop" : "dragleave", event, data);
    sendDrag(source, "dragend", event, data);
  } else if (event.type === "mousemove") {
    const next = elementAt({ x: event.clientX, y: event.clientY });
    sendDrag(source, "drag", event, data);
    if (next && next !== over) sendDrag(next, "dragenter", event, data);
    if (over && next !== over) sendDrag(over, "dragleave", event, data);
    cargo.over = next;
    cargo.allowed = next !== null && !sendDrag(next, "dragover", event, data);
  }
}

addEventListener("dragstart", liftCargo, true);
for (const type of ["pointermove", "mousemove", "pointerup", "mouseup"]) addEventListener(type, carryCargo, true);
