# All of TodoMVC: adding, editing, completing and deleting, the filters, and reloading.

use web

# Try another copy of the app with `--set site=PATH`.
let site = "../../node_modules/todomvc/examples/vanillajs"

app web { serve: site }

# ---- The page

let new_todo = field("What needs to be done?")
let rows = css("#todo-list li")
let editor = css("#todo-list li.editing .edit")
let select_all = id("toggle-all")
let clear_button = id("clear-completed")

function row(title: string) -> widget = rows.having(text(title))

keyword enter_text(target: widget, content: string) {
  type target, content
  press "Enter"
}

# ---- The rules

enum Filter { all, active, completed }

let titles = ["Buy milk", "Café ☕", "Walk the dog"]

function shown(todos: [string], done: set[string], filter: Filter) -> [string] = [
  todo
  for todo in todos
  if filter == all or (todo in done) == (filter == completed)
]

function items_left(count: int) -> string =
    if count == 1 then "1 item left" else "${count} items left"

model TodoMVC {
  var todos: [string] = []
  var done: set[string] = []
  var filter: Filter = all
  var edited: string = ""

  invariant all([todo in todos for todo in done])
  bound len(todos) <= 2

  start state List {
    # These hold under every filter, and are checked after every event.
    expect rows.find(css("label")).texts == shown(todos, done, filter)
    expect css("li.completed label").texts == [t for t in shown(todos, done, filter) if t in done]
    expect id("footer").visible == (len(todos) > 0)
    expect len(todos) == 0 or id("todo-count").text == items_left(len(todos) - len(done))
    expect len(todos) == 0 or select_all.checked == (len(done) == len(todos))
    expect clear_button.visible == (len(done) > 0)
    expect new_todo.value == ""
    expect not editor

    start state All {
      enter { filter = all }
      expect len(todos) == 0 or css("#filters .selected").text == "All"
    }
    state Active {
      enter { filter = active }
      expect len(todos) == 0 or css("#filters .selected").text == "Active"
    }
    state Completed {
      enter { filter = completed }
      expect len(todos) == 0 or css("#filters .selected").text == "Completed"
    }

    on show_all when len(todos) > 0 -> All { click link("All") }
    on show_active when len(todos) > 0 -> Active { click link("Active") }
    on show_completed when len(todos) > 0 -> Completed { click link("Completed") }

    on add(title in titles) when not (title in todos) {
      enter_text new_todo, title
      todos += [title]
    }
    on toggle(todo in shown(todos, done, filter)) {
      click row(todo).find(css(".toggle"))
      if todo in done { done -= [todo] } else { done += [todo] }
    }
    on toggle_all when len(todos) > 0 {
      click select_all
      if len(done) == len(todos) { done = [] } else { done += todos }
    }
    on delete(todo in shown(todos, done, filter)) {
      hover row(todo)
      click row(todo).find(css(".destroy"))
      todos -= [todo]
      done -= [todo]
    }
    on clear_completed when len(done) > 0 {
      click clear_button
      todos -= done
      done = []
    }
    on edit(todo in shown(todos, done, filter)) -> Editing {
      double_click row(todo).find(css("label"))
      edited = todo
    }
    on reload { reload }
  }

  # Whatever ends the editing leads back to the filter that was chosen.
  modal state Editing {
    expect editor.focused and editor.value == edited

    on rename(title in titles) when not (title in todos) -> previous {
      enter_text editor, title
      todos = [if todo == edited then title else todo for todo in todos]
      if edited in done { done = done - [edited] + [title] }
      edited = ""
    }
    on erase -> previous {
      enter_text editor, ""
      todos -= [edited]
      done -= [edited]
      edited = ""
    }
    on cancel -> previous {
      type editor, "Never mind"
      press "Escape"
      edited = ""
    }
  }
}

# Every event under every filter, with each number of open and completed todos.
suite regression of TodoMVC {
  cover transitions by [len(todos), len(done)], values
  length: 60
}

test "a blank todo is not added" {
  enter_text new_todo, "   "
  expect rows.count == 0
}
