// Prints the text that an SVG from standard input shows, a line for each element, sorted.
import { readFileSync } from "node:fs";

const named = { lt: "<", gt: ">", amp: "&", quot: '"' };
const decode = (text) => text.replace(/&(?:#(\d+)|(\w+));/g, (_, code, name) => (code ? String.fromCodePoint(code) : named[name]));
const texts = readFileSync(0, "utf8").matchAll(/<text[^>]*>([^<]*)<\/text>/g);
console.log(Array.from(texts, ([, text]) => decode(text)).sort().join("\n"));
