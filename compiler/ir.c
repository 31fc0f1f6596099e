#include "compiler/ir.h"

bool state_within(const State *state, const State *ancestor) {
  while (state && state != ancestor)
    state = state->parent;
  return state;
}
