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
  bool all_files;
} Folder;

struct Watch {
  int descriptor;
  GHashTable *folders; // by inotify's number
  GPtrArray *outputs;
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

static void add_folder(Watch *watch, const char *path, bool all_files) {
  int number = inotify_add_watch(watch->descriptor, path,
                                 IN_ONLYDIR | IN_CLOSE_WRITE | IN_MOVE | IN_DELETE | IN_CREATE);
  const Folder *known = g_hash_table_lookup(watch->folders, GINT_TO_POINTER(number));
  if (number < 0 || (known && known->all_files >= all_files))
    return;
  g_hash_table_insert(watch->folders, GINT_TO_POINTER(number),
                      g_memdup2(&(Folder){g_strdup(path), all_files}, sizeof(Folder)));
  g_autoptr(GDir) entries = g_dir_open(path, 0, nullptr);
  for (const char *name; entries && g_hash_table_size(watch->folders) < FOLDER_LIMIT &&
                         (name = g_dir_read_name(entries));) {
    g_autofree char *inner = g_build_filename(path, name, nullptr);
    if (!is_left_out(watch, inner, name) && !g_file_test(inner, G_FILE_TEST_IS_SYMLINK))
      add_folder(watch, inner, all_files);
  }
}

void watch_script(Watch *watch, const char *path) {
  g_autofree char *folder = g_path_get_dirname(path);
  add_folder(watch, folder, false);
}

void watch_folder(Watch *watch, const char *folder) {
  add_folder(watch, folder, true);
}

// The path of the file, if the event counts.
static char *changed_file(Watch *watch, const struct inotify_event *event) {
  const Folder *folder = g_hash_table_lookup(watch->folders, GINT_TO_POINTER(event->wd));
  if (!folder || event->len == 0)
    return nullptr;
  g_autofree char *path = g_build_filename(folder->path, event->name, nullptr);
  if (is_left_out(watch, path, event->name))
    return nullptr;
  if (event->mask & IN_ISDIR) {
    add_folder(watch, path, folder->all_files);
    return nullptr;
  }
  // A script that saves a screenshot into the folder that it serves must not run for ever.
  bool counts = folder->all_files
                    ? !g_str_has_suffix(path, ".png")
                    : g_regex_match_simple("\\.(mbt|lua|csv|tsv)$", path, G_REGEX_RAW, 0);
  return counts ? g_steal_pointer(&path) : nullptr;
}

char *watch_wait(Watch *watch, const Cancel *cancel) {
  g_autofree char *first = nullptr;
  Deadline deadline = DEADLINE_NEVER;
  WaitResult result;
  while ((result = cancel_poll(cancel, &(struct pollfd){watch->descriptor, POLLIN}, 1, deadline)) ==
         WAIT_READY) {
    alignas(struct inotify_event) char events[16384];
    ssize_t size = read(watch->descriptor, events, sizeof events);
    for (ssize_t at = 0; at < size;) {
      const struct inotify_event *event = (void *)(events + at);
      g_autofree char *path = changed_file(watch, event);
      if (path)
        deadline = deadline_after(QUIET_TIME);
      first = first ?: g_steal_pointer(&path);
      at += (ssize_t)(sizeof *event + event->len);
    }
  }
  return result == WAIT_CANCELLED ? nullptr : g_steal_pointer(&first);
}
