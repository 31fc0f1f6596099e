// How configurations are kept. Private to this folder.
//
// Each `var` has a pool that numbers the values that it has had. A configuration's key is those
// numbers and its leaf, packed into as few bits as their types allow.
#pragma once

#include "runtime/explore/graph.h"
#include "runtime/explore/table.h"

// Where a number is in a key. It never spans two words.
typedef struct {
  uint32_t word, shift;
  uint64_t mask; // before shifting
} Field;

typedef struct {
  Field field;
  Pool pool;
  Pool parts;
  bool finite;         // its type has few enough values to count
  uint32_t last_grown; // the configuration from which its newest value was found
} Column;

typedef struct Store {
  Arena *arena; // holds the values
  const Model *model;
  Field leaf;
  Column *columns;           // one for each `var`
  Rows keys;                 // by configuration
  uint32_t *parents;         // for each configuration, the one from which it was found
  struct Explorer *explorer; // while the graph can grow
  // A sub-model's store has only `parents` and these: its configurations are another graph's.
  const Graph *whole;
  const uint32_t *origins; // for each configuration, its number there
  const uint32_t *images;  // for each configuration there, the first one here, or GRAPH_NONE
  uint32_t image_count;    // the other graph may have grown since
} Store;

void store_init(Store *store, const Script *script, const Model *model);
void store_clear(Store *store);

// The bytes that it takes.
size_t store_size(const Store *store);

static inline uint32_t field_get(Field field, const uint64_t *key) {
  return key[field.word] >> field.shift & field.mask;
}

static inline void field_set(Field field, uint64_t *key, uint64_t number) {
  key[field.word] = (key[field.word] & ~(field.mask << field.shift)) | number << field.shift;
}

static inline const State *store_leaf(const Store *store, const uint64_t *key) {
  return &store->model->states[field_get(store->leaf, key)];
}

static inline void store_unpack(const Store *store, const uint64_t *key, Value *variables) {
  for (uint32_t i = 0; i < store->model->var_count; i++)
    variables[i] = store->columns[i].pool.values[field_get(store->columns[i].field, key)];
}
