# Web apps: in Chromium, in Firefox, or on a Selenium Grid.

use gui

settings web {
  # A folder to serve on a free loopback port.
  serve: path

  # The app's first page. With `serve`, it may be relative to the folder.
  url: string

  # A shell command that starts the app, once for each worker. It may use `${port}`.
  command: string

  # A keyword to run before each test, for state that the app keeps outside the browser.
  reset: keyword

  # Whether tests may run at the same time without disturbing each other.
  isolated: bool = false

  # Patterns of the exceptions and 5xx replies that do not fail a test.
  ignore: [string] = []

  # How long a step or an `expect` waits.
  timeout: duration = 5s

  # How long `command` may take to start listening.
  start_timeout: duration = 60s

  # The name or the path of a browser to use, in place of the first Chromium on PATH. "firefox" is
  # driven through geckodriver. On a grid, it is the `browserName` to ask for.
  browser: string

  # The name or the path of a WebDriver server to start, such as "chromedriver".
  webdriver: string

  # The address of a Selenium Grid, a device cloud or any other WebDriver server that is running.
  grid: string

  # WebDriver capabilities to ask for, beside mbt's own.
  capabilities: json

  # The width of the page, in CSS pixels.
  width: int = 1280

  # The height of the page, in CSS pixels.
  height: int = 720
}

# ---- Widgets

# The elements that match a CSS selector, shown or not, in shadow DOM too.
function css(selector: string) -> widget from driver

# The elements that match an XPath 1.0 expression, shown or not.
function xpath(expression: string) -> widget from driver

# An element by its ARIA role and its name: `role("menuitem", "Copy")`. With no name, all of them.
function role(role: string, name: string = "") -> widget from driver

# A frame, by its title, name or id. `frame("Pay").find(button("OK"))` looks inside it.
function frame(name: string) -> widget from driver

# A tab or a window of the browser, by its title.
function tab(title: string) -> widget from driver

# ---- What the page shows

# A property of the element in JavaScript, such as "scrollTop".
query widget.property(name: string) -> json from driver

# The address of the current tab.
query url() -> string from driver

# The title of the current tab.
query title() -> string from driver

# The address of each image that has failed to load.
query broken_images() -> [string] from driver

# Each button, link, field and checkbox that is shown and that a screen reader has no name for.
query unnamed_controls() -> [string] from driver

# The whole address of each link.
query links() -> [string] from driver

# The page itself, and all that it has fetched, where that took longer than `limit`.
query slow_responses(limit: duration) -> [string] from driver

# ---- Steps

# Goes to an address, which may be relative to the app's first page.
keyword open(address: string) from driver

# Loads the page again.
keyword reload() from driver

# Goes forward in the tab's history.
keyword forward() from driver

# Clicks a widget with the right button.
keyword right_click(target: widget) from driver

# Moves the pointer over a widget.
keyword hover(target: widget) from driver

# Chooses exactly these options of a list that allows several.
keyword select(target: widget, options: [string]) from driver

# Gives a file to a file field, or to a button that opens the file chooser.
keyword upload(target: widget, file: path) from driver

# Gives several files to a file field, or to a button that opens the file chooser.
keyword upload(target: widget, files: [path]) from driver

# Sends the steps that follow to another tab.
keyword switch_to(target: widget) from driver

# Closes the current tab, and returns to the one that was current before it.
keyword close_tab() from driver

# ---- Oracles

# No image has failed to load.
oracle no_broken_images { expect broken_images() == [] }

# No link to the app's own origin answers 404, 410 or 5xx. Each worker asks once for each address,
# with HEAD and without the page's cookies.
oracle no_broken_links from "links.lua"

# A screen reader has a name for every button, link, field and checkbox that is shown.
oracle no_unnamed_controls { expect unnamed_controls() == [] }

# The page shows no `undefined`, `NaN`, `[object Object]` or `Invalid Date`, and none of a
# template's own marks: `{{x}}`, `{% x %}`, `${x}` or `<% x %>`.
oracle no_leaked_text { expect leaked_text() == [] }

# Nothing that the page has fetched took more than two seconds.
oracle no_slow_responses { expect slow_responses(2s) == [], timeout: 0s }

# What `no_leaked_text` objects to.
query leaked_text() -> [string] {
  let values = '\b(?:undefined|NaN|Invalid Date)(?:px|em|ms)?\b|\[object \w+\]'
  let marks = '\{\{[^{}]{1,80}\}\}|\{%[^%]{1,80}%\}|\$\{[^{}]{1,80}\}|<%[^%]{1,80}%>'
  return extract_all(join(css("body").texts, " "), values + "|" + marks)
}
