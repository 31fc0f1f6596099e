# The photo album of "Metaheuristic Algorithm for State-Based Software Testing": its three states and
# eight events, on the small app in app/.
use web

app web { serve: "app" }

model Album {
  var albums: 0..2 = 0
  # Of the selected album. The tests leave only empty albums behind, so one number is enough.
  var photos: 0..2 = 0
  var editing: bool = false

  start state Start {
    expect heading("Albums")
    expect css("#albums li").count == albums

    on create_album when albums < 2 {
      click button("New album")
      albums += 1
    }
    on select_album when albums > 0 -> Selected { click css("#albums button").nth(albums - 1) }
  }

  state Selected {
    expect text("${photos} of 2 photos")
    expect field("Title").enabled == editing

    on edit_album when not editing {
      click button("Edit")
      editing = true
    }
    on save_album(title in ["Summer", "Köln & <Bonn>"]) when editing {
      type field("Title"), title
      click button("Save")
      expect heading(title)
      editing = false
    }
    on add_photo when not editing and photos < 2 {
      click button("Add photo")
      photos += 1
    }
    on show_album when not editing and photos > 0 -> Photos { click button("Show") }
    on delete_album when not editing -> Start {
      click button("Delete album")
      albums -= 1
      photos = 0
    }
    on close when not editing and photos == 0 -> Start { click button("All albums") }
  }

  state Photos {
    expect css("#photos li").count == photos

    on delete_photo when photos > 0 {
      click button("Delete photo").nth(0)
      photos -= 1
    }
    on close -> Selected { click button("Back") }
  }
}

# Losing a photo matters most.
weights of Album { delete_photo: 5, delete_album: 5, add_photo: 3, close: 0.5 }

# The paper's three aims: weighted coverage, diversity, and events that interact.
suite nightly of Album {
  tests: 4
  length: 10
  maximize 3 * weighted(transitions) + diversity + covered(interactions)
}
