#include "runtime/learn/merge.h"

static void plant_known(Merged *merged) {
  const Known *known = merged->known;
  Trie *trie = merged->trie;
  for (uint32_t i = 0; i < known->count; i++) {
    uint32_t place = trie_add_place(trie);
    trie_visit(trie, place, known->states[i].checks, known->states[i].check_count);
    trie->places[place].fixed = true;
    trie->places[place].settled = 1;
  }
  for (uint32_t i = 0; i < known->count; i++)
    for (uint32_t each = 0; each < known->states[i].step_count; each++) {
      KnownStep step = known->states[i].steps[each];
      trie_step(trie, i + 1, traces_letter(merged->traces, step.action), step.target + 1);
    }
  merged->start = known->start + 1;
}

// What a test verifies in a known state may hold only for some values of the model's variables.
static void visit(Merged *merged, const Stride *stride) {
  Trie *trie = merged->trie;
  bool fixed = trie->places[stride->place].fixed;
  trie_visit(trie, stride->place, stride->checks, fixed ? 0 : stride->check_count);
  for (uint32_t i = 0; fixed && i < stride->check_count; i++) {
    const uint32_t *check = trie->sets[trie->places[stride->place].checks];
    while (*check && *check != stride->checks[i])
      check++;
    merged->unplaced_checks += !*check;
  }
}

static void note_moments(Arena *arena, Merged *merged) {
  merged->moments = arena_new(arena, Moment, merged->trie->place_count);
  const Traces *traces = merged->traces;
  for (const Trace *trace = traces->traces; trace < traces->traces + traces->trace_count; trace++)
    for (uint32_t i = 0; i < trace->count; i++) {
      Moment *moment = &merged->moments[trace->strides[i].place];
      if (!moment->trace || trace->count - i > moment->trace->count - moment->stride)
        *moment = (Moment){trace, i};
    }
}

Merged merge_traces(Arena *arena, Traces *traces, const Known *known, const Apart *aparts,
                    size_t apart_count) {
  Trie *trie = trie_create(arena);
  Merged merged = {traces, known, trie};
  if (known) {
    plant_known(&merged);
  } else {
    merged.start = trie_add_place(trie);
    trie->places[merged.start].settled = 1;
  }
  merged.known_moves = trie->move_count;
  for (Trace *trace = traces->traces; trace < traces->traces + traces->trace_count; trace++) {
    uint32_t place = merged.start;
    for (Stride *stride = trace->strides; stride < trace->strides + trace->count; stride++) {
      if (stride->action)
        place = trie_step(trie, place, traces_letter(traces, stride->action), 0);
      stride->place = place;
      visit(&merged, stride);
    }
  }
  note_moments(arena, &merged);
  trie->aparts = aparts;
  trie->apart_count = apart_count;
  merged.findings = states_find(arena, trie, traces->shape_count);
  return merged;
}
