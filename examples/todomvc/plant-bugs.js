// Copies TodoMVC and plants bugs in the copy, to see what the model catches:
//
//   node examples/todomvc/plant-bugs.js /tmp/buggy [BUG...]
//   mbt run examples/todomvc/todomvc.mbt --set site=/tmp/buggy
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** @typedef {{summary: string, file: string, right: RegExp, wrong: string}} Bug */

/**
 * Each is named after the event that shows it.
 * @type {Record<string, Bug>}
 */
export const bugs = {
  clear_completed: {
    summary: "clearing removes only one completed todo",
    file: "controller.js",
    right: /data(?=\.forEach\(function \(item\) \{\s+that\.removeItem)/,
    wrong: "data.slice(0, 1)",
  },
  toggle_all: {
    summary: "toggling all never reopens them",
    file: "controller.js",
    right: /toggleAll\(status\.completed\)/,
    wrong: "toggleAll(true)",
  },
  cancel: {
    summary: "Escape saves the edit",
    file: "view.js",
    right: /this\.dataset\.iscanceled = true;/,
    wrong: "return this.blur();",
  },
  erase: {
    summary: "an emptied todo is kept",
    file: "controller.js",
    right: /(?<=else \{\s+that\.)removeItem/,
    wrong: "editItemCancel",
  },
  reload: {
    summary: "reloading forgets what was completed",
    file: "store.js",
    right: /this\._dbName = name;/,
    wrong: `$& localStorage[name] = (localStorage[name] ?? "").replaceAll(":true", ":false");`,
  },
};

/**
 * @param {string} folder Where the copy goes.
 * @param {string[]} names
 */
export function plant(folder, names) {
  cpSync(join(import.meta.dirname, "../../node_modules/todomvc/examples/vanillajs"), folder, { recursive: true });
  for (const name of names) {
    if (!Object.hasOwn(bugs, name)) throw new Error(`no bug is called ${name}; use ${Object.keys(bugs).join(", ")}`);
    const { file, right, wrong } = bugs[name];
    const path = join(folder, "js", file);
    const code = readFileSync(path, "utf8");
    if (!right.test(code)) throw new Error(`${path} has no place for the bug ${name}`);
    writeFileSync(path, code.replace(right, wrong));
  }
}

if (import.meta.main) {
  const [folder, ...names] = process.argv.slice(2);
  if (folder) plant(folder, names.length > 0 ? names : Object.keys(bugs));
  else throw new Error("usage: node plant-bugs.js FOLDER [BUG...]");
}
