#include "base/files.h"
#include "runtime/run/serve.h"

#include <netinet/in.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
  char *folder;
  Server *server;
  int port;
} Site;

static void set_up(Site *site, const void *) {
  g_autofree char *parent =
      g_build_filename(g_getenv("SCRATCH") ?: g_get_tmp_dir(), "serve-XXXXXX", nullptr);
  site->folder = g_build_filename(g_mkdtemp(parent), "site", nullptr);
  const char *files[] = {"index.html",  "docs/index.html", "app.MJS",           "café 1.css",
                         "module.wasm", "../outside.txt",  "../site-2/near.txt"};
  g_mkdir_with_parents(site->folder, 0700);
  g_assert_cmpint(chdir(site->folder), ==, 0);
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
    g_assert_true(file_write(files[i], files[i], strlen(files[i]), nullptr));
  g_assert_cmpint(symlink("../outside.txt", "link.txt") | symlink("..", "up") |
                      symlink("docs/index.html", "alias.html") | mkfifo("pipe", 0600),
                  ==, 0);
  site->server = server_start(site->folder, listen_on_free_port(&site->port, nullptr), nullptr);
  g_assert_nonnull(site->server);
}

static void tear_down(Site *site, const void *) {
  server_stop(site->server);
  g_free(site->folder);
}

static void assert_reply(const Site *site, const char *request, const char *header,
                         const char *pattern) {
  int peer = socket(AF_INET, SOCK_STREAM, 0);
  g_assert(peer >= 0);
  struct sockaddr_in address = {AF_INET, htons(site->port), {htonl(INADDR_LOOPBACK)}};
  g_assert_cmpint(connect(peer, (struct sockaddr *)&address, sizeof address), ==, 0);
  dprintf(peer, "%s HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n%s\r\n", request, header);
  char reply[2000] = {};
  g_assert_cmpint(recv(peer, reply, sizeof reply - 1, MSG_WAITALL), >, 0);
  close(peer);
  if (!g_pattern_match_simple(pattern, reply))
    g_error("%s got\n%s", request, reply);
}

static void test_files(Site *site, const void *) {
  assert_reply(site, "GET /", "", "* 200 *text/html; charset=utf-8*\nindex.html");
  assert_reply(site, "GET /docs/?a=1", "", "* 200 *\ndocs/index.html");
  assert_reply(site, "GET /app.MJS", "", "* 200 *text/javascript*");
  assert_reply(site, "GET /caf%C3%A9%201.css", "", "* 200 *text/css*");
  assert_reply(site, "HEAD /module.wasm", "", "* 200 *application/wasm*\r\n\r\n");
  assert_reply(site, "GET /alias.html", "", "* 200 *\ndocs/index.html");
  assert_reply(site, "GET /docs?a=b%20c", "", "* 302 *Location: ./docs/?a=b%20c\r\n*");
  assert_reply(site, "GET /none", "", "* 404 *");
  assert_reply(site, "POST /", "", "* 405 *");
}

static void test_ranges(Site *site, const void *) {
  assert_reply(site, "GET /", "Range: bytes=6-\r\n", "* 206 *bytes 6-9/10*\r\n\r\nhtml");
  assert_reply(site, "GET /", "Range: bytes=1-2\r\n", "* 206 *\r\n\r\nnd");
  assert_reply(site, "GET /", "Range: bytes=50-\r\n", "* 200 *\r\n\r\nindex.html");
}

static void test_nothing_outside(Site *site, const void *) {
  const char *requests[] = {
      "GET /../outside.txt",
      "GET /%2e%2e/outside.txt",
      "GET /docs/..%2f..%2foutside.txt",
      "GET /../site-2/near.txt",
      "GET /link.txt",
      "GET /up/outside.txt",
      "GET /up",
      "GET /pipe",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(requests); i++)
    assert_reply(site, requests[i], "", "* 404 *");
}

static void test_loopback() {
  int port, listener = listen_on_free_port(&port, nullptr);
  struct sockaddr_in address = {};
  g_assert_cmpint(getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}),
                  ==, 0);
  g_assert_cmphex(ntohl(address.sin_addr.s_addr), ==, INADDR_LOOPBACK);
  close(listener);
}

int main(int count, char **words) {
  g_test_init(&count, &words, nullptr);
  g_test_add("/serve/files", Site, nullptr, set_up, test_files, tear_down);
  g_test_add("/serve/ranges", Site, nullptr, set_up, test_ranges, tear_down);
  g_test_add("/serve/nothing-outside", Site, nullptr, set_up, test_nothing_outside, tear_down);
  g_test_add_func("/serve/loopback", test_loopback);
  return g_test_run();
}
