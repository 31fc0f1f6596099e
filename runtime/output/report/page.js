// Shows the results that page.c puts in the page. Every element is made by `make`, which takes
// users' text only as text. Long lists are built a page at a time, and only once they are opened.
export {};

const PAGE = 200;
const OPEN_CAUSES = 2;

/** @type {(kind: string) => any[]} */
const data = (kind) => Array.from(document.querySelectorAll(`script.${kind}`), (each) => JSON.parse(each.textContent));
/** @type {Summary} */
const summary = data("summary")[0];
/** @type {Step[]} */
const kinds = data("kinds")[0];
/** @type {Test[]} */
const tests = data("test");
const screens = document.querySelectorAll("script.screen");

// ---- Elements

/** @typedef {Node | string | false | null | undefined | Child[]} Child */

/**
 * @param {string} shape A tag and its classes: `div.card`.
 * @param {...Child} children
 */
function make(shape, ...children) {
  const [tag, ...classes] = shape.split(".");
  const element = document.createElement(tag);
  element.className = classes.join(" ");
  /** @type {(child: Child) => void} */
  const add = (child) => void (Array.isArray(child) ? child.forEach(add) : child && element.append(child));
  children.forEach(add);
  return element;
}

const set = Object.assign;
const alphabetical = new Intl.Collator("en", { numeric: true }).compare;
/** @type {(amount: number) => string} */
const number = (amount) => amount.toLocaleString("en");
/** @type {(amount: number, noun: string) => string} */
const count = (amount, noun) => `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;
/** @type {(amounts: number[]) => number} */
const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);
/** @type {(status: string) => string} */
const tone = (status) => status.replaceAll(" ", "-");
/** @type {(status: string, text?: string) => HTMLElement} */
const mark = (status, text = status) => make(`span.mark.${tone(status)}`, text);
/** @type {(status: string, text?: string) => HTMLElement} */
const badge = (status, text = status) => make(`span.mark.badge.${tone(status)}`, text);
/** @type {(...children: Child[]) => HTMLElement} */
const quiet = (...children) => make("span.quiet", children);
/** @type {(text: string, onclick: () => void) => HTMLElement} */
const button = (text, onclick) => set(make("button.button", text), { onclick });
/** @type {(thing: {file?: string, line?: number}) => string} */
const place = ({ file, line }) => (file ? `${file}:${line}` : "");
/** @type {(...cells: Child[]) => HTMLElement} */
const row = (...cells) => make("tr", cells.map((cell) => make("td", cell)));
/** @type {(text: string) => Child[]} The backticks of mbt's messages mark code. */
const prose = (text) => text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? make("code", part) : part));

/** @param {number} ms */
function duration(ms) {
  if (ms < 1000) return `${ms.toFixed(ms < 10 ? 1 : 0)} ms`;
  const seconds = Math.round(ms / 1000);
  return seconds < 60 ? `${(ms / 1000).toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** @type {(share: number, status?: string) => HTMLElement} */
function bar(share, status) {
  const filled = make("span");
  filled.style.width = `${100 * share}%`;
  return make(status ? `span.bar.${status}` : "span.bar", filled);
}

/**
 * Fills a list or a table's body with a page of items, and buttons for those before and after it.
 * @template T
 * @param {HTMLElement} list
 * @param {T[]} items
 * @param {(item: T, index: number) => HTMLElement} show
 * @param {number} [around] The item that must be on the first page.
 */
function paged(list, items, show, around = 0) {
  /** @type {(from: number, to: number) => HTMLElement[]} */
  const page = (from, to) => items.slice(from, to).map((item, index) => show(item, from + index));
  /** @type {(from: number, to: number, earlier?: boolean) => HTMLElement[]} */
  function more(from, to, earlier) {
    if (from >= to) return [];
    const edge = earlier ? Math.max(from, to - 5 * PAGE) : Math.min(to, from + 5 * PAGE);
    const control = button(`Show more (${number(to - from)} ${earlier ? "before" : "left"})`, () =>
      holder.replaceWith(...(earlier ? [...more(from, edge, true), ...page(edge, to)] : [...page(from, edge), ...more(edge, to)])),
    );
    const holder = list.tagName === "TBODY" ? make("tr.more", set(make("td", control), { colSpan: 9 })) : make(list.tagName === "OL" ? "li" : "p", control);
    return [holder];
  }
  const first = Math.max(0, around + 1 - PAGE);
  list.replaceChildren(...more(0, first, true), ...page(first, first + PAGE), ...more(first + PAGE, items.length));
  return list;
}

/** @type {<T>(headings: string[], items: T[], cells: (item: T) => Child[]) => HTMLElement} */
function table(headings, items, cells) {
  const head = headings.length > 0 && make("thead", make("tr", headings.map((heading) => make("th", heading))));
  return make("table", head, paged(make("tbody"), items, (item) => row(...cells(item))));
}

/** @type {(shape: string, heading: Child, content: () => Child) => HTMLElement} */
function fold(shape, heading, content) {
  const details = make(shape, make("summary.row", heading));
  details.addEventListener("toggle", () => details.append(...make("div", content()).childNodes), { once: true });
  return details;
}

/** @type {(title: string, content: Child) => Child} */
const part = (title, content) => content && [make("h4", title), content];

/** @type {(shape: string, step: Step, index: number, failed: boolean) => HTMLElement} */
function stepLine(shape, step, index, failed) {
  const arrow = step.from !== step.to && !step.text.includes(" -> ") && quiet(`→ ${step.to}`);
  const time = quiet(step.ms !== undefined && duration(step.ms));
  return make(`${shape}.step${failed ? ".failed" : ""}`, make("span", index < 0 ? "" : number(index + 1)), make("code", step.text), arrow, time);
}

/** @type {(list: HTMLElement) => HTMLElement} */
function scrolledToEnd(list) {
  requestAnimationFrame(() => (list.scrollTop = list.scrollHeight));
  return list;
}

// ---- Failures

/** @param {Place} where */
function sourceLine({ source, column, length, line }) {
  const characters = [...source];
  const cut = (/** @type {number} */ from, to = Infinity) => characters.slice(from, to).join("");
  const start = column - 1;
  return [quiet(`${line} │ `), cut(0, start).trimStart(), make("mark", cut(start, start + length)), cut(start + length)];
}

/** @param {string} detail A line under a failure, most often a part of its condition and the value of that. */
function detailLine(detail) {
  const [, name, value] = /^((?:"(?:[^"\\]|\\.)*"|[^"])+?) is (.*)$/.exec(detail) ?? [];
  return make("span.detail", name ? [quiet(`${name} is `), value] : detail);
}

/** @type {(step: Step) => {model: Child, app: Child}} */
function evidenceOf(step) {
  const bytes = step.screen !== undefined && JSON.parse(screens[step.screen].textContent);
  // A browser tells the kinds of image apart by their bytes.
  const image = bytes && set(make("img"), { src: `data:image/${bytes.startsWith("/9j/") ? "jpeg" : "png"};base64,${bytes}`, alt: `The screen after ${step.text}` });
  if (image) image.onclick = () => image.classList.toggle("whole");
  /** @type {<T>(items: T[] | undefined, cells: (item: T) => Child[]) => Child} */
  const list = (items, cells) => items?.length ? make("div.scroll", table([], items, cells)) : false;
  const parts = [
    part("Screen", image),
    part("Console", list(step.console, ({ level, text }) => [level === "error" ? mark("error") : level, text])),
    part("Requests", list(step.requests, ({ method, url, status, ms }) => [
      status && status < 400 ? `${status}` : mark(status ? "error" : "untried", `${status ?? "no reply"}`),
      [`${method} ${url} `, ms !== undefined && quiet(duration(ms))],
    ])),
  ];
  return {
    model: part("Variables", list(Object.entries(step.variables ?? {}), (pair) => pair)),
    app: parts.some(Boolean) ? parts : part("Evidence", quiet("None was kept for this step.")),
  };
}

/** @type {(cause: Cause, evidence: Evidence) => HTMLElement} */
function replayOf(cause, { start, steps = [], step: failed }) {
  const all = start ? [{ ...start, text: "(start)", ms: undefined }, ...steps] : steps;
  const skipped = all.length - steps.length;
  const [variables, panel] = [make("div.evidence"), make("div.evidence")];
  const list = paged(make("ol.steps"), all, (step, index) => {
    const line = stepLine("button", step, index - skipped, index - skipped === failed);
    line.onclick = () => {
      list.querySelector("[aria-current]")?.removeAttribute("aria-current");
      line.ariaCurrent = "step";
      const { model, app } = evidenceOf(step);
      variables.replaceChildren(make("div", model));
      panel.replaceChildren(make("div", app));
    };
    return make("li", line);
  }, all.length - 1);
  list.onkeydown = (event) => {
    const item = /** @type {Element} */ (event.target).closest("li");
    const next = { ArrowUp: item?.previousElementSibling, ArrowDown: item?.nextElementSibling }[event.key]?.querySelector("button");
    if (!next) return;
    event.preventDefault();
    next.focus();
    if (next.matches(".step")) next.click();
  };
  list.lastElementChild?.querySelector("button")?.click();

  const script = make("pre", cause.script);
  const copy = button("Copy", () => {
    getSelection()?.selectAllChildren(script);
    navigator.clipboard?.writeText(cause.script ?? "").then(() => (copy.textContent = "Copied"), () => {});
  });
  const title = cause.shrunk ? `Shrunk to ${count(steps.length, "step")}` : count(steps.length, "step");
  const paste = part("A test to keep", cause.script && make("div.paste", script, copy));
  return make("div.replay", make("div", part(title, scrolledToEnd(list)), variables, paste), panel);
}

/** @type {(cause: Cause, evidence: Evidence) => HTMLElement} */
function causeCard(cause, evidence) {
  const [first, ...callers] = cause.places ?? [];
  const lines = [
    first && sourceLine(first),
    cause.details?.map(detailLine),
    callers.map((caller) => make("span.detail.quiet", `called from ${place(caller)}: ${caller.source.trim()}`)),
  ];
  const culprit = evidence.steps?.[evidence.step ?? -1];
  const names = cause.tests.toSorted(alphabetical).slice(0, 5).join(", ") + (cause.tests.length > 5 ? ` and ${number(cause.tests.length - 5)} more` : "");
  return set(make("article.card.alarm.failed",
    make("div.row", culprit?.from && make("code.badge", culprit.text), make("h3", prose(cause.message)), cause.flaky && badge("flaky"), make("span.quiet.end", first && place(first))),
    make("p.quiet", `In ${names}.`, cause.flaky && " It did not fail again when it was replayed."),
    (first || Boolean(cause.details?.length)) && make("pre.source", lines),
    cause.hint && make("p", make("b", "Hint: "), prose(cause.hint)),
    cause.cause <= OPEN_CAUSES ? replayOf(cause, evidence) : fold("details", "Steps and evidence", () => replayOf(cause, evidence)),
  ), { id: `cause-${cause.cause}` });
}

/** @type {(cause: number, text: Child) => HTMLElement} It opens the steps of the cause too. */
const linkToCause = (cause, text) => set(make("a", text), {
  href: `#cause-${cause}`,
  onclick: () => document.querySelector(`#cause-${cause} > details`)?.setAttribute("open", ""),
});

// ---- Models and coverage

/** @type {(status: string) => string} */
const wordFor = (status) => (status === "passed" ? "covered" : status);
const URGENCY = ["failed", "lost", "blocked", "not observed", "inconclusive", "interrupted", "untried", "infeasible", "passed"];
/** @type {<T extends {status: string}>(items: T[]) => T[]} */
const worstFirst = (items) => items.toSorted((a, b) => URGENCY.indexOf(a.status) - URGENCY.indexOf(b.status));

/** @type {(model: Model, modelIndex: number, index: number) => Child} */
function aboutTransition(model, modelIndex, index) {
  const { event, from, to, guard, status, taken } = model.transitions[index];
  /** @type {(kind: number) => boolean} */
  const takes = (kind) => kinds[kind]?.model === modelIndex && kinds[kind].transition === index;
  const takers = tests.filter((test) => test.kinds.some(takes));
  const causes = new Set(takers.flatMap((test) => (test.cause && takes(test.kinds[test.step ?? -1]) ? [test.cause] : [])));
  return [
    mark(status, wordFor(status)), " ", make("code", event, guard && ` when ${guard}`), ` from ${from} to ${to}. `,
    quiet(taken > 0 ? `Taken ${count(taken, "time")}, in ${takers.length === 1 ? takers[0].name : count(takers.length, "test")}. ` : "Never taken. ", place(model.transitions[index])),
    Array.from(causes, (cause) => make("span.detail", linkToCause(cause, prose(summary.causes[cause - 1].message)))),
  ];
}

/** @type {(model: Model, index: number, picture: Picture) => HTMLElement} */
function modelCard(model, index, { svg, excuse }) {
  const groups = Map.groupBy(worstFirst(model.transitions), ({ status }) => status);
  const legend = Array.from(groups, ([status, { length }]) => badge(status, `${number(length)} ${wordFor(status)}`));
  const caption = make("p", quiet(svg ? "Choose an event to see how it was tested." : `The model is not drawn: ${excuse}.`));
  const picture = make("div.picture", svg && new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
  picture.querySelectorAll("title").forEach((title) => title.remove());
  picture.onclick = (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (!link) return;
    event.preventDefault();
    const target = Number(link.getAttribute("xlink:href")?.slice("#t".length));
    caption.replaceChildren(make("span", aboutTransition(model, index, target)));
  };
  const zoom = button("Zoom", () => picture.classList.toggle("whole"));
  requestAnimationFrame(() => (zoom.hidden = (picture.querySelector("svg")?.width.baseVal.value ?? 0) <= picture.clientWidth));
  const list = fold("details", `All ${count(model.transitions.length, "transition")}`, () =>
    table(["Status", "Event", "From", "To", "Taken", "Declared"], worstFirst(model.transitions), (each) => [
      mark(each.status, wordFor(each.status)), make("code", each.event), each.from, each.to, number(each.taken), quiet(place(each)),
    ]),
  );
  return make("article.card", make("div.row", make("h3", model.name), legend, make("span.end", zoom)), picture, caption, set(list, { open: !svg }));
}

/** @param {Suite} suite */
function suiteCard({ name, model, app, coverage, unmet }) {
  const criteria = table([], Object.entries(coverage), ([criterion, { covered, total, infeasible }]) => {
    const feasible = total - infeasible;
    return [make("code", criterion), bar(feasible > 0 ? covered / feasible : 1, covered >= feasible ? "passed" : "partial"),
      [`${number(covered)} of ${number(total)}`, infeasible > 0 && quiet(`, ${number(infeasible)} infeasible`)]];
  });
  criteria.className = "criteria";
  const goals = unmet.length > 0 && set(fold("details.goals", `${count(unmet.length, "goal")} not met`, () =>
    table([], worstFirst(unmet.toSorted((a, b) => alphabetical(a.goal, b.goal))), ({ status, goal, explanation }) => [
      mark(status), [prose(goal), status !== "failed" && explanation && quiet(": ", prose(explanation))],
    ]),
  ), { open: unmet.length <= 10 });
  return make("article.card", make("div.row", make("h3", name), quiet(`of ${model}`, app && ` on ${app}`)), criteria, goals);
}

/** @type {(test: Test) => string} */
const groupOf = ({ suite, app }) => `${suite ?? "Written tests"}${app ? ` on ${app}` : ""}`;

function requirementsMatrix() {
  const groups = [...Map.groupBy(tests.filter((test) => Object.keys(test.requirements).length > 0), groupOf)];
  return table(["Tag", "Status", "Transitions covered", ...groups.map(([name]) => name)], summary.requirements, ({ tag, status, covered, transitions }) => [
    make("code", `@${tag}`), badge(status), transitions > 0 ? `${number(covered)} of ${number(transitions)}` : quiet("–"),
    ...groups.map(([, members]) => {
      const cell = ["failed", "passed"].flatMap((verdict) => {
        const { length } = members.filter((test) => test.requirements[tag] === verdict);
        return length > 0 ? [mark(verdict, `${number(length)} ${verdict}`)] : [];
      });
      return cell.length > 0 ? make("span.row", cell) : quiet("–");
    }),
  ]);
}

// ---- Tests

/** @param {Test} test */
function testLine(test) {
  const heading = [
    mark(test.status), make("b", test.name), quiet(test.app && `on ${test.app} `, test.tags?.map((tag) => `@${tag} `)),
    make("span.quiet.end", `${count(test.kinds.length, "step")} · ${duration(test.ms ?? 0)}`),
  ];
  return fold("details.test", heading, () => {
    const message = test.message && prose(test.message);
    const steps = paged(make("ol.steps"), test.kinds, (kind, index) =>
      stepLine("li", { ...kinds[kind], ms: test.times[index] }, index, index === test.step), test.step);
    return [
      make("p", test.cause ? linkToCause(test.cause, message) : message, " ", quiet(place(test))),
      test.step === undefined ? steps : scrolledToEnd(steps),
      part("Log", Boolean(test.log?.length) && make("pre", test.log?.join("\n"))),
    ];
  });
}

function testList() {
  const list = make("div.card.list");
  const search = set(document.createElement("input"), { type: "search", placeholder: "Filter by name, status or @tag", ariaLabel: "Filter the tests", size: 32 });
  const sorted = worstFirst(tests.toSorted((a, b) => alphabetical(a.name, b.name)));
  /** @type {(test: Test) => string} */
  const words = (test) => [test.name, test.status, test.app, ...Object.keys(test.requirements).map((tag) => `@${tag}`)].join(" ").toLowerCase();
  function show() {
    const found = sorted.filter((test) => words(test).includes(search.value.trim().toLowerCase()));
    if (found.length > 0) paged(list, found, testLine);
    else list.replaceChildren(make("p.test.quiet", "No test matches."));
  }
  search.oninput = show;
  show();
  return [tests.length > 5 && search, list];
}

function slowestSteps() {
  const most = summary.slowest[0].most_ms;
  return table(["Step", "Where", "Slowest", "", "Mean", "Times"], summary.slowest.slice(0, 10), (step) => [
    make("code", step.text), quiet(step.from ?? place(step)), [duration(step.most_ms), quiet(` in ${step.test}`)],
    bar(most > 0 ? step.most_ms / most : 0), duration(step.mean_ms), number(step.count),
  ]);
}

// ---- The page

function headline() {
  const { status, failed, passed } = summary;
  if (status === "failed") return `${failed < tests.length ? `${number(failed)} of ` : ""}${count(tests.length, "test")} failed`;
  if (status === "passed") return `${count(passed, "test")} passed`;
  return status === "interrupted" ? "The run was interrupted" : "The results are not complete";
}

function header() {
  const { runs, causes, models, passed } = summary;
  const scripts = [...new Set(runs.map(({ script }) => script))].join(", ");
  const started = new Date(runs.map((run) => run.started).sort()[0]).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const shard = runs.length > 1 ? count(runs.length, "run") : runs[0].shard && `shard ${runs[0].shard.index}/${runs[0].shard.count}`;
  const seeds = `seed ${[...new Set(runs.map(({ seed }) => seed))].join(", ")}`;
  const feasible = models.flatMap(({ transitions }) => transitions).filter(({ status }) => status !== "infeasible");
  const covered = feasible.filter(({ status }) => status === "passed").length;
  /** @type {(figure: string, label: string, extra?: Child) => HTMLElement} */
  const tile = (figure, label, extra) => make("div.card", make("b", figure), quiet(label), extra);
  /** @type {(some: number, all: number, label: string) => Child} */
  const share = (some, all, label) => all > 0 && tile(`${number(some)} / ${number(all)}`, label, bar(some / all, "passed"));
  document.title = `${headline()} · ${scripts}`;
  return make(`header.${summary.status}`,
    make("h1", mark(summary.status, ""), headline()),
    make("p.quiet", [scripts, started, seeds, shard].filter(Boolean).join(" · ")),
    make("div.tiles",
      share(passed, tests.length, "tests passed"),
      share(covered, feasible.length, "transitions covered"),
      causes.length > 0 && tile(number(causes.length), causes.length === 1 ? "cause of failure" : "causes of failure"),
      tile(number(sum(tests.map((test) => test.kinds.length))), "steps"),
      tile(duration(sum(runs.map(({ ms }) => ms ?? 0)) || sum(tests.map(({ ms }) => ms))), runs.length > 1 ? "in all runs" : "in all"),
    ),
    summary.problems.map(({ message, hint }) => make("div.card.alarm.error", make("h3", prose(message)), hint && make("p.quiet", prose(hint)))),
  );
}

function switchTheme() {
  const style = document.documentElement.style;
  const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
}

const [evidence, pictures] = [data("evidence"), data("picture")];
/** @type {[title: string, items: unknown[], content: () => Child][]} */
const sections = [
  ["Failures", summary.causes, () => paged(make("div"), summary.causes, (cause, index) => causeCard(cause, evidence[index]))],
  ["Model", summary.models, () => summary.models.map((model, index) => modelCard(model, index, pictures[index]))],
  ["Coverage", summary.suites, () => summary.suites.map(suiteCard)],
  ["Requirements", summary.requirements, () => make("div.card.list", requirementsMatrix())],
  ["Tests", tests, testList],
  ["Slowest steps", summary.slowest, () => make("div.card.list", slowestSteps())],
];
const shown = sections.filter(([, items]) => items.length > 0).map(([title, , content]) => ({ title, content, id: tone(title.toLowerCase()) }));
document.body.replaceChildren(
  make("nav", make("div", make("b", "mbt"), shown.map(({ title, id }) => set(make("a", title), { href: `#${id}` })), button("Light / dark", switchTheme))),
  make("main", header(), shown.map(({ title, id, content }) => set(make("section", make("h2", title), content()), { id }))),
);
addEventListener("keydown", ({ key }) => key === "Escape" && document.querySelector("img.whole")?.classList.remove("whole"));
