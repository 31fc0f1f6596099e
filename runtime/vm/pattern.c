// Regular expressions, on PCRE2. Its own limits start again at each place in the text, and GLib's
// wrapper hides even those, so a callout before each part of the pattern pays from the vm's budget.
#include "runtime/vm/machine.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <string.h>

static constexpr unsigned CACHED_PATTERNS = 256;
static constexpr uint32_t HEAP_KIB = 64 << 10;
static constexpr uint64_t WORK_PER_CALLOUT = 3;

typedef struct {
  Vm *vm;
  char *text;
  pcre2_code *code;
  pcre2_match_data *data;
  pcre2_match_context *context;
  uint32_t group_count, back_references;
  size_t position; // at the last callout
} Pattern;

static void pattern_free(void *object) {
  Pattern *pattern = object;
  pcre2_match_context_free(pattern->context);
  pcre2_match_data_free(pattern->data);
  pcre2_code_free(pattern->code);
  g_free(pattern->text);
  g_free(pattern);
}

// What a part scans shows in how far it moves. Only `x{1000}` and a back reference can scan far
// and then fail where they stood, so those pay first.
static int pay(pcre2_callout_block *block, void *object) {
  Pattern *pattern = object;
  size_t position = block->current_position;
  size_t scanned = MAX(position, pattern->position) - MIN(position, pattern->position);
  const char *brace =
      memrchr(pattern->text + block->pattern_position, '{', block->next_item_length);
  if (brace)
    scanned += MIN(g_ascii_strtoull(brace + 1, nullptr, 10), block->subject_length - position);
  if (pattern->back_references)
    scanned += position / 4;
  pattern->position = position;
  uint64_t work = WORK_PER_CALLOUT + pattern->group_count / 4 + scanned / 4;
  pattern->vm->work += work;
  return pattern->vm->work <= pattern->vm->work_end ? 0 : PCRE2_ERROR_CALLOUT;
}

static Pattern *compile(Vm *vm, Value text) {
  if (!vm->patterns)
    vm->patterns = g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, pattern_free);
  Pattern *pattern = g_hash_table_lookup(vm->patterns, text.text);
  if (pattern)
    return pattern;

  int error;
  size_t offset;
  pcre2_code *code = pcre2_compile((PCRE2_SPTR)text.text, text.count,
                                   PCRE2_UTF | PCRE2_UCP | PCRE2_AUTO_CALLOUT |
                                       PCRE2_NEVER_BACKSLASH_C | PCRE2_DOLLAR_ENDONLY,
                                   &error, &offset, nullptr);
  if (!code) {
    PCRE2_UCHAR reason[200];
    pcre2_get_error_message(error, reason, sizeof reason);
    vm_raise(vm, FAULT_VALUE, "%s is not a regular expression: %s", vm_show(vm, text),
             (const char *)reason);
    return nullptr;
  }
  pattern = g_new(Pattern, 1);
  *pattern = (Pattern){vm, g_strdup(text.text), code, pcre2_match_data_create(2, nullptr),
                       pcre2_match_context_create(nullptr)};
  pcre2_pattern_info(code, PCRE2_INFO_CAPTURECOUNT, &pattern->group_count);
  pcre2_pattern_info(code, PCRE2_INFO_BACKREFMAX, &pattern->back_references);
  pcre2_set_callout(pattern->context, pay, pattern);
  pcre2_set_match_limit(pattern->context, UINT32_MAX);
  pcre2_set_heap_limit(pattern->context, HEAP_KIB);
  if (g_hash_table_size(vm->patterns) == CACHED_PATTERNS)
    g_hash_table_remove_all(vm->patterns);
  g_hash_table_insert(vm->patterns, pattern->text, pattern);
  return pattern;
}

bool pattern_find(Vm *vm, Value source, Value text, size_t from, Match *match) {
  // Compiling is paid for even when it is cached, so that the cost does not depend on what ran
  // before.
  Pattern *pattern = budget_spend(vm, 20 + 4 * source.count) ? compile(vm, source) : nullptr;
  if (!pattern)
    return false;
  uint64_t work = vm->work;
  pattern->position = from;
  int status = pcre2_match(pattern->code, (PCRE2_SPTR)text.text, text.count, from,
                           PCRE2_NO_UTF_CHECK, pattern->data, pattern->context);
  bool runaway = status == PCRE2_ERROR_CALLOUT && vm->work - work > VM_WORK_LIMIT / 2;
  if (status == PCRE2_ERROR_CALLOUT && !runaway)
    return budget_exhausted(vm);
  if (status < 0 && status != PCRE2_ERROR_NOMATCH) {
    vm_raise(vm, FAULT_LIMIT, "the regular expression %s backtracks too much on %s",
             vm_show(vm, source), vm_show(vm, text));
    g_hash_table_remove(vm->patterns, source.text); // with the memory that it has piled up
    return false;
  }
  if (status < 0) {
    *match = (Match){};
    return budget_spend(vm, (text.count - from) / 8);
  }
  const size_t *ends = pcre2_get_ovector_pointer(pattern->data);
  const size_t *group = pattern->group_count ? ends + 2 : ends;
  *match = (Match){ends[0], ends[1], .found = true};
  if (group[0] != PCRE2_UNSET) {
    match->group_start = group[0];
    match->group_end = group[1];
  }
  return true;
}
