#include "editors/lsp/channel.h"

#include <errno.h>
#include <unistd.h>

static const char HEADER[] = "Content-Length:";
static constexpr size_t HEADER_LENGTH = sizeof HEADER - 1;
static constexpr size_t HEADERS_LIMIT = 4096;

Channel channel_open(int descriptor) {
  return (Channel){descriptor, g_string_new(nullptr)};
}

void channel_close(Channel *channel) {
  close(channel->descriptor);
  g_string_free(channel->bytes, true);
}

bool channel_fill(Channel *channel) {
  char piece[64 << 10];
  ssize_t count = TEMP_FAILURE_RETRY(read(channel->descriptor, piece, sizeof piece));
  g_string_append_len(channel->bytes, piece, MAX(count, 0));
  return count > 0;
}

// Dropping whatever precedes the header finds the next message after a damaged one.
static bool seek_header(GString *bytes) {
  size_t start = 0;
  while (start + HEADER_LENGTH <= bytes->len &&
         g_ascii_strncasecmp(bytes->str + start, HEADER, HEADER_LENGTH) != 0)
    start++;
  g_string_erase(bytes, 0, start);
  return bytes->len >= HEADER_LENGTH;
}

bool channel_take(Channel *channel, json_object **message) {
  GString *bytes = channel->bytes;
  if (!seek_header(bytes))
    return false;
  const char *blank = memmem(bytes->str, MIN(bytes->len, HEADERS_LIMIT), "\r\n\r\n", 4);
  if (!blank && bytes->len < HEADERS_LIMIT)
    return false;
  char *end;
  uint64_t length = g_ascii_strtoull(bytes->str + HEADER_LENGTH, &end, 10);
  *message = nullptr;
  if (!blank || end > blank || *end != '\r' || length > MESSAGE_SIZE_LIMIT) {
    g_string_erase(bytes, 0, HEADER_LENGTH);
    return true;
  }
  size_t start = blank + 4 - bytes->str;
  if (bytes->len < start + length)
    return false;
  *message = json_parse(bytes->str + start, length);
  g_string_erase(bytes, 0, start + length);
  return true;
}

void channel_send(int descriptor, json_object *message) {
  size_t length;
  const char *body = json_object_to_json_string_length(
      message, JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE, &length);
  g_autoptr(GString) frame = g_string_new(nullptr);
  g_string_printf(frame, "%s %zu\r\n\r\n", HEADER, length);
  g_string_append_len(frame, body, length);
  json_object_put(message);
  for (size_t sent = 0; sent < frame->len;) {
    ssize_t count = TEMP_FAILURE_RETRY(write(descriptor, frame->str + sent, frame->len - sent));
    if (count < 0)
      return;
    sent += count;
  }
}
