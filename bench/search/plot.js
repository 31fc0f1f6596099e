// Draws how the scores of searches grow with time.

/** @typedef {{seconds: number, score: number}[]} Curve */

const COLOURS = ["#0b62c4", "#d1680b", "#1a7f37", "#8250df", "#57606a"];
const [LEFT, RIGHT, TOP, BOTTOM] = [56, 560, 34, 330];

/**
 * Time runs from 0.1 ms to 10 s on a logarithmic axis.
 * @param {string} title
 * @param {Map<string, Curve>} curves
 * @param {number} bound
 * @returns {string} An SVG picture.
 */
export function plot(title, curves, bound) {
  const ends = [...curves.values()].map((curve) => curve.at(-1)?.score ?? 0);
  const [low, high] = [Math.floor(Math.min(...ends) * 10 - 1) / 10, Math.ceil(bound * 10) / 10];
  const x = (/** @type {number} */ seconds) => Math.round(LEFT + ((Math.log10(Math.max(seconds, 1e-4)) + 4) / 5) * (RIGHT - LEFT));
  const y = (/** @type {number} */ score) => Math.round(BOTTOM - ((Math.max(score, low) - low) / (high - low)) * (BOTTOM - TOP));
  const parts = [`<text x="${LEFT}" y="20" font-weight="bold">${title}</text>`];
  ["0.1 ms", "1 ms", "10 ms", "0.1 s", "1 s", "10 s"].forEach((label, index) => {
    const at = x(10 ** (index - 4));
    parts.push(`<path d="M${at} ${TOP}V${BOTTOM}" stroke="#e4e7eb"/><text x="${at}" y="${BOTTOM + 18}" text-anchor="middle">${label}</text>`);
  });
  for (let tenths = Math.round(low * 10); tenths <= high * 10; tenths++) {
    const at = y(tenths / 10);
    parts.push(`<path d="M${LEFT} ${at}H${RIGHT}" stroke="#e4e7eb"/><text x="${LEFT - 8}" y="${at + 4}" text-anchor="end">${(tenths / 10).toFixed(1)}</text>`);
  }
  parts.push(
    `<text x="${(LEFT + RIGHT) / 2}" y="${BOTTOM + 38}" text-anchor="middle">CPU time</text>`,
    `<path d="M${LEFT} ${y(bound)}H${RIGHT}" stroke="#1f2328" stroke-dasharray="5 4"/>`,
    `<text x="${LEFT + 8}" y="${y(bound) + 15}">no suite scores more than ${bound.toFixed(3)}</text>`,
  );
  [...curves].forEach(([name, curve], index) => {
    const shown = curve.filter((_, at) => (curve[at + 1] ?? curve[at]).score > low);
    const points = new Set(shown.map(({ seconds, score }) => `${x(seconds)},${y(score)}`));
    parts.push(
      `<polyline points="${[...points].join(" ")}" fill="none" stroke="${COLOURS[index]}" stroke-width="2"/>`,
      `<text x="${RIGHT + 14}" y="${TOP + 14 + 22 * index}" fill="${COLOURS[index]}" font-weight="bold">${name}: ${ends[index].toFixed(3)}</text>`,
    );
  });
  const frame = `xmlns="http://www.w3.org/2000/svg" width="750" height="380" font-family="sans-serif" font-size="13" fill="#1f2328"`;
  return `<svg ${frame}>\n<rect width="100%" height="100%" fill="white"/>\n${parts.join("\n")}\n</svg>\n`;
}
