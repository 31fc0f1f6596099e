#include "runtime/drivers/web/devtools/pipe.h"

#include "runtime/drivers/web/programs.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

constexpr size_t READ_SIZE = 65536;

struct Pipe {
  Process *process;
  int socket, last_id;
  GString *outgoing, *incoming;
  size_t taken, searched; // of `incoming`: what has been parsed, and what is known to have no NUL
};

Pipe *pipe_open(Process *process, int socket) {
  Pipe *pipe = g_new(Pipe, 1);
  *pipe = (Pipe){process, socket, 0, g_string_new(nullptr), g_string_new(nullptr)};
  return pipe;
}

void pipe_close(Pipe *pipe) {
  if (!pipe)
    return;
  process_stop(pipe->process);
  close(pipe->socket);
  g_string_free(pipe->outgoing, true);
  g_string_free(pipe->incoming, true);
  g_free(pipe);
}

int pipe_send(Pipe *pipe, const char *session, const char *method, const char *format,
              va_list values) {
  pipe->last_id = pipe->last_id % INT_MAX + 1;
  g_string_append_printf(pipe->outgoing, "{\"id\":%d,\"method\":\"%s\",", pipe->last_id, method);
  if (session)
    g_string_append_printf(pipe->outgoing, "\"sessionId\":\"%s\",", session);
  g_string_append(pipe->outgoing, "\"params\":{");
  if (format)
    g_string_append_vprintf(pipe->outgoing, format, values);
  g_string_append_len(pipe->outgoing, "}}", 3);
  return pipe->last_id;
}

// A failure to send shows itself as the end of what there is to read.
void pipe_flush(Pipe *pipe) {
  if (!pipe->outgoing->len)
    return;
  ssize_t sent =
      send(pipe->socket, pipe->outgoing->str, pipe->outgoing->len, MSG_DONTWAIT | MSG_NOSIGNAL);
  if (sent > 0)
    g_string_erase(pipe->outgoing, 0, sent);
}

static json_object *take_message(Pipe *pipe) {
  GString *incoming = pipe->incoming;
  for (const char *end;
       (end = memchr(incoming->str + pipe->searched, 0, incoming->len - pipe->searched));) {
    const char *start = incoming->str + pipe->taken;
    pipe->taken = pipe->searched = end + 1 - incoming->str;
    json_object *message = json_parse(start, end - start);
    if (message)
      return message;
  }
  g_string_erase(incoming, 0, (gssize)pipe->taken);
  pipe->taken = 0;
  pipe->searched = incoming->len;
  return nullptr;
}

PipeResult pipe_receive(Pipe *pipe, Deadline deadline, const Cancel *cancel,
                        json_object **message) {
  while (!(*message = take_message(pipe))) {
    pipe_flush(pipe);
    // The browser's other processes may keep the socket open after it has died.
    struct pollfd events[] = {{pipe->socket, POLLIN | (pipe->outgoing->len ? POLLOUT : 0)},
                              {process_descriptor(pipe->process), POLLIN}};
    WaitResult result = cancel_poll(cancel, events, G_N_ELEMENTS(events), deadline);
    if (result != WAIT_READY)
      return result == WAIT_CANCELLED ? PIPE_CANCELLED : PIPE_SILENT;
    size_t length = pipe->incoming->len;
    g_string_set_size(pipe->incoming, length + READ_SIZE);
    ssize_t count = recv(pipe->socket, pipe->incoming->str + length, READ_SIZE, MSG_DONTWAIT);
    bool closed = count == 0 || (count < 0 && (errno != EAGAIN || events[1].revents));
    g_string_truncate(pipe->incoming, length + MAX(count, 0));
    if (closed)
      return PIPE_CLOSED;
  }
  return PIPE_MESSAGE;
}

const char *pipe_ending(Pipe *pipe, Arena *arena) {
  bool ended = process_wait(pipe->process, deadline_after(1000), nullptr);
  g_autofree char *ending = ended ? process_ending(pipe->process) : g_strdup("closed its pipe");
  g_autofree char *output = process_output(pipe->process);
  // What a browser wrote long before it was killed would only mislead.
  bool killed = ended && g_str_has_suffix(ending, "SIGKILL");
  return arena_printf(arena, "%s%s", ending, killed ? "" : program_last_words(arena, output));
}
