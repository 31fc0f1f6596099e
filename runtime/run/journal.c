#include "runtime/run/journal.h"

#include <errno.h>
#include <stdio.h>

struct Journal {
  FILE *file;
  Mask *mask;
  JournalReader *reader;
  void *self;
};

static bool system_error(GError **error) {
  int code = errno;
  g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(code), g_strerror(code));
  return false;
}

Journal *journal_create(const char *path, Mask *mask, JournalReader *reader, void *self,
                        GError **error) {
  FILE *file = nullptr;
  if (path) {
    g_autofree char *folder = g_path_get_dirname(path);
    file = g_mkdir_with_parents(folder, 0777) < 0 ? nullptr : fopen(path, "we");
    if (!file) {
      system_error(error);
      return nullptr;
    }
  }
  return g_memdup2(&(Journal){file, mask, reader, self}, sizeof(Journal));
}

void journal_free(Journal *journal) {
  if (journal && journal->file)
    fclose(journal->file);
  g_free(journal);
}

// A secret such as "test" must not garble the words that give a record its meaning.
static bool is_structure(const char *field) {
  static const char *const FIELDS[] = {"record", "status", "started", "screenshot", nullptr};
  return g_strv_contains(FIELDS, field);
}

static void mask_value(Mask *mask, json_object *value, bool statuses) {
  if (json_object_is_type(value, json_type_string) && !statuses) {
    g_autofree char *masked = mask_apply(mask, json_object_get_string(value));
    if (masked)
      json_object_set_string(value, masked);
  } else if (json_object_is_type(value, json_type_array)) {
    for (size_t i = 0; i < json_object_array_length(value); i++)
      mask_value(mask, json_object_array_get_idx(value, i), statuses);
  } else if (json_object_is_type(value, json_type_object)) {
    json_object_object_foreach(value, field, inner) {
      if (!is_structure(field) || !json_object_is_type(inner, json_type_string))
        mask_value(mask, inner, g_str_equal(field, "transitions"));
    }
  }
}

bool journal_append(Journal *journal, json_object *record, GError **error) {
  if (!mask_is_empty(journal->mask))
    mask_value(journal->mask, record, false);
  bool written = true;
  if (journal->file) {
    const char *line = json_object_to_json_string_ext(record, JSON_C_TO_STRING_PLAIN |
                                                                  JSON_C_TO_STRING_NOSLASHESCAPE);
    if (fprintf(journal->file, "%s\n", line) < 0 || fflush(journal->file) != 0)
      written = system_error(error);
  }
  if (journal->reader)
    journal->reader(journal->self, record);
  json_object_put(record);
  return written;
}

static bool check_record(json_object *record, size_t line, GError **error) {
  if (line == 1 && !record_is(record, "run"))
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, "it is not a journal of mbt");
  else if (line == 1 && json_get_number(record, "version") > JOURNAL_VERSION)
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, "a later release of mbt wrote it");
  else if (record_is(record, ""))
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, "line %zu is damaged", line);
  else
    return true;
  return false;
}

bool journal_read(const char *path, JournalReader *reader, void *self, GError **error) {
  FILE *file = fopen(path, "re");
  if (!file)
    return system_error(error);
  g_autofree char *text = nullptr;
  size_t capacity = 0, line = 0;
  bool sound = true;
  for (ssize_t length; sound && (length = getline(&text, &capacity, file)) > 0;) {
    const char *start = line == 0 && g_str_has_prefix(text, "\uFEFF") ? text + 3 : text;
    if (!start[strspn(start, " \t\r\n")])
      continue;
    // The deepest values are the arguments of events.
    json_tokener *tokener = json_tokener_new_ex(1000);
    g_autoptr(json_object) record = json_tokener_parse_ex(tokener, start, -1);
    json_tokener_free(tokener);
    if (!record && line > 0 && text[length - 1] != '\n')
      break;
    sound = check_record(record, ++line, error);
    if (sound)
      reader(self, record);
  }
  if (sound && ferror(file))
    sound = system_error(error);
  else if (sound && line == 0)
    sound = check_record(nullptr, 1, error);
  fclose(file);
  return sound;
}

bool record_is(const json_object *record, const char *kind) {
  return g_str_equal(json_get_text(record, "record"), kind);
}
