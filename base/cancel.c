#include "base/cancel.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <unistd.h>

struct Cancel {
  atomic_bool requested;
  int descriptor;
};

// A signal handler takes no argument, so this one pointer has to be static.
static Cancel *_Atomic raised_by_signals;
static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP};

Deadline deadline_after(int64_t milliseconds) {
  int64_t now = g_get_monotonic_time();
  return milliseconds >= (DEADLINE_NEVER - now) / 1000 ? DEADLINE_NEVER : now + milliseconds * 1000;
}

bool deadline_passed(Deadline deadline) {
  return g_get_monotonic_time() >= deadline;
}

int deadline_remaining(Deadline deadline) {
  int64_t left = deadline - g_get_monotonic_time();
  return left <= 0 ? 0 : (int)MIN((left - 1) / 1000 + 1, INT_MAX);
}

Cancel *cancel_create() {
  Cancel *cancel = g_new0(Cancel, 1);
  cancel->descriptor = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  if (cancel->descriptor < 0)
    g_error("eventfd: %s", g_strerror(errno));
  return cancel;
}

static void handle_ending_signals(void (*handler)(int)) {
  struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
  for (size_t i = 0; i < G_N_ELEMENTS(ending_signals); i++) {
    struct sigaction before;
    sigaction(ending_signals[i], nullptr, &before);
    if (ending_signals[i] != SIGHUP || before.sa_handler != SIG_IGN) // under nohup, go on
      sigaction(ending_signals[i], &action, nullptr);
  }
}

void cancel_free(Cancel *cancel) {
  if (!cancel)
    return;
  if (raised_by_signals == cancel) {
    handle_ending_signals(SIG_DFL);
    raised_by_signals = nullptr;
  }
  close(cancel->descriptor);
  g_free(cancel);
}

void cancel_request(Cancel *cancel) {
  int saved = errno;
  cancel->requested = true;
  eventfd_write(cancel->descriptor, 1);
  errno = saved;
}

bool cancel_requested(const Cancel *cancel) {
  return cancel && cancel->requested;
}

static void on_signal(int) {
  Cancel *cancel = raised_by_signals;
  if (!cancel || cancel->requested)
    _exit(130);
  cancel_request(cancel);
}

void cancel_on_signals(Cancel *cancel) {
  raised_by_signals = cancel;
  handle_ending_signals(on_signal);
  signal(SIGPIPE, SIG_IGN);
}

int cancel_descriptor(const Cancel *cancel) {
  return cancel ? cancel->descriptor : -1;
}

WaitResult cancel_poll(const Cancel *cancel, struct pollfd *descriptors, size_t count,
                       Deadline deadline) {
  struct pollfd all[16];
  g_assert(count < G_N_ELEMENTS(all));
  for (size_t i = 0; i < count; i++)
    all[i] = descriptors[i];
  all[count] = (struct pollfd){cancel_descriptor(cancel), POLLIN};
  for (;;) {
    int ready = poll(all, count + 1, deadline_remaining(deadline));
    if (cancel_requested(cancel))
      return WAIT_CANCELLED;
    if (ready > 0) {
      for (size_t i = 0; i < count; i++)
        descriptors[i].revents = all[i].revents;
      return WAIT_READY;
    }
    if (deadline_passed(deadline))
      return WAIT_TIMED_OUT;
  }
}
