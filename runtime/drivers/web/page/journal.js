// WebDriver has no events, so under it the page itself notes its exceptions, its console and its
// requests, and hands them over with each reply.
/* global answer, beginWork, plainData, wrap */

/** @type {JournalEntry[]} */
const journal = [];
const JOURNAL_KEY = "__mbt";

/** @param {JournalEntry} entry */
function note(entry) {
  if (window.top && window !== window.top)
    return window.top.postMessage({ [JOURNAL_KEY]: entry }, "*");
  const grave = entry.kind === "exception" || Number(entry.status) >= 500;
  if (journal.length < (grave ? 2000 : 1000)) journal.push(entry);
}

/** @param {any} value */
function spellLogged(value) {
  if (value instanceof Error) return String(value);
  if (!value || typeof value !== "object") return String(value);
  const text = JSON.stringify(plainData(value, 2));
  return text.length > 4000 ? `${text.slice(0, 4000)}…` : text;
}

/**
 * @param {any} thrown
 * @param {string} place
 */
function noteException(thrown, place) {
  const summary = spellLogged(thrown);
  // Only Chromium starts a stack with the message.
  const stack = thrown && thrown.stack ? String(thrown.stack).replace(`${summary}\n`, "") : place;
  note({ kind: "exception", text: `${summary}\n${stack}`.replace(/\s+$/, "") });
}

/**
 * @param {unknown} method
 * @param {unknown} address
 * @returns {(status: number) => void}
 */
function beginRequest(method, address) {
  const start = performance.now();
  const link = document.createElement("a");
  link.href = String(address);
  const label = String(method).toUpperCase();
  return (status) =>
    note({
      kind: "request",
      label,
      text: link.href,
      status,
      milliseconds: performance.now() - start,
    });
}

function journalRequests() {
  wrap(window, "fetch", (original, self, args) => {
    const request = args[0] instanceof Request ? args[0] : { method: "GET", url: args[0] };
    const end = beginRequest((args[1] && args[1].method) || request.method, request.url);
    return /** @type {Promise<Response>} */ (original.apply(self, args)).then(
      (response) => {
        end(response.status);
        return response;
      },
      (error) => {
        end(0);
        throw error;
      }
    );
  });
  wrap(XMLHttpRequest.prototype, "open", (original, self, args) => {
    const end = beginRequest(args[0], args[1]);
    self.addEventListener("loadend", () => end(self.status), { once: true });
    return original.apply(self, args);
  });
  // For the rest, the browser's timings have the status but not the method.
  const seen = new WeakSet();
  const observer = new PerformanceObserver((list) => {
    for (const entry of /** @type {PerformanceResourceTiming[]} */ (list.getEntries())) {
      if (
        seen.has(entry) ||
        /^(fetch|xmlhttprequest|iframe)$/.test(entry.initiatorType) ||
        !/^http/.test(entry.name)
      )
        continue;
      seen.add(entry);
      const milliseconds = entry.responseEnd - entry.startTime;
      note({
        kind: "request",
        label: "GET",
        text: entry.name,
        status: entry.responseStatus || 0,
        milliseconds,
      });
    }
  });
  for (const type of ["navigation", "resource"]) observer.observe({ type, buffered: true });
}

/** What a page has not handed over when it is left goes to the next one, unseen by the app. */
function journalAcrossPages() {
  addEventListener(
    "pagehide",
    () =>
      journal.length > 0 && sessionStorage.setItem(JOURNAL_KEY, JSON.stringify(journal.splice(0)))
  );
  journal.push(...JSON.parse(sessionStorage.getItem(JOURNAL_KEY) || "[]"));
  sessionStorage.removeItem(JOURNAL_KEY);
  /** @param {MessageEvent} event */
  const receive = (event) => {
    if (!event.data || !event.data[JOURNAL_KEY]) return;
    event.stopImmediatePropagation();
    note(event.data[JOURNAL_KEY]);
  };
  addEventListener("message", receive, true);
}

addEventListener("error", (event) =>
  noteException(
    event.error || event.message,
    `    at ${event.filename}:${event.lineno}:${event.colno}`
  )
);
addEventListener("unhandledrejection", (event) => noteException(event.reason, ""));
for (const level of ["debug", "log", "info", "warn", "error"]) {
  wrap(console, level, (original, self, args) => {
    note({
      kind: "console",
      label: level === "warn" ? "warning" : level,
      text: args.map(spellLogged).join(" "),
    });
    return original.apply(self, args);
  });
}
journalRequests();
// A blank or sandboxed document has no storage, and throws at the mention of it.
if (window === window.top && /^http/.test(window.origin)) journalAcrossPages();
// Not every driver waits for a navigation that a click began.
addEventListener("beforeunload", () => void beginWork("leave", 3000, false));

/** @type {any} */ (window.__mbt).report = (/** @type {AgentRequest} */ request) =>
  answer(request).then((reply) => reply && Object.assign(reply, { journal: journal.splice(0) }));
