// A shop to test. The ticked boxes are the cart, and a button's `data-to` is the screen that it opens.
const [goods] = document.forms;
let coupon = false;

/** @type {(selector: string, text: string) => void} */
const write = (selector, text) => document.querySelector(selector)?.replaceChildren(text);

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  if (target.id === "sort") goods.append(...[...goods.children].reverse());
  if (target.id === "pay") goods.reset();
  coupon = target.id === "redeem" || (coupon && target.id !== "pay");
  const { to } = target.dataset;
  if (to) for (const screen of document.querySelectorAll("section")) screen.hidden = screen.id !== to;
  const count = goods.querySelectorAll(":checked").length;
  write("#badge", `${count} in the cart`);
  write("#total", `Total: €${4 * count - (coupon ? 2 : 0)}`);
});
