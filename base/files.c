#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail(GError **error, int code) {
  g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(code), g_strerror(code));
  return false;
}

// The absolute path, with the links of its existing part resolved.
static char *resolve(const char *path) {
  char *real = realpath(path, nullptr);
  if (real)
    return real;
  g_autofree char *folder = g_path_get_dirname(path);
  if (g_str_equal(folder, path))
    return g_strdup(path);
  g_autofree char *real_folder = resolve(folder);
  g_autofree char *name = g_path_get_basename(path);
  return g_canonicalize_filename(name, real_folder);
}

struct Draft {
  int descriptor;
  int code;               // the errno of the first failure, or 0
  char *target, *interim; // both null if it is written in place
};

// Gives 0, or an errno.
static int open_beside(Draft *draft, const char *path, const struct stat *old) {
  if (g_str_has_suffix(path, "/"))
    return EISDIR;
  if (old && access(path, W_OK) != 0)
    return errno;
  draft->target = resolve(path);
  g_autofree char *folder = g_path_get_dirname(draft->target);
  if (g_mkdir_with_parents(folder, 0777) != 0)
    return errno;
  g_autofree char *interim = g_build_filename(folder, ".mbt-XXXXXX", nullptr);
  draft->descriptor = g_mkstemp_full(interim, O_WRONLY | O_CLOEXEC, 0666);
  if (draft->descriptor < 0)
    return errno;
  draft->interim = g_steal_pointer(&interim);
  if (old)
    fchmod(draft->descriptor, old->st_mode & 0777);
  return 0;
}

Draft *draft_open(const char *path) {
  Draft *draft = g_new0(Draft, 1);
  draft->descriptor = -1;
  struct stat old;
  bool exists = stat(path, &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    draft->descriptor = open(path, O_WRONLY | O_CLOEXEC);
    draft->code = draft->descriptor < 0 ? errno : 0;
  } else {
    draft->code = open_beside(draft, path, exists ? &old : nullptr);
  }
  return draft;
}

void draft_append(Draft *draft, const char *bytes, size_t length) {
  while (length > 0 && draft->code == 0) {
    ssize_t written = write(draft->descriptor, bytes, length);
    if (written >= 0) {
      bytes += written;
      length -= written;
    } else if (errno != EINTR) {
      draft->code = errno;
    }
  }
}

bool draft_commit(Draft *draft, GError **error) {
  if (draft->descriptor >= 0 && close(draft->descriptor) != 0 && draft->code == 0)
    draft->code = errno;
  draft->descriptor = -1;
  if (draft->code == 0 && draft->interim && rename(draft->interim, draft->target) != 0)
    draft->code = errno;
  if (draft->code != 0)
    return fail(error, draft->code);
  g_clear_pointer(&draft->interim, g_free);
  return true;
}

void draft_free(Draft *draft) {
  if (draft->descriptor >= 0)
    close(draft->descriptor);
  if (draft->interim)
    unlink(draft->interim);
  g_free(draft->interim);
  g_free(draft->target);
  g_free(draft);
}

bool file_write(const char *path, const char *bytes, size_t length, GError **error) {
  Draft *draft = draft_open(path);
  draft_append(draft, bytes, length);
  bool written = draft_commit(draft, error);
  draft_free(draft);
  return written;
}

bool file_same(const char *a, const char *b) {
  struct stat first, second;
  return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

char *path_relative(const char *folder, const char *path) {
  // The last name of `path` stays as it is: a script that is a link finds its own files beside the
  // link, not beside its target.
  g_autofree char *path_folder = g_path_get_dirname(path);
  g_autofree char *name = g_path_get_basename(path);
  g_autofree char *from = resolve(folder);
  g_autofree char *to = resolve(path_folder);
  g_auto(GStrv) ups = g_strsplit(from + 1, "/", -1);
  g_auto(GStrv) downs = g_strsplit(to + 1, "/", -1);

  size_t shared = 0;
  while (ups[shared] && downs[shared] && g_str_equal(ups[shared], downs[shared]))
    shared++;
  GString *way = g_string_new(nullptr);
  for (size_t i = shared; ups[i]; i++)
    g_string_append(way, "../");
  for (size_t i = shared; downs[i]; i++)
    g_string_append_printf(way, "%s/", downs[i]);
  return g_string_free(g_string_append(way, name), false);
}
