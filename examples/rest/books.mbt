# A REST service: json-server, from npm. Run it with `mbt run examples/rest/books.mbt`.

use http

app api: http {
  command: "../../node_modules/.bin/json-server db.cjs --quiet --host 127.0.0.1 --port ${port}"
  url: "http://127.0.0.1:${port}"
  reset: empty_shelf
  isolated: true
}

keyword empty_shelf() {
  get "/books"
  for book in response().json {
    delete "/books/${book.id}"
  }
}

# The list, a search and the book's own address must tell one story.
oracle views_agree from "books.lua"

model Shelf {
  var title: string = ""
  var lent: bool = false

  # The server chooses the id, so it is no part of the model's state.
  memo id: int = 0

  start state Empty {
    on add(name in ["Emma", "Война и мир"]) -> Stocked {
      post "/books", { title: name, lent: false }
      expect response().status == 201
      id = response().json.id
      title = name
    }
  }

  state Stocked {
    expect response().json == { id: id, title: title, lent: lent }

    on read { get "/books/${id}" }
    on lend when not lent {
      patch "/books/${id}", { lent: true }
      lent = true
    }
    on replace(name in ["Emma", "Q&A"]) when name != title {
      put "/books/${id}", { title: name, lent: false }
      title = name
      lent = false
    }
    on remove -> Removed {
      delete "/books/${id}"
      expect response().status == 200
      title = ""
      lent = false
    }
  }

  state Removed {
    on read {
      get "/books/${id}"
      expect response().status == 404
    }
    on list -> Empty {
      get "/books"
      expect response().json == []
    }
  }
}

suite smoke of Shelf { cover transitions by lent }
