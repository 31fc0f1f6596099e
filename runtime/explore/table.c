#include "runtime/explore/table.h"

static constexpr uint32_t FIRST_CAPACITY = 8;

static Slots slots_create(uint32_t capacity) {
  return (Slots){g_new0(Slot, 2 * (size_t)capacity), 2 * capacity - 1};
}

static uint32_t slots_capacity(const Slots *index) {
  return index->mask / 2 + 1;
}

static void slots_put(Slots *index, Slot slot) {
  uint32_t place = slot.hash;
  while (index->slots[place & index->mask].entry)
    place++;
  index->slots[place & index->mask] = slot;
}

// Files the entry after `count` others, and gives their array, which then has room for it.
static void *slots_add(Slots *index, uint32_t hash, void *entries, uint32_t count, size_t size) {
  if (count == slots_capacity(index)) {
    Slots larger = slots_create(2 * count);
    for (size_t place = 0; place <= index->mask; place++)
      if (index->slots[place].entry)
        slots_put(&larger, index->slots[place]);
    g_free(index->slots);
    *index = larger;
    entries = g_realloc_n(entries, 2 * (size_t)count, size);
  }
  slots_put(index, (Slot){hash, count + 1});
  return entries;
}

static size_t slots_size(const Slots *index) {
  return (index->mask + (size_t)1) * sizeof(Slot);
}

// ---- Rows

void rows_init(Rows *rows, uint32_t width) {
  *rows = (Rows){width, .words = g_new(uint64_t, (size_t)FIRST_CAPACITY *width),
                 .index = slots_create(FIRST_CAPACITY)};
}

void rows_clear(Rows *rows) {
  g_free(rows->words);
  g_free(rows->index.slots);
  *rows = (Rows){};
}

size_t rows_size(const Rows *rows) {
  return (size_t)rows->count * rows->width * sizeof *rows->words + slots_size(&rows->index);
}

uint32_t rows_add(Rows *rows, const uint64_t *key, uint32_t hash) {
  size_t size = rows->width * sizeof *key;
  rows->words = slots_add(&rows->index, hash, rows->words, rows->count, size);
  memcpy(rows->words + (size_t)rows->count * rows->width, key, size);
  return rows->count++;
}

uint32_t rows_look_up(const Rows *rows, const uint64_t *key) {
  return rows_find(rows, key, rows_hash(rows, key));
}

uint32_t rows_number(Rows *rows, const uint64_t *key) {
  uint32_t hash = rows_hash(rows, key), number = rows_find(rows, key, hash);
  return number == TABLE_ABSENT ? rows_add(rows, key, hash) : number;
}

// ---- Pools

void pool_init(Pool *pool, Arena *arena, Pool *parts) {
  *pool = (Pool){0, g_new(Value, FIRST_CAPACITY), slots_create(FIRST_CAPACITY), arena, parts};
}

void pool_clear(Pool *pool) {
  g_free(pool->values);
  g_free(pool->index.slots);
  *pool = (Pool){};
}

size_t pool_size(const Pool *pool) {
  return pool->count * sizeof *pool->values + slots_size(&pool->index);
}

static uint32_t find_hashed(const Pool *pool, Value value, uint32_t hash) {
  for (uint32_t place = hash;; place++) {
    Slot slot = pool->index.slots[place & pool->index.mask];
    if (!slot.entry || (slot.hash == hash && value_equal(pool->values[slot.entry - 1], value)))
      return slot.entry - 1;
  }
}

uint32_t pool_find(const Pool *pool, Value value) {
  return find_hashed(pool, value, value_hash(value));
}

// A million sets of the same twenty strings then hold twenty strings.
static Value copy_sharing_items(Pool *pool, Value value) {
  bool collection = value.kind == VALUE_LIST || value.kind == VALUE_SET || value.kind == VALUE_MAP;
  if (!collection || !pool->parts)
    return value_copy(pool->arena, value);
  Value *items = arena_copy(pool->arena, value.items, value.count * sizeof *items);
  for (uint32_t i = 0; i < value.count; i++)
    if (items[i].kind == VALUE_STRING || items[i].kind >= VALUE_LIST) {
      uint32_t number = pool_number(pool->parts, items[i]);
      items[i] = pool->parts->values[number];
    }
  value.items = items;
  return value;
}

uint32_t pool_number(Pool *pool, Value value) {
  uint32_t hash = value_hash(value), number = find_hashed(pool, value, hash);
  if (number != TABLE_ABSENT)
    return number;
  value = copy_sharing_items(pool, value);
  pool->values = slots_add(&pool->index, hash, pool->values, pool->count, sizeof value);
  pool->values[pool->count] = value;
  return pool->count++;
}
