enum Role { guest, member, admin }
enum Page { home, admin }
record User { name: string, role: Role = guest }

let ada = User(name: "ada", role: admin)
let rights: map[Role, int] = { guest: 0, admin: 9 }

function User.greeting(word: string = "Hello") -> string = "${word}, ${self.name}"

model Records {
  invariant ada.role == admin and ada.role == Role.admin and ada.role in [member, admin]
  invariant User("bob") == User(role: guest, name: "bob")
  invariant guest < member and len(Role) == 3 and [p for p in Page][0] == home
  invariant rights[ada.role] == 9
  invariant ada.greeting == "Hello, ada" and ada.greeting("Hi") == "Hi, ada"
}
