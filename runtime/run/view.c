#include "runtime/run/view.h"

// When what is remembered grows past this many bytes, it is all forgotten.
constexpr size_t MEMORY_LIMIT = 1 << 20;

typedef struct {
  Stage *stage;
  DriverRead read;
  bool made;
  bool foreseen, remembered; // how it came to be here before it was asked for
  bool used;
} Entry;

// The reads that a site made last time and that running ahead did not foresee.
typedef struct {
  Entry *entries;
  size_t count;
} Memory;

struct View {
  Worker *worker;
  bool may_run_ahead;
  const void *site;
  int depth;
  GArray *entries, *batch;
  size_t latest;        // the entry that was last asked for, plus one; or 0
  GHashTable *memories; // a site → its Memory
  Arena *memory_arena;
};

// The runner cannot keep Lua from acting, as on `http`, so it never runs Lua to see what it reads.
static bool calls_lua(const Program *program) {
  for (uint32_t i = 0; i < program->routine_count; i++) {
    const Routine *routine = program->routines[i];
    if (routine->origin == ORIGIN_LUA &&
        (routine->kind == NODE_KEYWORD || routine->kind == NODE_QUERY))
      return true;
  }
  return false;
}

static void view_free(void *self) {
  View *view = self;
  g_array_unref(view->entries);
  g_array_unref(view->batch);
  g_hash_table_unref(view->memories);
  arena_free(view->memory_arena);
}

View *view_create(Worker *worker) {
  View *view = arena_new(worker->arena, View, 1);
  *view = (View){worker,
                 !calls_lua(worker->setup->script->program),
                 .entries = g_array_new(false, false, sizeof(Entry)),
                 .batch = g_array_new(false, false, sizeof(DriverRead)),
                 .memories = g_hash_table_new(nullptr, nullptr),
                 .memory_arena = arena_create()};
  return arena_adopt(worker->arena, view, view_free);
}

static Entry *entry_at(const View *view, size_t index) {
  return &g_array_index(view->entries, Entry, index);
}

static Entry new_entry(Arena *arena, Stage *stage, const Routine *query, const Value *arguments) {
  return (Entry){stage,
                 {query, value_copy(arena, value_list(arguments, query->parameter_count)).items}};
}

static Entry *find_or_add(View *view, Stage *stage, const Routine *query, const Value *arguments) {
  Value wanted = value_list(arguments, query->parameter_count);
  for (size_t i = 0; i < view->entries->len; i++) {
    Entry *entry = entry_at(view, i);
    if (entry->stage == stage && entry->read.routine == query &&
        value_equal(value_list(entry->read.arguments, query->parameter_count), wanted))
      return entry;
  }
  Entry entry = new_entry(vm_arena(view->worker->vm), stage, query, arguments);
  g_array_append_val(view->entries, entry);
  return entry_at(view, view->entries->len - 1);
}

void view_open(View *view, const void *site, void (*rehearse)(Worker *, const void *),
               const void *subject) {
  if (view->depth++ > 0)
    return;
  view->site = site;
  Worker *worker = view->worker;
  if (rehearse && view->may_run_ahead) {
    Reading before = worker->reading;
    worker->reading = READ_AHEAD;
    rehearse(worker, subject);
    worker->reading = before;
  }
  const Memory *memory = g_hash_table_lookup(view->memories, site);
  for (size_t i = 0; memory && i < memory->count; i++) {
    const Entry *known = &memory->entries[i];
    if (known->stage->opened)
      find_or_add(view, known->stage, known->read.routine, known->read.arguments)->remembered =
          true;
  }
}

static bool worth_remembering(const Entry *entry) {
  return entry->used && !entry->foreseen;
}

static void remember(View *view) {
  if (arena_size(view->memory_arena) > MEMORY_LIMIT) {
    g_hash_table_remove_all(view->memories);
    arena_clear(view->memory_arena);
  }
  Arena *arena = view->memory_arena;
  Memory *memory = arena_new(arena, Memory, 1);
  for (size_t i = 0; i < view->entries->len; i++) {
    const Entry *entry = entry_at(view, i);
    if (worth_remembering(entry))
      arena_push(arena, memory->entries, memory->count,
                 new_entry(arena, entry->stage, entry->read.routine, entry->read.arguments));
  }
  g_hash_table_insert(view->memories, (void *)view->site, memory);
}

void view_close(View *view) {
  if (--view->depth > 0)
    return;
  bool missed = false;
  for (size_t i = 0; i < view->entries->len; i++)
    missed |= worth_remembering(entry_at(view, i)) && !entry_at(view, i)->remembered;
  if (missed && view->site)
    remember(view);
  g_array_set_size(view->entries, 0);
  view->latest = 0;
}

void view_expire(View *view) {
  for (size_t i = 0; i < view->entries->len; i++)
    entry_at(view, i)->made = false;
}

static DriverRead keep_read(Arena *arena, DriverRead read) {
  if (read.outcome.status == DRIVER_DONE)
    read.value = read.lasts ? read.value : value_copy(arena, read.value);
  else
    read = (DriverRead){read.routine,
                        read.arguments,
                        {read.outcome.status, arena_printf(arena, "%s", read.outcome.reason)}};
  return read;
}

static bool settle_stage(View *view, Stage *stage, Deadline deadline) {
  g_array_set_size(view->batch, 0);
  for (size_t i = 0; i < view->entries->len; i++)
    if (entry_at(view, i)->stage == stage && !entry_at(view, i)->made)
      g_array_append_val(view->batch, entry_at(view, i)->read);
  if (view->batch->len == 0 && !stage->unsettled)
    return true;
  DriverRead *reads = (DriverRead *)view->batch->data;
  DriverCall call = worker_call(view->worker, deadline ?: deadline_after(stage->timeout));
  if (!worker_accept(view->worker, stage,
                     stage->kind->settle(stage->driver, &call, reads, view->batch->len)))
    return false;
  stage->unsettled = false;
  for (size_t i = 0; i < view->entries->len; i++) {
    Entry *entry = entry_at(view, i);
    if (entry->stage == stage && !entry->made) {
      entry->read = keep_read(vm_arena(view->worker->vm), *reads++);
      entry->made = true;
    }
  }
  return true;
}

bool view_settle(View *view) {
  const Worker *worker = view->worker;
  for (uint32_t i = 0; i < worker->setup->script->program->app_count; i++) {
    Stage *stage = worker->stages[i];
    if (stage && stage->opened && !settle_stage(view, stage, 0))
      return false;
  }
  return true;
}

const DriverRead *view_read(View *view, Stage *stage, const Routine *query, const Value *arguments,
                            Deadline deadline) {
  Entry *entry = find_or_add(view, stage, query, arguments);
  if (view->worker->reading == READ_AHEAD) {
    entry->foreseen = true;
    // True lets `a and b` go on to b.
    entry->read.value = query->result->kind == TYPE_BOOL
                            ? value_bool(true)
                            : value_zero(vm_arena(view->worker->vm), query->result);
    return &entry->read;
  }
  entry->used = true;
  view->latest = entry - entry_at(view, 0) + 1;
  return entry->made || settle_stage(view, stage, deadline) ? &entry->read : nullptr;
}

const char *view_instead(View *view) {
  const Entry *entry = view->latest ? entry_at(view, view->latest - 1) : nullptr;
  if (!entry || !entry->made || !entry->stage->kind->instead_of || worker_halted(view->worker))
    return "";
  const DriverRead *read = &entry->read;
  if (read->outcome.status != DRIVER_DONE || !g_str_equal(read->routine->name, "visible") ||
      read->value.integer)
    return "";
  DriverCall call = worker_call(view->worker, deadline_after(0));
  return entry->stage->kind->instead_of(entry->stage->driver, &call, read->arguments[0]);
}
