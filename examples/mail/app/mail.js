// A small mail app with one bug: after signing out from the settings, signing in leads back there.
let home = "Inbox";

/** @type {Record<string, Record<string, () => string>>} */
const screens = {
  Welcome: { "Sign in": () => home },
  Inbox: { Write: () => "New message", Read: () => "Message", Settings: () => "Settings", "Sign out": () => leave("Inbox") },
  "New message": { Send: () => "Sent", Discard: () => "Inbox" },
  Sent: { Back: () => "Inbox" },
  Message: { Reply: () => "New message", Back: () => "Inbox" },
  Settings: { Back: () => "Inbox", "Sign out": () => leave("Settings") },
};

/** @param {string} screen */
function leave(screen) {
  home = screen;
  return "Welcome";
}

/** @param {string} screen */
function show(screen) {
  const parts = [Object.assign(document.createElement("h1"), { textContent: screen })];
  if (screen === "New message") parts.push(Object.assign(document.createElement("input"), { id: "to", placeholder: "To" }));
  const buttons = Object.entries(screens[screen]).map(([textContent, next]) =>
    Object.assign(document.createElement("button"), { textContent, onclick: () => show(next()) }),
  );
  document.querySelector("main")?.replaceChildren(...parts, ...buttons);
}

show("Welcome");
