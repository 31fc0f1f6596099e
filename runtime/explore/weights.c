#include "runtime/explore/weights.h"

const double *weights_evaluate(Arena *arena, const Script *script, const Model *model,
                               const Weights *weights, Diagnostics *diagnostics) {
  uint32_t count = weights ? weights->entry_count : 0;
  double *amounts = arena_new(arena, double, count);
  g_autoptr(Vm) vm = count ? vm_create(script, nullptr) : nullptr;
  bool sound = true;
  for (uint32_t i = 0; i < count; i++) {
    Span span = weights->entries[i].node->value->span;
    Value amount;
    if (!vm_run(vm, weights->entries[i].code, nullptr, &amount))
      vm_diagnose(vm, diagnostics);
    else if (amount.real < 0)
      diagnostic_hint(diagnose_error(diagnostics, span, "a weight cannot be negative"),
                      "a weight such as 0.1 makes it rare, and `without` in a suite leaves it out");
    else if (amount.real > WEIGHT_LIMIT)
      diagnostic_hint(diagnose_error(diagnostics, span, "a weight cannot be more than a billion"),
                      "only their ratios count, so scale them all down");
    else {
      amounts[i] = amount.real;
      continue;
    }
    sound = false;
  }
  double *each = arena_new(arena, double, model->transition_count);
  for (uint32_t i = 0; i < model->transition_count; i++)
    each[i] = weights && weights->entry_of[i] != WEIGHT_UNSET ? amounts[weights->entry_of[i]] : 1;
  return sound ? each : nullptr;
}
