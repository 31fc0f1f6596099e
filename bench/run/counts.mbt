# TodoMVC by its counts alone, for bench/shrink.js and bench/soak.js.

use web

let site = "../../node_modules/todomvc/examples/vanillajs"
let time = 1min

# The least time between two events.
let pace = 0ms

app web { serve: site, timeout: 2s }

let open_rows = css("#todo-list li:not(.completed)")
let done_rows = css("#todo-list li.completed")

enum Filter { all, active, completed }

model Todo {
  var open: 0..3 = 0
  var done: 0..3 = 0
  var filter: Filter = all

  start state List {
    expect heading("todos"), stays: pace
    expect open_rows.count == (if filter == completed then 0 else open)
    expect done_rows.count == (if filter == active then 0 else done)

    on add when open + done < 3 {
      type id("new-todo"), "Buy milk"
      press "Enter"
      open += 1
    }
    on complete when open > 0 and filter != completed {
      click open_rows.nth(0).find(css(".toggle"))
      open -= 1
      done += 1
    }
    on reopen when done > 0 and filter != active {
      click done_rows.nth(0).find(css(".toggle"))
      open += 1
      done -= 1
    }
    on rename when open > 0 and filter != completed {
      double_click open_rows.nth(0).find(css("label"))
      type css("#todo-list .edit"), "Buy tea"
      press "Enter"
    }
    on delete when open > 0 and filter != completed {
      hover open_rows.nth(0)
      click open_rows.nth(0).find(css(".destroy"))
      open -= 1
    }
    on clear when done > 0 {
      click id("clear-completed")
      done = 0
    }
    on show_all when open + done > 0 and filter != all {
      click link("All")
      filter = all
    }
    on show_active when open + done > 0 and filter != active {
      click link("Active")
      filter = active
    }
    on show_completed when open + done > 0 and filter != completed {
      click link("Completed")
      filter = completed
    }
  }
}

suite short of Todo { walk: 500 }
suite long of Todo { walk: time }
