// What the standard library's oracles ask about the page as a whole.
/* global Stop, candidatesFor, closestOf, describe, isOffered, namesOf, selectAll */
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

/** How many milliseconds images that are on their way are waited for. */
const IMAGE_PATIENCE = 1000;
/** @type {Set<string>} Those that outlasted it, such as a stream, are not waited for again. */
const slowImages = new Set();
/** @type {number | null} */
let imagesAwaitedSince = null;

/**
 * The page settles without its images, and the next step may remove one before it has failed.
 * @param {HTMLImageElement[]} images
 */
function awaitImages(images) {
  const loading = images.filter(
    (image) => !image.complete && image.loading !== "lazy" && !slowImages.has(image.src)
  );
  if (imagesAwaitedSince === null) imagesAwaitedSince = performance.now();
  if (loading.length > 0 && performance.now() - imagesAwaitedSince < IMAGE_PATIENCE)
    throw new Stop({ wait: `is not known: ${loading[0].src} is still loading` });
  loading.forEach((image) => slowImages.add(image.src));
  imagesAwaitedSince = null;
}

function brokenImages() {
  const images = /** @type {HTMLImageElement[]} */ (selectAll(document, "img"));
  const sourced = images.filter(
    (image) => image.getAttribute("src") || image.getAttribute("srcset")
  );
  awaitImages(sourced);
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
