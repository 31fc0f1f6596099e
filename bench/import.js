// How fast `mbt import` reads generated suites, from the file to the written script: Gherkin beside
// @cucumber/gherkin's parser and pickles, and Robot beside Robot Framework's parser, if Python has it.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { AstBuilder, compile, GherkinClassicTokenMatcher, Parser } from "@cucumber/gherkin";
import { IdGenerator } from "@cucumber/messages";
import { compare, mbt, measure, scratch, time } from "./lib/measure.js";

/** @type {(count: number, write: (index: number) => string) => string} */
const repeat = (count, write) => Array.from({ length: count }, (_, index) => write(index)).join("\n");

/** @param {number} count */
const feature = (count) => `Feature: Shopping
${repeat(count, (index) => `
  @cart
  Scenario: A customer buys product number ${index}
    Given the store has a product "Product ${index}" priced at "$${index % 97}.00"
    And I am logged in as a customer of group ${index % 50}
    When I add ${1 + (index % 5)} of them to my cart
    And I go to the page of kind-${index % 200}
    Then I should be told that it has been added
    And my cart's total should be "$${index % 483}.00"`)}
`;

/** @param {number} count */
const suite = (count) => `*** Settings ***
Library    SeleniumLibrary
*** Variables ***
\${TOTAL}    css:.total
*** Test Cases ***
${repeat(count, (index) => `A customer buys product number ${index}
    [Tags]    cart
    Go To    /products/${index}
    Input Text    id:quantity    ${1 + (index % 5)}
    Add To Cart ${index % 200}    Product ${index}
    Element Text Should Be    \${TOTAL}    ${index % 483}.00
`)}
*** Keywords ***
${repeat(200, (index) => `Add To Cart ${index}
    [Arguments]    \${name}
    Click Button    Add
    Page Should Contain    \${name} has been added
`)}`;

/** @param {string} text */
function readWithCucumber(text) {
  const ids = IdGenerator.incrementing();
  return compile(new Parser(new AstBuilder(ids), new GherkinClassicTokenMatcher()).parse(text), "", ids);
}

/**
 * @param {string} path
 * @returns {number} Seconds, without Python's start; or 0.
 */
function readWithRobot(path) {
  const program = "import sys, time, robot.api as r; t = time.time(); r.get_model(sys.argv[1]); print(time.time() - t)";
  return Number(spawnSync("python3", ["-c", program, path], { encoding: "utf8" }).stdout ?? 0);
}

/** @type {import("./lib/measure.js").Comparison[]} */
const rows = [];
for (const count of [2000, 20_000]) {
  for (const [name, text] of [["tests.feature", feature(count)], ["tests.robot", suite(count)]]) {
    const path = join(scratch, name);
    writeFileSync(path, text);
    const megabytes = text.length / 1e6;
    const gherkin = name.endsWith("feature");
    const theirs = gherkin ? await time(() => readWithCucumber(text)) : readWithRobot(path);
    const peer = gherkin ? "@cucumber/gherkin" : theirs ? "Robot Framework" : "Robot's stated rate";
    const row = { unit: "MB/s", peer, theirs: theirs ? megabytes / theirs : 2 };
    const label = `${name}, ${megabytes.toFixed(1)} MB`;
    const rate = (/** @type {string[]} */ ...words) => megabytes / measure([mbt, "import", path, ...words]).seconds;
    rows.push({ ...row, name: `${label}, read`, ours: rate("--summary"), target: gherkin ? 10 : 20 });
    rows.push({ ...row, name: `${label}, and written`, ours: rate("-o", "out.mbt") });
  }
}
compare("Importing", rows);
