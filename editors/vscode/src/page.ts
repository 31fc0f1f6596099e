// Runs in the drawing's panel: shows the pictures, zooms them, and ties their parts to the source.
import type { Location } from "vscode-languageclient";
import type { FromPage, Picture, ToPage } from "./protocol.ts";

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

const ZOOM_STEP = 1.25;

const editor = acquireVsCodeApi();
const main = document.querySelector("main")!;
const notice = document.querySelector("[role=status]")!;
const places = new Map<Element, Location>();
let zoom = 1;

function link(part: Element, location: Location | null | undefined): void {
  if (!location) return;
  places.set(part, location);
  part.classList.add("link");
  part.setAttribute("role", "link");
  part.setAttribute("tabindex", "0");
}

// runtime/output/dot.c chooses the titles and the links.
function linkParts(svg: Element, { states, transitions }: Picture): void {
  const byName = new Map(states.map(({ name, location }) => [name, location]));
  const titleOf = (part: Element) => part.querySelector("title")?.textContent ?? "";
  for (const node of svg.querySelectorAll(".node")) link(node, byName.get(decodeURIComponent(titleOf(node))));
  for (const box of svg.querySelectorAll(".cluster")) link(box, states[Number(titleOf(box).split("_")[2]) - 1]?.location);
  for (const label of svg.querySelectorAll("a")) {
    link(label, transitions[Number(label.getAttribute("xlink:href")?.slice("#t".length))]);
    // VS Code would follow it.
    label.removeAttribute("xlink:href");
  }
  for (const edge of svg.querySelectorAll(".edge:has(a)")) link(edge, places.get(edge.querySelector("a")!));
  for (const title of svg.querySelectorAll("title")) title.remove();
}

function figureOf(picture: Picture): HTMLElement {
  const svg = new DOMParser().parseFromString(picture.svg, "image/svg+xml").querySelector("svg")!;
  linkParts(svg, picture);
  const figure = document.createElement("figure");
  figure.append(Object.assign(document.createElement("figcaption"), { textContent: picture.name }), svg);
  figure.style.setProperty("--width", `${svg.width.baseVal.value}px`);
  return figure;
}

function setZoom(value: number): void {
  zoom = Math.min(Math.max(value, 0.2), 50);
  main.style.setProperty("--zoom", String(zoom));
}

function go({ target }: Event): void {
  const location = places.get((target as Element).closest(".link")!);
  if (location) editor.postMessage({ kind: "go", location });
}

addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  if (data.kind === "cursor") {
    for (const [part, { uri, range }] of places) part.classList.toggle("here", uri === data.uri && range.start.line === data.line);
    return;
  }
  notice.textContent = data.kind === "problem" ? data.text : "";
  main.classList.toggle("stale", data.kind === "problem");
  if (data.kind === "pictures") {
    places.clear();
    main.replaceChildren(...data.pictures.map(figureOf));
  }
});

main.addEventListener("click", go);
main.addEventListener("keydown", (event) => event.key === "Enter" && go(event));
main.addEventListener("wheel", (event) => {
  if (!event.ctrlKey) return;
  event.preventDefault();
  setZoom(zoom * ZOOM_STEP ** (-event.deltaY / 100));
});
document.querySelector("#smaller")!.addEventListener("click", () => setZoom(zoom / ZOOM_STEP));
document.querySelector("#larger")!.addEventListener("click", () => setZoom(zoom * ZOOM_STEP));
document.querySelector("#fit")!.addEventListener("click", () => setZoom(1));
editor.postMessage({ kind: "ready" });
