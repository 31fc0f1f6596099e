// What the standard library's oracles ask about the page as a whole.
/* global candidatesFor, closestOf, describe, isOffered, namesOf, selectAll */
/* exported addressOf, brokenImages, slowResponses, unnamedControls, watchResponses */

/** @type {Map<string, number>} The longest that each address has taken, in milliseconds. */
const responseTimes = new Map();
/** @type {PerformanceObserver | null} */
let responseObserver = null;

/** @param {PerformanceEntry[]} entries */
function noteResponses(entries) {
  for (const { name, duration } of entries)
    responseTimes.set(name, Math.max(duration, responseTimes.get(name) || 0));
  if (responseTimes.size < 2000) return;
  const quickest = [...responseTimes].sort((a, b) => a[1] - b[1]).slice(0, 1000);
  quickest.forEach(([name]) => responseTimes.delete(name));
}

/** The browser's own list stops at 250 entries, and the app may clear it. */
function watchResponses() {
  if (!window.PerformanceObserver) return;
  noteResponses(performance.getEntriesByType("resource"));
  responseObserver = new PerformanceObserver((list) => noteResponses(list.getEntries()));
  responseObserver.observe({ entryTypes: ["resource"] });
}

/** @param {number} limit */
function slowResponses(limit) {
  if (responseObserver) noteResponses(responseObserver.takeRecords());
  const own = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  /** @type {[string, number][]} */
  const times = own.map((entry) => [entry.name, entry.responseEnd - entry.fetchStart]);
  /** @param {string} address */
  const brief = (address) =>
    address.startsWith(`${location.origin}/`) ? address.slice(location.origin.length) : address;
  const slow = times.concat([...responseTimes]).filter(([, time]) => time > limit);
  return slow.map(([address, time]) => `${brief(address)} took ${Math.round(time)} ms`);
}

function brokenImages() {
  const images = /** @type {HTMLImageElement[]} */ (selectAll(document, "img"));
  const sourced = images.filter(
    (image) => image.getAttribute("src") || image.getAttribute("srcset")
  );
  const broken = sourced.filter((image) => image.complete && image.naturalWidth === 0);
  return [...new Set(broken.map((image) => image.currentSrc || image.src))];
}

function unnamedControls() {
  const kinds = ["button", "link", "field", "checkbox"].map((kind) =>
    candidatesFor(document, { kind, args: [] })
  );
  return [...new Set(/** @type {Element[]} */ ([]).concat(...kinds))]
    .filter((control) => !control.matches("a:not([href]):not([role])") && isOffered(control))
    .filter(
      (control) => !closestOf(control, (outer) => outer.getAttribute("aria-hidden") === "true")
    )
    .filter((control) => namesOf(control).length === 0)
    .map(describe);
}

/** @param {Element} link */
function addressOf(link) {
  // A link in SVG has no `href` that is a string, and `new URL` throws at a malformed address.
  const anchor = document.createElement("a");
  anchor.href = link.getAttribute("href") || "";
  return anchor.href;
}
