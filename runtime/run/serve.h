// A web server for one folder. It listens on loopback, and serves nothing from outside the folder,
// whatever `..` or a symbolic link may say.
#pragma once

#include <glib.h>

// A socket that listens on a free loopback port, or -1.
int listen_on_free_port(int *port, GError **error);

typedef struct Server Server;

// Takes over `listener`, even if it fails, and answers from a thread of its own.
Server *server_start(const char *folder, int listener, GError **error);

// `server` may be null.
void server_stop(Server *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Server, server_stop)
