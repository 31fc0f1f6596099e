// Roles and names, after WAI-ARIA and the Accessible Name and Description Computation.
/* global childrenOf, isElement, textOf, tidy */
/* exported labelsOf, loosely, namesOf, roleOf, selectorFor */

/** @type {Record<string, string>} The elements that have each role without saying so. */
const IMPLIED_ROLES = {
  article: "article",
  banner: "header",
  button:
    "button, summary, input[type=button], input[type=submit], input[type=reset], input[type=image], input[type=file]",
  cell: "td",
  checkbox: "input[type=checkbox]",
  columnheader: "th:not([scope=row])",
  combobox: "select:not([multiple]):not([size]), select[size='1'], input[list]",
  complementary: "aside",
  contentinfo: "footer",
  dialog: "dialog",
  figure: "figure",
  form: "form",
  group: "fieldset, details, optgroup",
  heading: "h1, h2, h3, h4, h5, h6",
  img: "img:not([alt=''])",
  link: "a[href], area[href]",
  list: "ul, ol, menu",
  listbox: "select",
  listitem: "li",
  main: "main",
  meter: "meter",
  navigation: "nav",
  option: "option",
  paragraph: "p",
  progressbar: "progress",
  radio: "input[type=radio]",
  region: "section[aria-label], section[aria-labelledby]",
  row: "tr",
  rowheader: "th",
  search: "search",
  searchbox: "input[type=search]",
  separator: "hr",
  slider: "input[type=range]",
  spinbutton: "input[type=number]",
  status: "output",
  table: "table",
  textbox: "textarea, input:not([type=hidden]), [contenteditable]:not([contenteditable=false])",
};

/** The roles whose content is a value or a whole part of the page, and not a name. */
const NAMELESS_CONTENT =
  /^(textbox|searchbox|combobox|listbox|spinbutton|slider|(alert)?dialog|form|main|table|list)$/;

/**
 * @param {Element} element
 * @returns {string}
 */
function roleOf(element) {
  const stated = tidy(element.getAttribute("role") || "").split(" ")[0];
  return (
    stated.toLowerCase() ||
    Object.keys(IMPLIED_ROLES).find((role) => element.matches(IMPLIED_ROLES[role])) ||
    ""
  );
}

/**
 * @param {string[]} roles
 * @returns {string} A selector for every element that may have one of them.
 */
function selectorFor(roles) {
  const implied = Object.keys(IMPLIED_ROLES).filter((role) => roles.includes(role));
  return ["[role]", ...implied.map((role) => IMPLIED_ROLES[role])].join(", ");
}

/**
 * @param {Element} element
 * @returns {Element[]}
 */
function labelsOf(element) {
  return [...(/** @type {HTMLInputElement} */ (element).labels || [])];
}

/**
 * @param {Element} element
 * @param {string} pseudo
 */
function generatedText(element, pseudo) {
  const { content } = getComputedStyle(element, pseudo);
  // After a slash comes what a screen reader says instead.
  const strings = /"((?:[^"\\]|\\.)*)"$/.exec(content);
  return strings ? strings[1].replace(/\\[0-9a-f]+ ?/g, " ").replace(/\\(.)/g, "$1") : "";
}

/**
 * What an element adds to the name of `subject`, which it is inside of or labels.
 * @param {Element} element
 * @param {Element} subject
 * @returns {string}
 */
function contentName(element, subject) {
  const parts = childrenOf(element).map((child) => {
    if (!isElement(child)) return child.nodeType === 3 ? child.nodeValue : "";
    if (child === subject || child.getAttribute("aria-hidden") === "true") return "";
    if (child.matches("svg > title")) return child.textContent;
    const style = getComputedStyle(child);
    if (
      style.display === "none" ||
      style.visibility !== "visible" ||
      child.matches("style, script")
    )
      return "";
    if (child.matches("input, select, textarea")) return " ";
    const name =
      child.getAttribute("aria-label") || child.getAttribute("alt") || contentName(child, subject);
    const text = name.trim() ? name : child.getAttribute("title") || name;
    return /^(inline|contents)$/.test(style.display) && child.localName !== "br"
      ? text
      : ` ${text} `;
  });
  return generatedText(element, "::before") + parts.join("") + generatedText(element, "::after");
}

/**
 * @param {Element} element
 * @returns {string[]} What a screen reader says, and then all else that a user may call it by.
 */
function namesOf(element) {
  const root = /** @type {Document} */ (element.getRootNode ? element.getRootNode() : document);
  const references = (element.getAttribute("aria-labelledby") || "").split(/\s+/).map((id) => {
    const label = id && root.getElementById(id);
    return label ? label.getAttribute("aria-label") || contentName(label, element) : "";
  });
  const labels = labelsOf(element).map((label) => contentName(label, element));
  const names = [
    references.join(" "),
    element.getAttribute("aria-label"),
    labels.join(" "),
    ...labels,
  ];
  if (element.matches("input[type=submit]:not([value])")) names.push("Submit");
  if (element.matches("input[type=reset]:not([value])")) names.push("Reset");
  if (element.matches("fieldset, table, figure")) {
    const caption = element.querySelector("legend, caption, figcaption");
    names.push(caption && contentName(caption, element));
  } else if (!NAMELESS_CONTENT.test(roleOf(element))) {
    names.push(contentName(element, element), textOf(element));
  }
  for (const name of ["alt", "placeholder", "aria-placeholder", "title"])
    names.push(element.getAttribute(name));
  return names.map((name) => tidy(name || "")).filter(Boolean);
}

/**
 * @param {string} name
 * @returns {string} Without letter case, icons, or the colon and the star that end a label.
 */
function loosely(name) {
  const icons =
    /[\u2190-\u21ff\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\ue000-\uf8ff\u{1f000}-\u{1faff}]|\ufe0f/gu;
  return tidy(name.replace(icons, " "))
    .replace(/[\s:*]+$/, "")
    .toLowerCase();
}
