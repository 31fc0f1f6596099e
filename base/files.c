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

// Gives 0, or the errno of the first failure.
static int write_and_close(int descriptor, const char *bytes, size_t length) {
  int code = 0;
  while (length > 0 && code == 0) {
    ssize_t written = write(descriptor, bytes, length);
    if (written >= 0) {
      bytes += written;
      length -= written;
    } else if (errno != EINTR) {
      code = errno;
    }
  }
  return close(descriptor) != 0 && code == 0 ? errno : code;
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

bool file_write(const char *path, const char *bytes, size_t length, GError **error) {
  struct stat old;
  bool exists = stat(path, &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    int code = descriptor < 0 ? errno : write_and_close(descriptor, bytes, length);
    return code == 0 || fail(error, code);
  }
  if (g_str_has_suffix(path, "/"))
    return fail(error, EISDIR);
  if (exists && access(path, W_OK) != 0)
    return fail(error, errno);

  g_autofree char *target = resolve(path);
  g_autofree char *folder = g_path_get_dirname(target);
  if (g_mkdir_with_parents(folder, 0777) != 0)
    return fail(error, errno);
  g_autofree char *draft = g_build_filename(folder, ".mbt-XXXXXX", nullptr);
  int descriptor = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, 0666);
  if (descriptor < 0)
    return fail(error, errno);
  if (exists)
    fchmod(descriptor, old.st_mode & 0777);
  int code = write_and_close(descriptor, bytes, length);
  if (code == 0 && rename(draft, target) != 0)
    code = errno;
  if (code != 0)
    unlink(draft);
  return code == 0 || fail(error, code);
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
