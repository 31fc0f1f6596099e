#include "runtime/learn/merge.h"

#include "compiler/import/terms.h"

static void add_checks(Arena *arena, const Traces *traces, const Stride *stride, NodeList *steps) {
  for (uint32_t i = 0; i < stride->check_count; i++)
    node_append(steps, node_copy(arena, traces->checks[stride->checks[i]]));
}

// Each action has a block of its own, for its locals.
static void add_strides(Arena *arena, const Traces *traces, const Stride *stride, const Stride *end,
                        NodeList *steps) {
  for (; stride < end; stride++) {
    if (stride->action)
      node_append(steps,
                  make_if(arena, term_bool(arena, true).node,
                          action_statements(arena, &traces->actions[stride->action], nullptr)));
    add_checks(arena, traces, stride, steps);
  }
}

static Node *joined_test(Arena *arena, const Traces *traces, Moment head, Moment tail,
                         const char *name) {
  NodeList steps = {};
  const Stride *rest = tail.trace->strides + tail.stride;
  add_strides(arena, traces, head.trace->strides, head.trace->strides + head.stride + 1, &steps);
  add_checks(arena, traces, rest, &steps);
  add_strides(arena, traces, rest + 1, tail.trace->strides + tail.trace->count, &steps);
  return MAKE(arena, TEST, .name = make_string(arena, name),
              .body = make_block(arena, steps.first));
}

Node *trial_tests(Arena *arena, const Merged *merged, Guess guess, uint32_t number) {
  Moment a = merged->moments[guess.place], b = merged->moments[guess.state];
  if (!a.trace || !b.trace) // a known state that no test passes
    return nullptr;
  const Moment pairs[][2] = {{a, a}, {b, b}, {a, b}, {b, a}};
  NodeList tests = {};
  for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
    node_append(&tests, joined_test(arena, merged->traces, pairs[i][0], pairs[i][1],
                                    arena_printf(arena, "trial %u.%zu", number, i + 1)));
  return tests.first;
}
