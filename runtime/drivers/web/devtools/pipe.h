// Chromium's DevTools pipe: JSON messages, each ended by a NUL.
#pragma once

#include "base/process.h"
#include "runtime/drivers/web/wire.h"

typedef struct Pipe Pipe;

// Takes over both the browser and the socket.
Pipe *pipe_open(Process *process, int socket);

// Ends the browser. `pipe` may be null.
void pipe_close(Pipe *pipe);

// Queues a command, and gives its id. `session` is null for the browser itself. The format gives
// the members of its parameters. Commands leave together, when a message is next awaited.
[[gnu::format(printf, 4, 0)]] int pipe_send(Pipe *pipe, const char *session, const char *method,
                                            const char *format, va_list values);

// Sends what it can without waiting.
void pipe_flush(Pipe *pipe);

typedef enum { PIPE_MESSAGE, PIPE_SILENT, PIPE_CLOSED, PIPE_CANCELLED } PipeResult;

// The caller owns the message.
PipeResult pipe_receive(Pipe *pipe, Deadline deadline, const Cancel *cancel, json_object **message);

// Of a pipe that has closed: how the browser ended, and its last words.
const char *pipe_ending(Pipe *pipe, Arena *arena);
