// The examples of a page, in order, in a scratch folder. CONTRIBUTING.md lists the kinds of block.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { run } from "./child.js";
import { testScript } from "./scripts.js";

function* blocksOf(page) {
  for (const match of page.matchAll(/^(`{3,})(\w+)(.*)\n([^]*?)^\1$/gm)) {
    const [, , language, rest, text] = match;
    yield {
      name: `line ${page.slice(0, match.index).split("\n").length}`,
      language,
      text,
      start: match.index + match[0].indexOf("\n") + 1,
      file: /\bfile=(\S+)/.exec(rest)?.[1],
      continues: /\bcontinue\b/.test(rest),
    };
  }
}

// Times, ports and the order in which workers finish their tests differ from run to run.
function steady(text) {
  return text
    .replace(/\b\d[\d.,]* ?(ms|s)\b/g, "TIME")
    .replace(/(localhost|127\.0\.0\.1):\d+/g, "$1:PORT")
    .replace(/ +$/gm, "")
    .replace(/(^passed .*\n)+/gm, (lines) => lines.split(/^/m).sort().join(""))
    .replace(/\n*$/, "\n");
}

function fits(shown, actual) {
  const parts = steady(shown).split(/^ *\.\.\.\n/m);
  return new RegExp(`^${parts.map((part) => RegExp.escape(part)).join("(?:.*\\n)*?")}$`).test(steady(actual));
}

// One shell runs the whole session, and marks the end of each command's output with its status.
async function testSession(text, place) {
  const commands = text.split(/^\$ /m).slice(1).map((part) => part.match(/^(.*)\n([^]*)$/).slice(1));
  const mark = `status=$?; printf '\\0%s\\0%s\\0' $status "$PWD"; (exit $status)`;
  const script = ["exec 2>&1", ...commands.flatMap(([command]) => [command, mark])].join("\n");
  const parts = (await run(["bash", "-c", script], place.folder)).stdout.split("\0");
  let updated = "";
  const problems = commands.flatMap(([command, shown], index) => {
    const [actual = "", status, folder] = parts.slice(3 * index);
    place.folder = folder ?? place.folder;
    const ended = status === "0" || (shown !== "" && ["1", "2", "3"].includes(status));
    updated += `$ ${command}\n${fits(shown, actual) ? shown : actual}`;
    return ended && fits(shown, actual) ? [] : [`$ ${command}\n${shown}but it printed, with status ${status}:\n${actual}`];
  });
  return [{ status: problems.length > 0 ? "failed" : "passed", detail: problems.join("\n"), updated }];
}

function testLinks(path, page) {
  const prose = page.replace(/^(`{3,})[^]*?^\1$|`[^`\n]*`/gm, "");
  const targets = Array.from(prose.matchAll(/\]\((?!\w+:|#)([^)#]+)/g), ([, target]) => target);
  const broken = targets.filter((target) => !existsSync(join(dirname(path), target)));
  if (targets.length === 0) return [];
  return [{ name: "links", status: broken.length > 0 ? "failed" : "passed", detail: broken.join("\n") }];
}

export async function testPage(path) {
  const page = readFileSync(path, "utf8");
  const place = { folder: mkdtempSync(join(process.env.SCRATCH, "page-")) };
  for (const name of ["node_modules", "examples"]) symlinkSync(resolve(name), join(place.folder, name));
  symlinkSync(process.env.BUILD, join(place.folder, "build"));

  const results = testLinks(path, page);
  let script;
  let updated = page;
  for (const { name, language, text, start, file, continues } of blocksOf(page)) {
    let outcomes = [];
    if (language === "console") {
      outcomes = await testSession(text, place);
      const at = start + updated.length - page.length;
      updated = updated.slice(0, at) + outcomes[0].updated + updated.slice(at + text.length);
    } else if (file || language === "mbt") {
      const target = continues && !file ? script : join(place.folder, file ?? "example.mbt");
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, continues ? `\n${text}` : text, { flag: continues ? "a" : "w" });
      if (language === "mbt") outcomes = await testScript((script = target));
    }
    results.push(...outcomes.map((outcome) => ({ name, ...outcome })));
  }
  if (process.env.UPDATE && updated !== page) writeFileSync(path, updated);
  return results;
}
