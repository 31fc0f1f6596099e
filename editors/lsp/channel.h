// JSON messages over a descriptor, each after a `Content-Length` header, as the Language Server
// Protocol frames them.
#pragma once

#include "base/json.h"

constexpr size_t MESSAGE_SIZE_LIMIT = 256 << 20;

typedef struct {
  int descriptor;
  GString *bytes; // read, and not yet taken
} Channel;

Channel channel_open(int descriptor);
void channel_close(Channel *channel);

// Reads once, which blocks if nothing has come. False at the end.
bool channel_fill(Channel *channel);

// False if no whole message has come. One that is not JSON, or has a wrong header, is null.
bool channel_take(Channel *channel, json_object **message);

// Sends the message, and frees it. If nobody listens, it is lost.
void channel_send(int descriptor, json_object *message);
