#include "runtime/output/json.h"

static bool is_array(const json_object *value) {
  return json_object_is_type(value, json_type_array);
}

static bool is_object(const json_object *value) {
  return json_object_is_type(value, json_type_object);
}

// Whether a container has an object among its members, or first in an array among them.
static bool holds_records(json_object *value) {
  if (is_array(value))
    return is_object(json_object_array_get_idx(value, 0));
  json_object_iter member;
  json_object_object_foreachC (value, member) {
    if (is_object(member.val) || (is_array(member.val) && holds_records(member.val)))
      return true;
  }
  return false;
}

static void write_scalar(GString *out, json_object *value) {
  g_string_append(out, json_object_to_json_string_ext(value, JSON_C_TO_STRING_NOSLASHESCAPE));
}

// `depth` is negative in a container that stays on one line.
static void write_gap(GString *out, int depth, bool after_member) {
  if (after_member)
    g_string_append(out, depth < 0 ? ", " : ",");
  if (depth >= 0)
    g_string_append_printf(out, "\n%*s", 2 * depth, "");
}

// `key` is a string to reuse, since json-c escapes only what it holds.
static void write_value(GString *out, json_object *value, int depth, json_object *key) {
  if (!is_array(value) && !is_object(value)) {
    write_scalar(out, value);
    return;
  }
  int inner = depth >= 0 && holds_records(value) ? depth + 1 : -1;
  g_string_append_c(out, is_array(value) ? '[' : '{');
  if (is_array(value)) {
    for (size_t i = 0; i < json_object_array_length(value); i++) {
      write_gap(out, inner, i > 0);
      write_value(out, json_object_array_get_idx(value, i), inner, key);
    }
  } else {
    json_object_iter member;
    json_object_object_foreachC (value, member) {
      write_gap(out, inner, member.entry != lh_table_head(json_object_get_object(value)));
      json_object_set_string(key, member.key);
      write_scalar(out, key);
      g_string_append(out, ": ");
      write_value(out, member.val, inner, key);
    }
  }
  if (inner >= 0)
    write_gap(out, depth, false);
  g_string_append_c(out, is_array(value) ? ']' : '}');
}

void json_write_part(GString *out, json_object *value, int depth) {
  g_autoptr(json_object) key = json_object_new_string("");
  write_value(out, value, depth, key);
}

void json_write(GString *out, json_object *document) {
  json_write_part(out, document, 0);
  g_string_append_c(out, '\n');
}
