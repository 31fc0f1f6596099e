// A small shop to test. Each function below `show` draws one screen.
const goods = ["tea", "jam"];
const price = 3;
/** @type {Set<string>} */
const cart = new Set();

/** @type {(tag: string, ...children: (Node | string)[]) => HTMLElement} */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @type {(name: string, onclick: () => void, enabled?: boolean) => HTMLElement} */
function button(name, onclick, enabled = true) {
  return Object.assign(element("button", name), { onclick, disabled: !enabled });
}

/** @type {(title: string, ...children: (Node | string)[]) => void} */
function show(title, ...children) {
  document.querySelector("main")?.replaceChildren(element("h1", title), ...children);
}

function shelf() {
  const rows = goods.map((item) => {
    const add = () => {
      cart.add(item);
      shelf();
    };
    return element("li", `${item}, €${price}`, button(`Add ${item}`, add, !cart.has(item)));
  });
  show("Shelf", element("ul", ...rows), button(`Cart (${cart.size})`, review, cart.size > 0));
}

function review() {
  const rows = [...cart].map((item) => {
    const remove = () => {
      cart.delete(item);
      review();
    };
    return element("li", item, button(`Remove ${item}`, remove));
  });
  const total = element("p", `Total: €${price * cart.size}`);
  show("Your cart", element("ul", ...rows), total, button("Keep shopping", shelf), " ", button("Pay", paid, cart.size > 0));
}

function paid() {
  cart.clear();
  show("Thank you", button("Shop again", shelf));
}

shelf();
