#include "base/process.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static Process *shell(const char *script, ProcessOptions options) {
  options.arguments = (const char *[]){"sh", "-c", script, nullptr};
  Process *process = process_start(&options, nullptr);
  g_assert_nonnull(process);
  return process;
}

// Starts a script that inherits the write end of a pipe as descriptor 3, and waits until it has
// written a line there. The read end gives end of file only when every descendant is gone.
static Process *shell_with_witness(const char *script, ProcessOptions options, int witness[2]) {
  options.descriptors = &witness[1];
  options.descriptor_count = 1;
  Process *process = shell(script, options);
  close(witness[1]);
  char line;
  g_assert_cmpint(read(witness[0], &line, 1), ==, 1);
  return process;
}

static void test_output_and_status() {
  g_autoptr(Process) process =
      shell("echo $GREETING; pwd >&2; exit 3",
            (ProcessOptions){.directory = "/", .environment = (const char *[]){"GREETING=a=b", 0}});
  g_assert_true(process_wait(process, DEADLINE_NEVER, nullptr));
  g_autofree char *output = process_output(process);
  g_autofree char *ending = process_ending(process);
  g_assert_cmpstr(output, ==, "a=b\n/");
  g_assert_cmpstr(ending, ==, "exited with status 3");
}

static void test_only_the_tail_is_kept() {
  g_autoptr(Process) process = shell("seq 100000 200000; kill -KILL $$", (ProcessOptions){});
  g_assert_true(process_wait(process, DEADLINE_NEVER, nullptr));
  g_autofree char *output = process_output(process);
  g_autofree char *ending = process_ending(process);
  g_assert_true(g_regex_match_simple("^(199\\d{3}\n){500,600}200000$", output, 0, 0));
  g_assert_cmpstr(ending, ==, "was killed by SIGKILL");
}

static void test_missing_program() {
  g_autofree char *scratch = g_dir_make_tmp(nullptr, nullptr);
  g_autoptr(GError) error = nullptr;
  ProcessOptions options = {(const char *[]){"no-such-program", nullptr}, .scratch = scratch};
  g_assert_null(process_start(&options, &error));
  g_assert_error(error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT);
  g_assert_false(g_file_test(scratch, G_FILE_TEST_EXISTS));
}

static void test_term_comes_first() {
  int witness[2];
  g_assert_no_errno(pipe2(witness, O_CLOEXEC));
  process_stop(shell_with_witness("trap 'printf T >&3; exit' TERM; echo >&3; while :; do :; done",
                                  (ProcessOptions){.grace = 60'000}, witness));
  char letter = 0;
  g_assert_cmpint(read(witness[0], &letter, 1), ==, 1);
  g_assert_cmpint(letter, ==, 'T');
}

static const char stubborn[] =
    "trap '' TERM; sleep 600 & (setsid sh -c 'echo >&3; sleep 600' &); sleep 600";

static void test_stop_ends_every_descendant() {
  int witness[2];
  g_assert_no_errno(pipe2(witness, O_CLOEXEC));
  g_autofree char *scratch = g_dir_make_tmp(nullptr, nullptr);
  process_stop(
      shell_with_witness(stubborn, (ProcessOptions){.scratch = scratch, .grace = 20}, witness));
  struct pollfd event = {witness[0], POLLIN};
  g_assert_cmpint(poll(&event, 1, 0), ==, 1);
  g_assert_cmpint(event.revents, ==, POLLHUP);
  g_assert_false(g_file_test(scratch, G_FILE_TEST_EXISTS));
}

static void test_nothing_outlives_a_killed_parent() {
  int witness[2];
  g_assert_no_errno(pipe2(witness, O_CLOEXEC));
  g_autofree char *scratch = g_dir_make_tmp(nullptr, nullptr);
  pid_t parent = fork();
  if (parent == 0) {
    shell_with_witness(stubborn, (ProcessOptions){.scratch = scratch}, witness);
    raise(SIGKILL);
  }
  close(witness[1]);
  waitpid(parent, nullptr, 0);
  char byte;
  g_assert_cmpint(read(witness[0], &byte, 1), ==, 0);
  for (Deadline limit = deadline_after(60'000); g_file_test(scratch, G_FILE_TEST_EXISTS);) {
    g_assert_false(deadline_passed(limit));
    g_usleep(1000);
  }
}

static void test_a_signal_ends_a_wait() {
  g_autoptr(Cancel) cancel = cancel_create();
  g_autoptr(Process) process = shell("sleep 600", (ProcessOptions){});
  g_assert_cmpint(cancel_poll(cancel, nullptr, 0, deadline_after(1)), ==, WAIT_TIMED_OUT);
  cancel_on_signals(cancel);
  raise(SIGINT);
  g_assert_false(process_wait(process, DEADLINE_NEVER, cancel));
  g_assert_true(cancel_requested(cancel));
}

int main(int count, char **arguments) {
  g_test_init(&count, &arguments, nullptr);
  g_test_add_func("/process/output-and-status", test_output_and_status);
  g_test_add_func("/process/only-the-tail-is-kept", test_only_the_tail_is_kept);
  g_test_add_func("/process/missing-program", test_missing_program);
  g_test_add_func("/process/term-comes-first", test_term_comes_first);
  g_test_add_func("/process/stop-ends-every-descendant", test_stop_ends_every_descendant);
  g_test_add_func("/process/killed-parent", test_nothing_outlives_a_killed_parent);
  g_test_add_func("/process/a-signal-ends-a-wait", test_a_signal_ends_a_wait);
  return g_test_run();
}
