#include "compiler/checker.h"

bool node_reads_app(const Node *node) {
  return node->effects & EFFECT_READS;
}

bool state_within(const State *state, const State *ancestor) {
  while (state && state != ancestor)
    state = state->parent;
  return state;
}

bool program_has_source(const Program *program, const Source *source) {
  for (uint32_t i = 0; i < program->source_count; i++)
    if (program->sources[i] == source)
      return true;
  return false;
}
