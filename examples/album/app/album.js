// A photo album to test. A button's `name` is its action, which gives the screen to show next.
/** @type {{title: string, photos: string[]}[]} */
const albums = [];
let album = { title: "", photos: /** @type {string[]} */ ([]) };

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const title = /** @type {HTMLInputElement} */ (part("title"));

/** @type {Record<string, (index: number) => string>} */
const actions = {
  create: () => (albums.push({ title: "Untitled", photos: [] }), "start"),
  select: (index) => ((album = albums[index]), "selected"),
  edit: () => ((title.disabled = false), "selected"),
  save: () => ((album.title = title.value), (title.disabled = true), "selected"),
  add: () => (album.photos.push(album.photos.includes("🌄") ? "🌅" : "🌄"), "selected"),
  discard: () => (albums.splice(albums.indexOf(album), 1), "start"),
  remove: (index) => (album.photos.splice(index, 1), "shown"),
  show: () => "shown",
  back: () => "selected",
  list: () => "start",
};

/** @type {(label: string, name: string, index: number, picture?: string) => HTMLElement} */
function row(label, name, index, picture = "") {
  const item = document.createElement("li");
  item.append(picture, Object.assign(document.createElement("button"), { textContent: label, name, value: index }));
  return item;
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  const screen = actions[target.name](Number(target.value));
  for (const section of document.querySelectorAll("section")) section.hidden = section.id !== screen;
  part("albums").replaceChildren(...albums.map((each, index) => row(each.title, "select", index)));
  part("photos").replaceChildren(...album.photos.map((photo, index) => row("Delete photo", "remove", index, photo)));
  part("heading").textContent = title.value = album.title;
  part("count").textContent = `${album.photos.length} of 2 photos`;
});
