// A program that is killed outright cannot tidy up, so each child has a keeper: a fork of mbt that
// is the child's parent and adopts its orphans. The keeper holds one end of a socket. When the
// other end closes, because process_stop closed it or because mbt is dead, the keeper ends every
// descendant and removes the scratch folder. There is thus one way to stop, and every run uses it.
// Until then the keeper copies the child's output into memory that it shares with mbt.
//
// mbt has threads, so between fork and exec only system calls and plain computation are safe.
#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr size_t TAIL_SIZE = 4000;
constexpr size_t DESCRIPTOR_LIMIT = 8;

// The keeper writes it, and mbt reads it.
typedef struct {
  atomic_int status;
  atomic_size_t written;
  char tail[TAIL_SIZE]; // a ring
} Shared;

struct Process {
  pid_t keeper;
  int socket;
  Shared *shared;
};

typedef struct {
  const ProcessOptions *options;
  const char *program;
  char **environment;
  Shared *shared;
  int socket, output, signals;
  pid_t child;
} Keeper;

// Leaves `sources` open as 0, 1, 2 and so on, and nothing else.
static void arrange_descriptors(int *sources, int count) {
  for (int i = 0; i < count; i++)
    sources[i] = fcntl(sources[i], F_DUPFD, count);
  for (int i = 0; i < count; i++)
    dup2(sources[i], i);
  close_range(count, ~0U, 0);
}

[[noreturn]] static void become_child(const Keeper *keeper) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (int number = 1; number < NSIG; number++)
    signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  const ProcessOptions *options = keeper->options;
  if (!options->directory || chdir(options->directory) == 0)
    execve(keeper->program, (char **)options->arguments, keeper->environment);
  const char *reason = strerrordesc_np(errno);
  _exit(write(STDERR_FILENO, reason, strlen(reason)) < 0 ? 126 : 127);
}

static void copy_output(Keeper *keeper) {
  Shared *shared = keeper->shared;
  // A pipe holds 64 KiB. Taking no more leaves time for the rest, however much the child writes.
  for (size_t taken = 0; keeper->output >= 0 && taken <= 65536;) {
    size_t at = shared->written % TAIL_SIZE;
    ssize_t count = read(keeper->output, shared->tail + at, TAIL_SIZE - at);
    if (count == 0)
      keeper->output = -1;
    if (count <= 0)
      return;
    shared->written += count;
    taken += count;
  }
}

// False when no descendant is left.
static bool reap(Keeper *keeper) {
  struct signalfd_siginfo ignored;
  while (read(keeper->signals, &ignored, sizeof ignored) > 0)
    continue;
  int status;
  pid_t ended;
  while ((ended = waitpid(-1, &status, WNOHANG)) > 0)
    if (ended == keeper->child) {
      copy_output(keeper);
      keeper->shared->status = status;
      shutdown(keeper->socket, SHUT_WR);
    }
  return ended == 0;
}

// Signals the keeper's own children, and the groups that they are in. Their ids cannot have been
// reused, as only the keeper reaps them.
static void signal_descendants(const Keeper *keeper, int number) {
  char list[4096];
  int file = open("/proc/thread-self/children", O_RDONLY);
  ssize_t length = file < 0 ? 0 : read(file, list, sizeof list);
  if (file < 0)
    kill(-keeper->child, number);
  else
    close(file);
  pid_t child = 0, last_group = 0;
  for (ssize_t i = 0; i < length; i++) {
    if (list[i] != ' ') {
      child = child * 10 + (list[i] - '0');
      continue;
    }
    pid_t group = getpgid(child);
    if (group <= 1 || group == getpid())
      kill(child, number);
    else if (group != last_group)
      kill(-group, number);
    last_group = group;
    child = 0;
  }
}

// Waits for output or for a child to end. True if mbt's end of the socket has closed.
static bool attend(Keeper *keeper, bool watch_socket, Deadline deadline) {
  struct pollfd events[] = {{watch_socket ? keeper->socket : -1, POLLIN},
                            {keeper->output, POLLIN},
                            {keeper->signals, POLLIN}};
  cancel_poll(nullptr, events, G_N_ELEMENTS(events), deadline);
  copy_output(keeper);
  return events[0].revents;
}

static void end_descendants(Keeper *keeper) {
  Deadline patience = deadline_after(keeper->options->grace);
  if (keeper->options->grace)
    signal_descendants(keeper, SIGTERM);
  while (reap(keeper) && !deadline_passed(patience))
    attend(keeper, false, patience);
  // Each round may orphan more. What cannot be killed, such as another user's, is given up on.
  for (patience = deadline_after(10'000); reap(keeper) && !deadline_passed(patience);) {
    signal_descendants(keeper, SIGKILL);
    attend(keeper, false, deadline_after(50));
  }
}

[[noreturn]] static void become_keeper(Keeper *keeper) {
  setsid();
  signal(SIGCHLD, SIG_DFL);
  prctl(PR_SET_NAME, "keeper");
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  int output[2];
  if (pipe(output) < 0)
    _exit(1);
  // The child's descriptors come first, and then the keeper's two.
  int sources[DESCRIPTOR_LIMIT + 5] = {open("/dev/null", O_RDWR), output[1], output[1]};
  int count = 3;
  for (size_t i = 0; i < keeper->options->descriptor_count; i++)
    sources[count++] = keeper->options->descriptors[i];
  sources[count] = keeper->socket;
  sources[count + 1] = output[0];
  arrange_descriptors(sources, count + 2);
  keeper->socket = count;
  keeper->output = count + 1;
  fcntl(keeper->socket, F_SETFD, FD_CLOEXEC);
  fcntl(keeper->output, F_SETFD, FD_CLOEXEC);
  fcntl(keeper->output, F_SETFL, O_NONBLOCK);

  keeper->child = _Fork();
  if (keeper->child == 0)
    become_child(keeper);
  if (keeper->child > 0) {
    close_range(1, count - 1, 0);
    sigset_t endings;
    sigemptyset(&endings);
    sigaddset(&endings, SIGCHLD);
    keeper->signals = signalfd(-1, &endings, SFD_NONBLOCK | SFD_CLOEXEC);
    while (!attend(keeper, true, DEADLINE_NEVER))
      reap(keeper);
    end_descendants(keeper);
  }
  if (keeper->options->scratch)
    execl("/bin/rm", "rm", "-rf", "--", keeper->options->scratch, nullptr);
  _exit(0);
}

static char **extended_environment(const char *const *additions) {
  char **environment = g_get_environ();
  for (; additions && *additions; additions++) {
    g_auto(GStrv) parts = g_strsplit(*additions, "=", 2);
    environment = g_environ_setenv(environment, parts[0], parts[1] ? parts[1] : "", true);
  }
  return environment;
}

static Process *refuse(const ProcessOptions *options, GSpawnError code, int reason,
                       GError **error) {
  g_set_error(error, G_SPAWN_ERROR, code, "cannot start %s: %s", options->arguments[0],
              g_strerror(reason));
  const char *removal[] = {"/bin/rm", "-rf", "--", options->scratch, nullptr};
  if (options->scratch)
    g_spawn_sync(nullptr, (char **)removal, nullptr, G_SPAWN_DEFAULT, nullptr, nullptr, nullptr,
                 nullptr, nullptr, nullptr);
  return nullptr;
}

Process *process_start(const ProcessOptions *options, GError **error) {
  g_assert(options->descriptor_count <= DESCRIPTOR_LIMIT);
  g_autofree char *program = g_find_program_in_path(options->arguments[0]);
  if (!program)
    return refuse(options, G_SPAWN_ERROR_NOENT, ENOENT, error);
  int sockets[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) < 0)
    return refuse(options, G_SPAWN_ERROR_FAILED, errno, error);
  Shared *shared =
      mmap(nullptr, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED)
    g_error("mmap: %s", g_strerror(errno));
  shared->status = SIGKILL; // what it is if the keeper itself is killed
  g_auto(GStrv) environment = extended_environment(options->environment);

  // The keeper never unblocks a signal.
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  pid_t keeper = _Fork();
  if (keeper == 0)
    become_keeper(&(Keeper){options, program, environment, shared, .socket = sockets[1]});
  int reason = errno;
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  close(sockets[1]);
  if (keeper < 0) {
    close(sockets[0]);
    munmap(shared, sizeof *shared);
    return refuse(options, G_SPAWN_ERROR_FORK, reason, error);
  }
  return g_memdup2(&(Process){keeper, sockets[0], shared}, sizeof(Process));
}

void process_stop(Process *process) {
  if (!process)
    return;
  close(process->socket);
  while (waitpid(process->keeper, nullptr, 0) < 0 && errno == EINTR)
    continue;
  munmap(process->shared, sizeof *process->shared);
  g_free(process);
}

int process_descriptor(const Process *process) {
  return process->socket;
}

bool process_wait(const Process *process, Deadline deadline, const Cancel *cancel) {
  return cancel_poll(cancel, &(struct pollfd){process->socket, POLLIN}, 1, deadline) == WAIT_READY;
}

int process_status(const Process *process) {
  return process->shared->status;
}

char *process_ending(const Process *process) {
  int status = process_status(process);
  if (WIFEXITED(status))
    return g_strdup_printf("exited with status %d", WEXITSTATUS(status));
  const char *name = sigabbrev_np(WTERMSIG(status));
  return name ? g_strdup_printf("was killed by SIG%s", name)
              : g_strdup_printf("was killed by signal %d", WTERMSIG(status));
}

char *process_output(const Process *process) {
  size_t written = process->shared->written, length = MIN(written, TAIL_SIZE);
  char bytes[TAIL_SIZE];
  for (size_t i = 0; i < length; i++)
    bytes[i] = process->shared->tail[(written - length + i) % TAIL_SIZE];
  // Half a word may be half a secret, which no mask would find.
  const char *start = bytes;
  if (written > length) {
    const char *gap = memchr(bytes, '\n', length - 1) ?: memchr(bytes, ' ', length);
    start = gap ? gap + 1 : bytes + length;
  }
  return g_strchomp(g_utf8_make_valid(start, bytes + length - start));
}
