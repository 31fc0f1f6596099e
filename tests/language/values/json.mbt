enum Size { small, large }
record Order { item: string, size: Size }

let reply = { id: 7, tags: ["a", "b"], owner: { name: "ada" }, price: 1.5 }
let mixed: json = [1, "two", { three: 3 }]
let order: json = Order("tea", large)
let back: Order = order
let id: int = reply.id

model Json {
  invariant id + 1 == 8 and reply.id == 7 and reply.owner.name == "ada" and reply.tags[1] == "b"
  invariant reply.owner.age == null and reply.price * 2.0 == 3
  invariant mixed[2].three == 3 and len(mixed) == 3 and "two" in mixed
  invariant order == { item: "tea", size: "large" } and back.size == large
  invariant [string(tag) for tag in reply.tags] == ["a", "b"]
}
