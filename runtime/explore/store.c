#include "runtime/explore/store.h"

// The largest number that a value of the type can get; UINT32_MAX if the type sets no such limit.
static uint32_t largest_number(const Script *script, const Type *type) {
  if (type->kind == TYPE_BOOL)
    return 1;
  if (type->kind == TYPE_ENUM)
    return type->member_count - 1;
  if (type->kind != TYPE_INT || !type->bounded)
    return UINT32_MAX;
  int64_t low, high;
  script_range(script, type, &low, &high);
  return MIN((uint64_t)high - (uint64_t)low, UINT32_MAX);
}

// `next` is the first bit that no field has.
static Field place_field(Field *next, uint32_t largest) {
  uint32_t bits = g_bit_storage(largest);
  if (next->shift + bits > 64)
    *next = (Field){next->word + 1};
  Field field = {next->word, next->shift, (UINT64_C(1) << bits) - 1};
  next->shift += bits;
  return field;
}

void store_init(Store *store, const Script *script, const Model *model) {
  Field next = {};
  *store = (Store){arena_create(), model, place_field(&next, model->state_count - 1),
                   g_new0(Column, model->var_count)};
  for (uint32_t i = 0; i < model->var_count; i++) {
    Column *column = &store->columns[i];
    uint32_t largest = largest_number(script, model->variables[i].type);
    column->field = place_field(&next, largest);
    column->finite = largest < UINT32_MAX;
    pool_init(&column->parts, store->arena, nullptr);
    pool_init(&column->pool, store->arena, &column->parts);
  }
  rows_init(&store->keys, next.word + 1);
}

void store_clear(Store *store) {
  for (uint32_t i = 0; i < store->model->var_count; i++) {
    pool_clear(&store->columns[i].pool);
    pool_clear(&store->columns[i].parts);
  }
  g_free(store->columns);
  g_free(store->parents);
  rows_clear(&store->keys);
  arena_free(store->arena);
}

size_t store_size(const Store *store) {
  size_t size = arena_size(store->arena) + rows_size(&store->keys);
  for (uint32_t i = 0; i < store->model->var_count; i++)
    size += pool_size(&store->columns[i].pool) + pool_size(&store->columns[i].parts);
  return size;
}
