// Folders are watched, not files, since editors save by renaming a new file into place.
#include "cli/watch.h"

#include <errno.h>
#include <sys/inotify.h>
#include <unistd.h>

// Saving or building changes several files. They count as one change until this many milliseconds
// pass without another.
constexpr int QUIET_TIME = 100;
constexpr guint FOLDER_LIMIT = 4000;

typedef struct {
  char *path;
  WatchScope scope;
} Folder;

struct Watch {
  int descriptor;
  GHashTable *folders; // by inotify's number
  GPtrArray *outputs;
  char *pending; // a file that changed during the last run, or null
};

static void folder_free(void *self) {
  g_free(((Folder *)self)->path);
  g_free(self);
}

Watch *watch_create(const char *const *outputs, GError **error) {
  int descriptor = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
  if (descriptor < 0) {
    g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(errno), g_strerror(errno));
    return nullptr;
  }
  Watch watch = {descriptor, g_hash_table_new_full(nullptr, nullptr, nullptr, folder_free),
                 g_ptr_array_new_with_free_func(g_free)};
  for (; *outputs; outputs++)
    g_ptr_array_add(watch.outputs, g_canonicalize_filename(*outputs, nullptr));
  return g_memdup2(&watch, sizeof watch);
}

void watch_free(Watch *watch) {
  close(watch->descriptor);
  g_hash_table_unref(watch->folders);
  g_ptr_array_unref(watch->outputs);
  g_free(watch);
}

static bool is_left_out(const Watch *watch, const char *path, const char *name) {
  g_autofree char *whole = g_canonicalize_filename(path, nullptr);
  return *name == '.' || *name == '#' || g_str_has_suffix(name, "~") ||
         g_str_equal(name, "node_modules") ||
         g_ptr_array_find_with_equal_func(watch->outputs, whole, g_str_equal, nullptr);
}

void watch_folder(Watch *watch, const char *path, WatchScope scope) {
  int number = inotify_add_watch(watch->descriptor, path,
                                 IN_ONLYDIR | IN_CLOSE_WRITE | IN_MOVE | IN_DELETE | IN_CREATE);
  const Folder *known = g_hash_table_lookup(watch->folders, GINT_TO_POINTER(number));
  if (number < 0 || (known && known->scope >= scope))
    return;
  g_hash_table_insert(watch->folders, GINT_TO_POINTER(number),
                      g_memdup2(&(Folder){g_strdup(path), scope}, sizeof(Folder)));
  g_autoptr(GDir) entries = g_dir_open(path, 0, nullptr);
  for (const char *name; entries && g_hash_table_size(watch->folders) < FOLDER_LIMIT &&
                         (name = g_dir_read_name(entries));) {
    g_autofree char *inner = g_build_filename(path, name, nullptr);
    if (!is_left_out(watch, inner, name) && !g_file_test(inner, G_FILE_TEST_IS_SYMLINK))
      watch_folder(watch, inner, scope);
  }
}

void watch_beside(Watch *watch, const char *path, WatchScope scope) {
  g_autofree char *folder = g_path_get_dirname(path);
  watch_folder(watch, folder, scope);
}

// The path of the file, if the event counts.
static char *changed_file(Watch *watch, const struct inotify_event *event, bool idle) {
  const Folder *folder = g_hash_table_lookup(watch->folders, GINT_TO_POINTER(event->wd));
  if (!folder || event->len == 0)
    return nullptr;
  g_autofree char *path = g_build_filename(folder->path, event->name, nullptr);
  if (is_left_out(watch, path, event->name))
    return nullptr;
  if (event->mask & IN_ISDIR) {
    watch_folder(watch, path, folder->scope);
    return nullptr;
  }
  // A script that saves a screenshot into the folder that it serves must not run for ever.
  bool counts = (idle && folder->scope >= WATCH_IDLE) ||
                (folder->scope == WATCH_ALL && !g_str_has_suffix(path, ".png")) ||
                g_regex_match_simple("\\.(mbt|lua|csv|tsv)$", path, G_REGEX_RAW, 0);
  return counts ? g_steal_pointer(&path) : nullptr;
}

// Reads all the events that have come. Gives the first file whose change counts, or null.
static char *take_changes(Watch *watch, bool idle) {
  char *first = nullptr;
  alignas(struct inotify_event) char events[16384];
  for (ssize_t size; (size = read(watch->descriptor, events, sizeof events)) > 0;)
    for (ssize_t at = 0; at < size;) {
      const struct inotify_event *event = (void *)(events + at);
      g_autofree char *path = changed_file(watch, event, idle);
      first = first ?: g_steal_pointer(&path);
      at += (ssize_t)(sizeof *event + event->len);
    }
  return first;
}

void watch_end_run(Watch *watch) {
  watch->pending = take_changes(watch, false);
}

char *watch_wait(Watch *watch, const Cancel *cancel) {
  g_autofree char *first = g_steal_pointer(&watch->pending);
  Deadline deadline = first ? deadline_after(QUIET_TIME) : DEADLINE_NEVER;
  WaitResult result;
  while ((result = cancel_poll(cancel, &(struct pollfd){watch->descriptor, POLLIN}, 1, deadline)) ==
         WAIT_READY) {
    g_autofree char *path = take_changes(watch, true);
    if (path)
      deadline = deadline_after(QUIET_TIME);
    first = first ?: g_steal_pointer(&path);
  }
  return result == WAIT_CANCELLED ? nullptr : g_steal_pointer(&first);
}
