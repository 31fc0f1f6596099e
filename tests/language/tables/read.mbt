enum Role { guest, admin }
record User { name: string, role: Role, max_age: int = 99 }

let plain = csv("users.csv")
let users: [User] = csv("users.csv")
let saved: [User] = csv("saved.csv")

model Tables {
  invariant [row.name for row in plain] == ["ada", "lovelace, ada"] and plain[0].max_age == "36"
  invariant users == [User("ada", admin, 36), User("lovelace, ada", guest)]
  invariant saved == users
}
