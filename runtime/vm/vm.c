// A vm's life, its faults, and what its host may ask of it.
#include "runtime/vm/lua/routines.h"

Vm *vm_create(const Script *script, const Host *host) {
  Vm *vm = g_new0(Vm, 1);
  vm->script = script;
  vm->host = host ? *host : (Host){};
  vm->arena = arena_create();
  vm->registers = vm->free_registers = g_new(Value, VM_REGISTER_LIMIT);
  vm->timeout = vm->app = -1;
  return vm;
}

void vm_free(Vm *vm) {
  if (!vm)
    return;
  lua_release(vm);
  g_clear_pointer(&vm->patterns, g_hash_table_unref);
  g_free((char *)vm->fault.message);
  g_free(vm->registers);
  arena_free(vm->arena);
  g_free(vm);
}

Arena *vm_arena(Vm *vm) {
  return vm->arena;
}

void vm_use_variables(Vm *vm, Value *variables) {
  vm->variables = variables;
}

uint64_t vm_work(const Vm *vm) {
  return vm->work;
}

const Observation *vm_observations(const Vm *vm, size_t *count) {
  *count = vm->observation_count;
  return vm->observations;
}

const App *vm_app(const Vm *vm) {
  return vm->app < 0 ? nullptr : &vm->script->program->apps[vm->app];
}

int64_t vm_timeout(const Vm *vm) {
  return vm->timeout;
}

// It has no source where the frame is the standard library's.
static Span frame_span(const Frame *frame) {
  const Code *code = frame->code;
  if (!code)
    return frame->place;
  const Node *node = code->nodes ? code->nodes[frame->at - code->instructions] : nullptr;
  return node && !code->library ? node->span : (Span){};
}

Span vm_place(const Vm *vm) {
  for (const Frame *frame = vm->frame; frame; frame = frame->caller)
    if (frame_span(frame).source)
      return frame_span(frame);
  return (Span){};
}

[[gnu::format(printf, 3, 0)]] static bool raise_fault(Vm *vm, FaultKind kind, const char *format,
                                                      va_list values) {
  char *message = g_strdup_vprintf(format, values); // it may quote the last one
  g_free((char *)vm->fault.message);
  vm->fault = (Fault){kind, message, vm->fault_spans};
  vm->fault_count++;
  for (const Frame *frame = vm->frame; frame; frame = frame->caller)
    if (frame_span(frame).source && vm->fault.span_count < G_N_ELEMENTS(vm->fault_spans))
      vm->fault_spans[vm->fault.span_count++] = frame_span(frame);
  return false;
}

bool vm_raise(Vm *vm, FaultKind kind, const char *format, ...) {
  va_list values;
  va_start(values, format);
  raise_fault(vm, kind, format, values);
  va_end(values);
  return false;
}

bool vm_fail(Vm *vm, const char *format, ...) {
  va_list values;
  va_start(values, format);
  raise_fault(vm, FAULT_HOST, format, values);
  va_end(values);
  return false;
}

bool vm_blame(Vm *vm, Span span) {
  if (span.source && vm->fault.span_count < G_N_ELEMENTS(vm->fault_spans)) {
    memmove(vm->fault_spans + 1, vm->fault_spans, vm->fault.span_count++ * sizeof(Span));
    vm->fault_spans[0] = span;
  }
  return false;
}

const char *vm_show(Vm *vm, Value value) {
  return value_summary(vm->arena, value);
}

const Fault *vm_fault(const Vm *vm) {
  return &vm->fault;
}

Diagnostic *vm_diagnose(const Vm *vm, Diagnostics *diagnostics) {
  constexpr size_t CALLS_SHOWN = 8;
  const Fault *fault = &vm->fault;
  Diagnostic *diagnostic = diagnose_error(
      diagnostics, fault->span_count ? fault->spans[0] : (Span){}, "%s", fault->message);
  for (size_t i = 1; i < fault->span_count; i++)
    if (i < CALLS_SHOWN || i + 1 == fault->span_count)
      diagnostic_note(diagnostic, fault->spans[i], "called from here");
  return diagnostic;
}
