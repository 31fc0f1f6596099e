// Flattens a model: gives each leaf the transitions and the expectations that it inherits.
#include "compiler/bytecode.h"
#include "compiler/outline.h"

// Inheriting multiplies, so a short script could otherwise fill the memory.
static constexpr uint32_t TRANSITION_LIMIT = 5'000'000;

typedef struct {
  uint32_t *reads, *writes;
  uint32_t read_count, write_count;
  bool known;
} Footprint;

typedef struct {
  Compiler *compiler;
  Outline *outline;
  Model *model;
  GArray *transitions;
  size_t inherited;         // expectations
  const Branch **claims;    // for each event: the innermost state of the current leaf that has it
  const Branch **claimants; // for each event: the leaf for which `claims` was set
  Footprint *footprints;    // for each rule, without any `enter`
  uint8_t *uses;            // for each `var`: scratch, of the two bits below
  GArray *used;             // the indices at which `uses` is set
} Flattener;

enum { READ = 1, WRITTEN = 2 };

// ---- The variables that a transition touches

static void use_variable(Flattener *flattener, uint32_t variable, uint8_t use) {
  if (!flattener->uses[variable])
    g_array_append_val(flattener->used, variable);
  flattener->uses[variable] |= READ | use;
}

// Routines cannot see variables, so a code's own instructions tell all.
static void use_code(Flattener *flattener, const Code *code) {
  for (uint32_t i = 0; code && i < code->length; i++) {
    const Instruction *instruction = &code->instructions[i];
    if (instruction->op == OP_LOAD || instruction->op == OP_STORE)
      use_variable(flattener, instruction->b, instruction->op == OP_STORE ? WRITTEN : READ);
  }
}

static int compare_indices(const void *a, const void *b) {
  return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b;
}

static Footprint take_footprint(Flattener *flattener) {
  GArray *used = flattener->used;
  Arena *arena = flattener->compiler->arena;
  g_array_sort(used, compare_indices);
  Footprint footprint = {arena_new(arena, uint32_t, used->len),
                         arena_new(arena, uint32_t, used->len), .known = true};
  for (guint i = 0; i < used->len; i++) {
    uint32_t variable = g_array_index(used, uint32_t, i);
    footprint.reads[footprint.read_count++] = variable;
    if (flattener->uses[variable] & WRITTEN)
      footprint.writes[footprint.write_count++] = variable;
    flattener->uses[variable] = 0;
  }
  g_array_set_size(used, 0);
  return footprint;
}

static void set_footprint(Flattener *flattener, Transition *transition, bool moves) {
  const Rule *rule = transition->rule;
  for (uint32_t i = 0; i < transition->entered_count; i++)
    for (uint32_t e = 0; e < transition->entered[i]->enter_count; e++)
      use_code(flattener, transition->entered[i]->enters[e].model);
  if (moves && (!transition->to || transition->from->modal || transition->to->modal))
    use_variable(flattener, flattener->model->var_count - 1, WRITTEN);

  Footprint own = {},
            *footprint = flattener->used->len ? &own : &flattener->footprints[rule->index];
  if (!footprint->known) {
    for (uint32_t i = 0; i < rule->parameter_count; i++)
      use_code(flattener, rule->parameters[i].domain);
    use_code(flattener, rule->guard);
    use_code(flattener, rule->body.model);
    *footprint = take_footprint(flattener);
  }
  transition->reads = footprint->reads;
  transition->writes = footprint->writes;
  transition->read_count = footprint->read_count;
  transition->write_count = footprint->write_count;
}

// ---- Transitions

// The state that an arrow names is entered even from inside it; its parents only from outside.
static void set_entered(Flattener *flattener, Transition *transition) {
  const State *path[STATE_DEPTH_LIMIT];
  uint32_t count = 0;
  bool inside = true;
  for (const State *state = transition->to; state; state = state->parent) {
    if (state->enter_count && (inside || !state_within(transition->from, state)))
      path[count++] = state;
    inside = inside && state != transition->named;
  }
  transition->entered = arena_new(flattener->compiler->arena, const State *, count);
  while (count)
    transition->entered[transition->entered_count++] = path[--count];
}

static void add_transitions(Flattener *flattener, const Branch *leaf, const On *on) {
  for (uint32_t outcome = 0; outcome < on->rule->outcome_count; outcome++) {
    Transition transition = {flattener->transitions->len, outcome, on->rule, leaf->state,
                             on->arrow_count ? nullptr : leaf->state};
    const Branch *named = on->arrow_count ? on->arrows[outcome].state : nullptr;
    if (named) {
      const Branch *to = start_leaf(flattener->compiler, flattener->outline, named);
      transition.to = to ? to->state : leaf->state;
      transition.named = named->state;
      set_entered(flattener, &transition);
    }
    set_footprint(flattener, &transition, on->arrow_count);
    g_array_append_val(flattener->transitions, transition);
  }
}

// The next state outward whose `on`s and expectations apply, or null.
static const Branch *heir_of(const Branch *branch) {
  return branch->state && branch->state->modal == branch->state ? nullptr : branch->parent;
}

static void inherit_expectations(Flattener *flattener, const Branch *leaf) {
  State *state = leaf->state;
  for (const Branch *branch = leaf; branch; branch = heir_of(branch))
    state->expectation_count += branch->expectation_count;
  flattener->inherited += state->expectation_count;
  state->expectations = arena_new(flattener->compiler->arena, Condition, state->expectation_count);
  uint32_t place = state->expectation_count;
  for (const Branch *branch = leaf; branch; branch = heir_of(branch))
    for (uint32_t i = branch->expectation_count; i-- > 0;)
      state->expectations[--place] = branch->expectations[i];
}

static void flatten_leaf(Flattener *flattener, const Branch *leaf) {
  for (const Branch *branch = leaf; branch; branch = heir_of(branch))
    for (uint32_t i = 0; i < branch->on_count; i++) {
      const On *on = branch->ons[i];
      if (on->removed)
        continue;
      uint32_t event = on->rule->event;
      if (flattener->claimants[event] != leaf) {
        flattener->claimants[event] = leaf;
        flattener->claims[event] = branch;
      }
      if (flattener->claims[event] == branch)
        add_transitions(flattener, leaf, on);
    }
  inherit_expectations(flattener, leaf);
}

static bool too_large(const Flattener *flattener) {
  return flattener->transitions->len + flattener->inherited > TRANSITION_LIMIT;
}

static void flatten(Flattener *flattener, Branch *branch) {
  branch->first_transition = flattener->transitions->len;
  for (uint32_t i = 0; i < branch->child_count; i++)
    if (!branch->children[i]->removed)
      flatten(flattener, branch->children[i]);
  if (branch->state && branch->state->leaf && !too_large(flattener)) {
    flatten_leaf(flattener, branch);
    branch->state->first_transition = branch->first_transition;
    branch->state->transition_count = flattener->transitions->len - branch->first_transition;
  }
  branch->end_transition = flattener->transitions->len;
}

void build_transitions(Compiler *compiler, Outline *outline) {
  Model *model = outline->model;
  Arena *arena = compiler->arena;
  g_autoptr(GArray) used = g_array_new(false, false, sizeof(uint32_t));
  Flattener flattener = {
      compiler,
      outline,
      model,
      arena_adopt(arena, g_array_new(false, false, sizeof(Transition)),
                  (GDestroyNotify)g_array_unref),
      .claims = arena_new(arena, const Branch *, model->event_count),
      .claimants = arena_new(arena, const Branch *, model->event_count),
      .footprints = arena_new(arena, Footprint, model->rule_count),
      .uses = arena_new(arena, uint8_t, model->var_count),
      .used = used,
  };
  flatten(&flattener, outline->root);
  model->transitions = (Transition *)flattener.transitions->data;
  model->transition_count = flattener.transitions->len;
  if (too_large(&flattener))
    diagnostic_hint(error_at(compiler, model->node->name,
                             "`%s` has more than 5,000,000 transitions and expectations",
                             model->name),
                    "each `on` and `expect` of a parent counts once for every state inside it");
}
