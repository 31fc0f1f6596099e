// Ending a wait early: a flag that any thread or signal handler can raise, and deadlines.
#pragma once

#include <glib.h>
#include <poll.h>
#include <stdint.h>

// A time on g_get_monotonic_time's clock.
typedef int64_t Deadline;
constexpr Deadline DEADLINE_NEVER = INT64_MAX;

Deadline deadline_after(int64_t milliseconds);
bool deadline_passed(Deadline deadline);

// The milliseconds left, rounded up; 0 once it has passed.
int deadline_remaining(Deadline deadline);

// Wherever a `const Cancel *` is taken, null is a flag that is never raised.
typedef struct Cancel Cancel;

Cancel *cancel_create();
void cancel_free(Cancel *cancel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cancel, cancel_free)

// Raises the flag for good. Safe in a signal handler.
void cancel_request(Cancel *cancel);
bool cancel_requested(const Cancel *cancel);

// Makes SIGINT, SIGTERM and SIGHUP raise the flag, until it is freed; a second signal ends the
// program at once. SIGPIPE is ignored from here on, so that a dead child is an EPIPE.
void cancel_on_signals(Cancel *cancel);

// A descriptor that is readable once the flag is raised; -1 for null, which poll() skips.
int cancel_descriptor(const Cancel *cancel);

typedef enum { WAIT_READY, WAIT_TIMED_OUT, WAIT_CANCELLED } WaitResult;

// poll(), until one of at most 15 descriptors has `revents`. With none, it pauses.
WaitResult cancel_poll(const Cancel *cancel, struct pollfd *descriptors, size_t count,
                       Deadline deadline);
