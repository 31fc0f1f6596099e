// Scripts to plan. Each model is called `App`.
import { generator } from "./shapes.js";

/**
 * @param {import("./shapes.js").Shape} shape
 * @param {boolean} [guarded] Whether to add three small variables, which a third of the
 *   transitions test and a third change.
 * @returns {string}
 */
export function model({ states, transitions, ends = [] }, guarded = false) {
  const below = generator(3);
  const name = () => "abc"[below(3)];
  /** @type {string[][]} */
  const rules = Array.from({ length: states }, () => []);
  for (const [index, [from, to]] of transitions.entries()) {
    const [tested, changed] = [name(), name()];
    // The first way into each state stays open.
    const guard = guarded && index >= states && below(3) === 0 ? ` when ${tested} ${["==", "!="][below(2)]} ${below(3)}` : "";
    const effect = guarded && below(3) === 0 ? ` { ${changed} = ${["0", `(${changed} + 1) mod 3`][below(2)]} }` : "";
    rules[from].push(`    on e${rules[from].length}${guard} -> S${to}${effect}\n`);
  }
  const variables = guarded ? Array.from("abc", (variable) => `  var ${variable}: 0..2 = 0\n`) : [];
  const body = rules.map((lines, state) => {
    const marks = `${state === 0 ? "start " : ""}${ends.includes(state) ? "end " : ""}`;
    return `  ${marks}state S${state} {\n${lines.join("")}  }\n`;
  });
  return `model App {\n${variables.join("")}${body.join("")}}\n`;
}

/**
 * Four counters that go up and back to 0.
 * @param {number} top
 * @returns {string}
 */
export function counters(top) {
  const each = (/** @type {(name: string) => string} */ write) => Array.from("abcd", write).join("");
  return `model App {
${each((name) => `  var ${name}: 0..${top} = 0\n`)}  start state Counting {
${each((name) => `    on raise_${name} when ${name} < ${top} { ${name} += 1 }\n`)}\
${each((name) => `    on reset_${name} when ${name} == ${top} { ${name} = 0 }\n`)}  }
}
`;
}
