// What each enabled action does to a configuration.
//
// A transition depends only on the variables that it reads, and writes no others. So the bits that
// it flips in a key are a function of a few of that key's bits, and are memoised by them: in a
// model of independent parts, the vm runs once for each value of a part, not once for each
// combination. A choice that keeps missing the memo runs out of credit and stops using it.
#include "runtime/explore/explorer.h"

static constexpr int32_t FIRST_CREDIT = 4096;
static constexpr int32_t CREDIT_FOR_A_HIT = 4; // a miss costs 1
static constexpr size_t MEMO_WORD_LIMIT = 4 << 20;

static uint32_t effect_width(const Explorer *explorer) {
  return explorer->store->keys.width + 1;
}

void effects_init(Explorer *explorer) {
  const Model *model = explorer->model;
  Arena *arena = explorer->arena;
  explorer->calls = calls_create(arena, model);
  explorer->choices = arena_new(arena, Choice, model->transition_count);
  explorer->memo_key = arena_new(arena, uint64_t, effect_width(explorer));
  explorer->plain_action = arena_new(arena, uint32_t, model->transition_count);
  explorer->enabled = arena_new(arena, bool, model->rule_count);
  rows_init(&explorer->memo_keys, effect_width(explorer));
  rows_init(&explorer->action_keys, 1);
  rows_init(&explorer->call_keys, 1);
  pool_init(&explorer->argument_parts, explorer->store->arena, nullptr);
  pool_init(&explorer->argument_lists, explorer->store->arena, &explorer->argument_parts);

  g_autofree const Transition **latest = g_new0(const Transition *, model->event_count);
  for (uint32_t i = 0; i < model->transition_count;
       i += model->transitions[i].rule->outcome_count) {
    const Transition *transition = &model->transitions[i];
    const Transition *rival = latest[transition->rule->event];
    if (rival && rival->from == transition->from)
      explorer->choices[i].contested = explorer->choices[rival->index].contested = true;
    latest[transition->rule->event] = transition;
  }
}

void effects_clear(Explorer *explorer) {
  g_free(explorer->effects.words);
  g_free(explorer->memoised.words);
  g_free(explorer->memos);
  g_free(explorer->action_calls);
  g_free(explorer->claims);
  rows_clear(&explorer->memo_keys);
  rows_clear(&explorer->action_keys);
  rows_clear(&explorer->call_keys);
  pool_clear(&explorer->argument_lists);
  pool_clear(&explorer->argument_parts);
}

size_t effects_size(const Explorer *explorer) {
  return explorer->graph->action_count * sizeof(Action) + rows_size(&explorer->action_keys) +
         rows_size(&explorer->call_keys) + pool_size(&explorer->argument_lists) +
         explorer->effects.count * effect_width(explorer) * sizeof(uint64_t) +
         arena_size(vm_arena(explorer->vm));
}

// Gives the place of `count` more effects.
static inline uint64_t *effects_extend(Effects *effects, size_t count, uint32_t width) {
  if (effects->count + count >= effects->capacity) {
    effects->capacity = 2 * (effects->count + count) + 8;
    effects->words = g_renew(uint64_t, effects->words, effects->capacity *width);
  }
  effects->count += count;
  return effects->words + (effects->count - count) * width;
}

// ---- Actions

static uint32_t number_call(Explorer *explorer, uint64_t event, uint32_t argument_list) {
  uint32_t count = explorer->call_keys.count;
  uint32_t call = rows_number(&explorer->call_keys, &(uint64_t){event << 32 | argument_list});
  if (call == count)
    array_push(explorer->claims, count, (Claim){GRAPH_NONE});
  return call;
}

static uint32_t number_action(Explorer *explorer, const Transition *transition) {
  const Rule *rule = transition->rule;
  if (explorer->plain_action[transition->index])
    return explorer->plain_action[transition->index] - 1;
  Graph *graph = explorer->graph;
  uint32_t list = pool_number(&explorer->argument_lists,
                              value_list(explorer->calls.arguments, rule->parameter_count));
  uint64_t key = (uint64_t)transition->index << 32 | list;
  uint32_t action = rows_number(&explorer->action_keys, &key);
  if (action == graph->action_count) {
    bool contested = explorer->choices[transition->index].contested;
    array_push(explorer->action_calls, action,
               contested ? number_call(explorer, rule->event, list) : GRAPH_NONE);
    array_push(graph->actions, action,
               (Action){transition, explorer->argument_lists.values[list].items});
    graph->action_count++;
  }
  if (!rule->parameter_count)
    explorer->plain_action[transition->index] = action + 1;
  return action;
}

// ---- Running the vm

static bool is_untouched(Value now, Value before) {
  return now.kind == before.kind && now.count == before.count && now.integer == before.integer;
}

// Turns what the transition wrote into flipped bits, if `flips` is not null, and undoes it.
static void undo_writes(Explorer *explorer, const Transition *transition, uint64_t *flips) {
  for (uint32_t i = 0; i < transition->write_count; i++) {
    Column *column = &explorer->store->columns[transition->writes[i]];
    Value *variable = &explorer->variables[transition->writes[i]];
    uint32_t before = field_get(column->field, explorer->key), count = column->pool.count;
    if (flips && !is_untouched(*variable, column->pool.values[before])) {
      uint32_t after = pool_number(&column->pool, *variable);
      field_set(column->field, flips, before ^ after);
      if (after == count)
        column->last_grown = explorer->current;
    }
    *variable = column->pool.values[before];
  }
}

static bool take(Explorer *explorer, const Transition *transition) {
  const Value *arguments = explorer->calls.arguments;
  const State *to = vm_run(explorer->vm, transition->rule->body.model, arguments, nullptr)
                        ? vm_arrive(explorer->vm, explorer->model, transition, HALF_MODEL)
                        : nullptr;
  if (!to) {
    undo_writes(explorer, transition, nullptr);
    report_fault(explorer, explorer->current, &(Step){transition, arguments, transition->to});
    return false;
  }
  uint32_t width = effect_width(explorer);
  uint64_t *effect =
      memset(effects_extend(&explorer->effects, 1, width), 0, width * sizeof *effect);
  effect[0] = number_action(explorer, transition);
  field_set(explorer->store->leaf, effect + 1, transition->from->index ^ to->index);
  undo_writes(explorer, transition, effect + 1);
  return true;
}

// One rule's calls can be too many, or too slow, by themselves.
static void count_call(Explorer *explorer) {
  constexpr uint64_t WORK_BETWEEN_LOOKS = 1 << 16;
  explorer->call_count++;
  if (explorer_work(explorer) > explorer->next_look) {
    explorer->next_look = explorer_work(explorer) + WORK_BETWEEN_LOOKS;
    explorer_check_limits(explorer);
  }
}

// False if there was a fault.
static bool evaluate(Explorer *explorer, const Transition *first) {
  if (!explorer->unpacked)
    store_unpack(explorer->store, explorer->key, explorer->variables);
  explorer->unpacked = true;
  bool sound = true;
  calls_start(&explorer->calls, first->rule);
  for (CallResult result; !explorer->stopped &&
                          (result = calls_next(&explorer->calls, explorer->vm)) != CALL_NO_MORE;) {
    count_call(explorer);
    if (result == CALL_FAULTY) {
      // A test can make the call only if its arguments are known.
      bool called = explorer->calls.open_count == first->rule->parameter_count;
      report_fault(explorer, explorer->current,
                   called ? &(Step){first, explorer->calls.arguments, first->to} : nullptr);
      sound = false;
    } else if (result == CALL_ENABLED) {
      explorer->enabled[first->rule->index] = true;
      for (uint32_t outcome = 0; outcome < first->rule->outcome_count; outcome++)
        sound &= take(explorer, first + outcome);
    }
  }
  return sound;
}

// ---- The memo

static void prepare_choice(Explorer *explorer, Choice *choice, const Transition *first) {
  const Store *store = explorer->store;
  uint64_t *reads = arena_new(explorer->arena, uint64_t, store->keys.width);
  uint32_t read_count = 0;
  for (const Transition *outcome = first; outcome < first + first->rule->outcome_count; outcome++)
    for (uint32_t i = 0; i < outcome->read_count; i++) {
      Field field = store->columns[outcome->reads[i]].field;
      read_count += !field_get(field, reads);
      field_set(field, reads, field.mask);
    }
  choice->reads = reads;
  // If it reads every variable, no two configurations share its effects.
  choice->credit = read_count < explorer->model->var_count ? FIRST_CREDIT : 0;
}

static void memoise(Explorer *explorer, uint32_t hash, size_t first_effect) {
  uint32_t width = effect_width(explorer);
  size_t count = explorer->effects.count - first_effect;
  if ((explorer->memoised.count + explorer->memo_keys.count) * width > MEMO_WORD_LIMIT) {
    rows_clear(&explorer->memo_keys);
    rows_init(&explorer->memo_keys, width);
    explorer->memoised.count = 0;
  }
  uint32_t number = rows_add(&explorer->memo_keys, explorer->memo_key, hash);
  array_push(explorer->memos, number, (Memo){explorer->memoised.count, count});
  uint64_t *copies = effects_extend(&explorer->memoised, count, width);
  if (count)
    memcpy(copies, explorer->effects.words + first_effect * width, count * width * sizeof *copies);
}

static void list_choice(Explorer *explorer, Choice *choice, const Transition *first) {
  if (choice->credit <= 0) {
    evaluate(explorer, first);
    return;
  }
  uint32_t width = effect_width(explorer);
  for (uint32_t i = 0; i < width - 1; i++)
    explorer->memo_key[i] = explorer->key[i] & choice->reads[i];
  explorer->memo_key[width - 1] = first->index;
  uint32_t hash = rows_hash(&explorer->memo_keys, explorer->memo_key);
  uint32_t number = rows_find(&explorer->memo_keys, explorer->memo_key, hash);
  if (number == TABLE_ABSENT) {
    size_t first_effect = explorer->effects.count;
    choice->credit--;
    if (evaluate(explorer, first) && !explorer->stopped)
      memoise(explorer, hash, first_effect);
    return;
  }
  choice->credit = MIN(choice->credit + CREDIT_FOR_A_HIT, INT32_MAX / 2);
  Memo memo = explorer->memos[number];
  const uint64_t *known = explorer->memoised.words + (size_t)memo.first * width;
  uint64_t *copies = effects_extend(&explorer->effects, memo.count, width);
  for (size_t i = 0; i < (size_t)memo.count * width; i++)
    copies[i] = known[i];
}

// Two rules overlap if they are enabled in one configuration for the same call.
static void claim_calls(Explorer *explorer, size_t first_effect, const Rule *rule) {
  for (size_t i = first_effect; i < explorer->effects.count; i++) {
    uint32_t action = explorer->effects.words[i * effect_width(explorer)];
    if (explorer->action_calls[action] == GRAPH_NONE) // a later outcome
      continue;
    Claim *claim = &explorer->claims[explorer->action_calls[action]];
    if (claim->configuration == explorer->current && claim->rule != rule)
      report_overlap(explorer, claim->rule, &explorer->graph->actions[action]);
    else
      *claim = (Claim){explorer->current, rule};
  }
}

void effects_list(Explorer *explorer) {
  const State *leaf = store_leaf(explorer->store, explorer->key);
  const Transition *first = &explorer->model->transitions[leaf->first_transition];
  const Transition *end = first + leaf->transition_count;
  explorer->effects.count = 0;
  explorer->unpacked = false;
  for (; first < end && !explorer->stopped; first += first->rule->outcome_count) {
    Choice *choice = &explorer->choices[first->index];
    size_t first_effect = explorer->effects.count;
    if (!choice->reads)
      prepare_choice(explorer, choice, first);
    list_choice(explorer, choice, first);
    if (choice->contested)
      claim_calls(explorer, first_effect, first->rule);
  }
}
