// Knows when the page has finished what a step set off.
//
// Short timers, animation frames, requests and database work are counted as they begin and end.
// The page is quiet when none is pending and two turns of the event loop pass with no change.
// Work that never ends must not hold up every step, so each piece has a key that says what it is.
// A key that keeps starting again by itself is marked as a loop, and a request that outlasts its
// patience as a long poll. Marked work is background. A mark lasts while its work goes on, and the
// driver hands the marks to the next page, so a run waits for each kind of loop only once.
/* exported NativePromise, awaitChange, awaitQuiet, beginStep, exportMarks, importMarks,
   isRestless, nextFrame, watchActivity, watchChanges, wrap */

/** Longer timers, in milliseconds, are taken for time-outs and for messages that fade. */
const SHORT_TIMER = 500;
const REQUEST_PATIENCE = 3000;
const LONG_POLL_PATIENCE = 100;
/** How late a timer or a frame may be before it is taken to be throttled. */
const LATENESS = 2000;
/** How long something may repeat before it is a loop. */
const LOOP_AGE = 250;

// Apps replace these, with fakes or with polyfills.
const NativePromise = window.Promise;
const NativeObserver = window.MutationObserver;
const clock = performance.now.bind(performance);
const startTimer = window.setTimeout.bind(window);
const stopTimer = window.clearTimeout.bind(window);
const requestFrame = window.requestAnimationFrame.bind(window);
const turns = new MessageChannel();
const postTurn = turns.port2.postMessage.bind(turns.port2);

/** @typedef {{key: string, start: number, patience: number, request: boolean, direct: boolean}} Work */
/** @type {Set<Work>} */
const pendingWork = new Set();
/** @type {Map<string, {start: number, laps: number, ended: boolean}>} Since the step began. */
const runs = new Map();
/** @type {Map<string, {loop: boolean, seen: boolean}>} */
const marks = new Map();
/** @type {Set<number>} */
const fastIntervals = new Set();
/** @type {(() => void)[]} */
const turnQueue = [];
/** @type {(() => void) | null} */
let onWorkEnded = null;
/** @type {(() => void) | null} */
let onChange = null;
let stirred = false;
let lastScroll = -Infinity;
let marksImported = false;

// One change is enough to know, so it costs the app nothing after the first.
const changes = new NativeObserver(() => {
  changes.disconnect();
  stirred = true;
  if (onChange) onChange();
});

function watchChanges() {
  stirred = false;
  changes.observe(document, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });
}

/**
 * @param {string} key
 * @param {number} patience
 * @param {boolean} request
 * @returns {() => void} Ends the work.
 */
function beginWork(key, patience, request) {
  const start = clock();
  const run = runs.get(key) || { start, laps: 0, ended: false };
  if (runs.size > 10000) runs.clear();
  runs.set(key, run);
  if (run.ended) run.laps++;
  run.ended = false;
  // Requests to one address often follow each other without being a loop.
  if (run.laps >= (request ? 6 : 2) && start - run.start > LOOP_AGE)
    marks.set(key, { loop: true, seen: true });
  const cause = window.event;
  const direct = cause instanceof UIEvent && cause.isTrusted;
  const work = { key, start, patience, request, direct };
  pendingWork.add(work);
  return () => {
    if (!pendingWork.delete(work)) return;
    run.ended = true;
    const mark = marks.get(key);
    if (mark) mark.seen = true;
    if (onWorkEnded) onWorkEnded();
  };
}

/** @returns {number} For how many more milliseconds the pending work is worth waiting. */
function busyFor() {
  const now = clock();
  let longest = 0;
  pendingWork.forEach(({ key, start, patience, request, direct }) => {
    const mark = marks.get(key);
    if (mark && mark.loop && !direct) return;
    const left = start + (mark && !mark.loop ? LONG_POLL_PATIENCE : patience) - now;
    if (left <= 0 && request && !mark) marks.set(key, { loop: false, seen: false });
    longest = Math.max(longest, left);
  });
  return longest;
}

/** Drops the marks of work that has come to an end, and so was neither a loop nor a long poll. */
function beginStep() {
  runs.clear();
  const running = new Set([...pendingWork].map((work) => work.key));
  // The parts of a loop take turns: a request, a pause, the request again.
  const looping = [...marks].some(([key, mark]) => mark.loop && running.has(key));
  marks.forEach((mark, key) => {
    if (mark.seen && !running.has(key) && !(mark.loop && looping)) marks.delete(key);
  });
}

/** @returns {[string, boolean][]} */
function exportMarks() {
  return [...marks].slice(-100).map(([key, mark]) => [key, mark.loop]);
}

/** @param {[string, boolean][]} known */
function importMarks(known) {
  if (!marksImported) known.forEach(([key, loop]) => marks.set(key, { loop, seen: false }));
  marksImported = true;
}

/** @returns {boolean} Whether a script may be moving things about. */
function isRestless() {
  return (
    fastIntervals.size > 0 ||
    clock() - lastScroll < 100 ||
    [...pendingWork].some((work) => !work.request)
  );
}

/**
 * Calls back once the page is quiet, or after `patience` milliseconds.
 * @param {number} patience
 * @param {() => void} done
 */
function awaitQuiet(patience, done) {
  const start = clock();
  let idleTurns = 0;
  const turn = () => {
    watchChanges();
    turnQueue.push(look);
    postTurn(0);
  };
  const look = () => {
    const waited = clock() - start;
    const pause = Math.min(busyFor(), patience - waited);
    idleTurns = pause > 0 || (stirred && waited < LOOP_AGE) ? 0 : idleTurns + 1;
    if (idleTurns === 2) return done();
    if (pause <= 0) return turn();
    const timer = startTimer(() => resume(), pause + 1);
    const resume = () => {
      if (onWorkEnded === resume) onWorkEnded = null;
      stopTimer(timer);
      turn();
    };
    onWorkEnded = resume;
  };
  turn();
}

/** @returns {Promise<void>} Resolved once the document has changed since `watchChanges`, or soon. */
function awaitChange() {
  return new NativePromise((resolve) => {
    // A page that changes without pause must not keep a core busy.
    onChange = () => startTimer(resolve, 2);
    if (stirred) onChange();
    startTimer(resolve, 50);
  });
}

/** @returns {Promise<void>} */
function nextFrame() {
  return new NativePromise((resolve) => {
    requestFrame(() => resolve());
    startTimer(resolve, framePatience());
  });
}

/** A frame that is out of view, like a hidden tab, may never be drawn. */
function framePatience() {
  return document.hidden ? 20 : window === window.top ? LATENESS : 200;
}

/**
 * Replaces a method, if the browser has it.
 * @param {any} owner
 * @param {string} name
 * @param {(original: Function, self: any, args: any[]) => unknown} replacement
 */
function wrap(owner, name, replacement) {
  if (owner && owner[name]) owner[name] = new Proxy(owner[name], { apply: replacement });
}

/**
 * Counts the callbacks of `setTimeout` or of `requestAnimationFrame`.
 * @param {string} start
 * @param {string[]} stops
 * @param {(delay: number) => number} patienceFor Zero if it does not count.
 */
function watchCallbacks(start, stops, patienceFor) {
  /** @type {Map<number, () => void>} */
  const endings = new Map();
  const { toString } = Function.prototype;
  /** @param {number} id */
  const finish = (id) => {
    const end = endings.get(id);
    endings.delete(id);
    if (end) end();
  };
  wrap(window, start, (original, self, args) => {
    const callback = args[0];
    const delay = Math.max(Number(args[1]) || 0, 0);
    const patience = patienceFor(delay);
    if (typeof callback !== "function" || !patience) return original.apply(self, args);
    /** @this {unknown} */
    args[0] = function () {
      finish(id);
      return callback.apply(this, arguments);
    };
    const id = original.apply(self, args);
    // A clock that corrects its drift asks for another delay each time, so that is not in the key.
    endings.set(
      id,
      beginWork(`${start} ${toString.call(callback).slice(0, 120)}`, patience, false)
    );
    return id;
  });
  for (const stop of stops) {
    wrap(window, stop, (original, self, args) => {
      finish(args[0]);
      fastIntervals.delete(args[0]);
      return original.apply(self, args);
    });
  }
}

/**
 * @param {unknown} method
 * @param {unknown} address
 */
function requestKey(method, address) {
  return `${String(method).toUpperCase()} ${String(address).split(/[?#]/)[0].replace(/\d+/g, "0").slice(0, 200)}`;
}

/**
 * The app gets a derived promise, so that a rejection that it ignores is still an unhandled one.
 * @param {string} key
 * @param {Promise<unknown>} promise
 */
function watchPromise(key, promise) {
  const end = beginWork(key, REQUEST_PATIENCE, true);
  return promise.then(
    (value) => {
      end();
      return value;
    },
    (error) => {
      end();
      throw error;
    }
  );
}

/**
 * @param {string} key
 * @param {EventTarget} target
 * @param {string[]} endings
 */
function watchUntil(key, target, endings) {
  const end = beginWork(key, REQUEST_PATIENCE, true);
  endings.forEach((type) => target.addEventListener(type, end));
}

function watchRequests() {
  wrap(window, "fetch", (original, self, args) => {
    const [resource, options] = args;
    const request = resource instanceof Request ? resource : { method: "GET", url: resource };
    const key = requestKey((options && options.method) || request.method, request.url);
    return watchPromise(key, original.apply(self, args));
  });
  for (const reader of ["arrayBuffer", "blob", "bytes", "formData", "json", "text"]) {
    wrap(Response.prototype, reader, (original, self, args) =>
      watchPromise(requestKey("read", self.url), original.apply(self, args))
    );
  }
  /** @type {WeakMap<XMLHttpRequest, string>} */
  const keys = new WeakMap();
  wrap(XMLHttpRequest.prototype, "open", (original, self, args) => {
    keys.set(self, requestKey(args[0], args[1]));
    return original.apply(self, args);
  });
  wrap(XMLHttpRequest.prototype, "send", (original, self, args) => {
    original.apply(self, args);
    if (self.readyState !== XMLHttpRequest.DONE)
      watchUntil(keys.get(self) || "", self, ["loadend"]);
  });
}

function watchDatabases() {
  wrap(IDBFactory.prototype, "open", (original, self, args) => {
    const request = original.apply(self, args);
    watchUntil("database", request, ["success", "error", "blocked"]);
    return request;
  });
  wrap(IDBDatabase.prototype, "transaction", (original, self, args) => {
    const transaction = original.apply(self, args);
    watchUntil("transaction", transaction, ["complete", "abort"]);
    return transaction;
  });
}

function watchActivity() {
  turns.port1.onmessage = () => /** @type {() => void} */ (turnQueue.shift())();
  watchCallbacks("setTimeout", ["clearTimeout", "clearInterval"], (delay) =>
    delay <= SHORT_TIMER ? delay + LATENESS : 0
  );
  watchCallbacks("requestAnimationFrame", ["cancelAnimationFrame"], framePatience);
  wrap(window, "setInterval", (original, self, args) => {
    const id = original.apply(self, args);
    if (!(args[1] > 100)) fastIntervals.add(id);
    return id;
  });
  // React and others cut long work into slices, and post a message for each.
  wrap(MessagePort.prototype, "postMessage", (original, self, args) => {
    stirred = true;
    return original.apply(self, args);
  });
  watchRequests();
  watchDatabases();
  addEventListener("scroll", () => (lastScroll = clock()), { capture: true, passive: true });
  if (document.readyState === "loading")
    addEventListener("DOMContentLoaded", beginWork("parse", 30000, false));
  if (document.readyState !== "complete")
    addEventListener("load", beginWork("load", REQUEST_PATIENCE, false));
}
