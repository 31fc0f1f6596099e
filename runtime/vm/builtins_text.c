// The builtins on strings.
#include "runtime/vm/builtins.h"

#include <string.h>

bool builtin_copy_text(Vm *vm, const char *text, size_t length, Value *result) {
  if (!budget_reserve(vm, length + 1))
    return false;
  *result = (Value){VALUE_STRING, length, .text = arena_text(vm->arena, text, length)};
  return true;
}

Value builtin_trimmed(Value text) {
  const char *start = text.text, *end = start + text.count;
  while (start < end && g_unichar_isspace(g_utf8_get_char(start)))
    start = g_utf8_next_char(start);
  while (start < end && g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(end))))
    end = g_utf8_prev_char(end);
  return (Value){VALUE_STRING, end - start, .text = start};
}

static bool to_string(const BuiltinCall *call) {
  return collection_text(call->vm, call->arguments, 1, "", call->result);
}

static bool change_case(const BuiltinCall *call, char *(*change)(const char *, gssize)) {
  if (!budget_spend(call->vm, 10 + 4 * (uint64_t)call->arguments[0].count))
    return false;
  g_autofree char *changed = change(call->arguments[0].text, -1);
  return builtin_copy_text(call->vm, changed, strlen(changed), call->result);
}

static bool upper(const BuiltinCall *call) {
  return change_case(call, g_utf8_strup);
}

static bool lower(const BuiltinCall *call) {
  return change_case(call, g_utf8_strdown);
}

static bool trim(const BuiltinCall *call) {
  Value inner = builtin_trimmed(call->arguments[0]);
  return budget_spend(call->vm, call->arguments[0].count - inner.count) &&
         builtin_copy_text(call->vm, inner.text, inner.count, call->result);
}

static bool append_text(Vm *vm, Value *list, const char *text, size_t length) {
  Value item;
  return builtin_copy_text(vm, text, length, &item) && collection_append(vm, list, item);
}

// An empty separator parts every character from the next.
static bool split_text(Vm *vm, Value text, Value separator, Value *parts) {
  *parts = (Value){VALUE_LIST};
  const char *start = text.text, *end = start + text.count;
  if (!budget_touch(vm, (Value[]){text, separator}, 2, 2))
    return false;
  while (start < end) {
    const char *stop = separator.count ? memmem(start, end - start, separator.text, separator.count)
                                       : g_utf8_next_char(start);
    if (!stop)
      break;
    if (!append_text(vm, parts, start, stop - start))
      return false;
    start = stop + separator.count;
  }
  return !separator.count || !text.count || append_text(vm, parts, start, end - start);
}

static bool split(const BuiltinCall *call) {
  return split_text(call->vm, call->arguments[0], call->arguments[1], call->result);
}

static bool join(const BuiltinCall *call) {
  const Value *arguments = call->arguments;
  return budget_touch(call->vm, &arguments[1], 1, 1) &&
         collection_text(call->vm, arguments[0].items, arguments[0].count, arguments[1].text,
                         call->result);
}

static bool replace(const BuiltinCall *call) {
  const Value *arguments = call->arguments;
  Value parts;
  if (!arguments[1].count)
    return vm_raise(call->vm, FAULT_VALUE, "the text to replace is empty");
  return budget_touch(call->vm, &arguments[2], 1, 1) &&
         split_text(call->vm, arguments[0], arguments[1], &parts) &&
         collection_text(call->vm, parts.items, parts.count, arguments[2].text, call->result);
}

static bool has_at_end(const BuiltinCall *call, bool first) {
  Value text = call->arguments[0], part = call->arguments[1];
  bool found = part.count <= text.count &&
               !memcmp(text.text + (first ? 0 : text.count - part.count), part.text, part.count);
  return budget_touch(call->vm, &part, 1, 1) && builtin_gives(call, value_bool(found));
}

static bool starts_with(const BuiltinCall *call) {
  return has_at_end(call, true);
}

static bool ends_with(const BuiltinCall *call) {
  return has_at_end(call, false);
}

static bool extract(const BuiltinCall *call) {
  Value text = call->arguments[0], pattern = call->arguments[1];
  Match match;
  if (!pattern_find(call->vm, pattern, text, 0, &match))
    return false;
  if (!match.found)
    return vm_raise(call->vm, FAULT_VALUE, "nothing in %s matches %s", vm_show(call->vm, text),
                    vm_show(call->vm, pattern));
  return builtin_copy_text(call->vm, text.text + match.group_start,
                           match.group_end - match.group_start, call->result);
}

static bool extract_all(const BuiltinCall *call) {
  Value text = call->arguments[0];
  *call->result = (Value){VALUE_LIST};
  for (size_t from = 0; from <= text.count;) {
    Match match;
    if (!pattern_find(call->vm, call->arguments[1], text, from, &match))
      return false;
    if (!match.found)
      break;
    if (!append_text(call->vm, call->result, text.text + match.group_start,
                     match.group_end - match.group_start))
      return false;
    bool moved = match.end > match.start && match.end > from;
    from = moved ? match.end : (size_t)(g_utf8_next_char(text.text + match.end) - text.text);
  }
  return true;
}

static bool url_encode(const BuiltinCall *call) {
  if (!budget_spend(call->vm, 10 + 2 * (uint64_t)call->arguments[0].count))
    return false;
  g_autofree char *encoded = g_uri_escape_string(call->arguments[0].text, nullptr, false);
  return builtin_copy_text(call->vm, encoded, strlen(encoded), call->result);
}

static bool base64(const BuiltinCall *call) {
  Value text = call->arguments[0];
  if (!budget_spend(call->vm, 10 + (uint64_t)text.count))
    return false;
  g_autofree char *encoded = g_base64_encode((const guchar *)text.text, text.count);
  return builtin_copy_text(call->vm, encoded, strlen(encoded), call->result);
}

static bool to_json(const BuiltinCall *call) {
  if (!budget_touch(call->vm, call->arguments, 1, 16))
    return false;
  *call->result = value_string(value_json_text(call->vm->arena, call->arguments[0]));
  return budget_spend(call->vm, 100) && budget_reserve(call->vm, call->result->count);
}

static bool parse_json(const BuiltinCall *call) {
  Value text = call->arguments[0];
  if (!budget_spend(call->vm, 100 + 8 * (uint64_t)text.count) ||
      !budget_reserve(call->vm, 16 * (uint64_t)text.count))
    return false;
  const char *flaw = value_parse_json(call->vm->arena, text, call->result);
  return !flaw ||
         vm_raise(call->vm, FAULT_VALUE, "%s is not JSON: %s", vm_show(call->vm, text), flaw);
}

static bool environment(const BuiltinCall *call) {
  const char *name = call->arguments[0].text, *text = g_getenv(name);
  if (!text && call->count == 1)
    return vm_raise(call->vm, FAULT_VALUE, "the environment variable %s is not set", name);
  *call->result = text ? value_from_bytes(call->vm->arena, text, strlen(text)) : call->arguments[1];
  return budget_spend(call->vm, 50) && budget_touch(call->vm, call->arguments, 1, 1) &&
         budget_reserve(call->vm, call->result->count);
}

const Builtin TEXT_BUILTINS[] = {
    {"ends_with", ends_with},
    {"env", environment},
    {"extract", extract},
    {"extract_all", extract_all},
    {"join", join},
    {"lower", lower},
    {"parse_json", parse_json},
    {"replace", replace},
    {"split", split},
    {"starts_with", starts_with},
    {"string", to_string},
    {"to_json", to_json},
    {"trim", trim},
    {"upper", upper},
    {"url_encode", url_encode},
    {"base64", base64},
    {},
};
