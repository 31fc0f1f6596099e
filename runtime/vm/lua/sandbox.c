// Runs Lua so that it can neither remember nor run away.
//
// All of the Lua state lies in one region, which is handed out from the front and never reused.
// Once the file has run, the used part is copied; putting the copy back before each call undoes
// whatever the last call did to globals and upvalues. So a function is pure however it is written.
//
// It also means that a state need never be left in order. A call that is over its budget is
// abandoned with a long jump, which no `pcall` can catch, and nothing is ever finalized.
//
// Instructions and memory are counted. What Lua's own C functions do cannot be: a pattern that
// backtracks, `string.rep("", 1e18)`. For those a timer on the thread's processor time jumps out.
#include "runtime/vm/lua/bridge.h"

#include <pthread.h>
#include <setjmp.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static constexpr size_t REGION_SIZE = 128 << 20;
static constexpr size_t KEPT_SIZE = 4 << 20; // of pages, between calls
static constexpr int HOOK_INSTRUCTIONS = 1000;
static constexpr uint64_t WORK_PER_INSTRUCTION = 2;
static constexpr int64_t SECOND = 1'000'000'000;
static constexpr int64_t TIME_LIMIT = 2 * SECOND;

typedef enum { EXIT_WORK = 1, EXIT_MEMORY, EXIT_TIME } Exit;

struct Sandbox {
  Bridge bridge; // first, so that a hook can get from it to here
  char *region, *snapshot;
  size_t used, snapshot_size;
  sigjmp_buf exit;
  timer_t timer;
  pthread_t timed_thread;
  bool has_timer;
  int64_t time_left;
  uint64_t budget; // the vm's `work_end` when `time_left` was last whole
};

static void spend(Sandbox *sandbox, uint64_t work) {
  Vm *vm = sandbox->bridge.vm;
  vm->work += work;
  if (vm->work > vm->work_end)
    siglongjmp(sandbox->exit, EXIT_WORK);
}

static void *allocate(void *object, void *block, size_t old_size, size_t size) {
  Sandbox *sandbox = object;
  if (block && size <= old_size)
    return size ? block : nullptr;
  if (!size)
    return nullptr;
  if (size > REGION_SIZE - sandbox->used)
    siglongjmp(sandbox->exit, EXIT_MEMORY);
  char *fresh = sandbox->region + sandbox->used;
  sandbox->used += (size + 15) & ~(size_t)15;
  spend(sandbox, 4 + size / 16);
  return block ? memcpy(fresh, block, old_size) : fresh;
}

static void count_instructions(lua_State *lua, lua_Debug *) {
  Sandbox *sandbox = (Sandbox *)bridge_of(lua);
  if (sandbox->bridge.vm->work + WORK_PER_INSTRUCTION * HOOK_INSTRUCTIONS >
      sandbox->bridge.vm->work_end) {
    sandbox->bridge.in_lua = false;
    sandbox->bridge.trace[0] = bridge_place(lua);
  }
  spend(sandbox, WORK_PER_INSTRUCTION * HOOK_INSTRUCTIONS);
}

static void time_is_up(int, siginfo_t *signal, void *) {
  Sandbox *sandbox = signal->si_value.sival_ptr;
  if (signal->si_code == SI_TIMER && sandbox->bridge.in_lua)
    siglongjmp(sandbox->exit, EXIT_TIME);
}

static bool prepare_timer(Sandbox *sandbox) {
  if (sandbox->has_timer && pthread_equal(sandbox->timed_thread, pthread_self()))
    return true;
  if (sandbox->has_timer)
    timer_delete(sandbox->timer);
  // Not deferred, as the handler does not return to unblock it.
  sigaction(SIGVTALRM,
            &(struct sigaction){.sa_sigaction = time_is_up,
                                .sa_flags = SA_SIGINFO | SA_NODEFER | SA_RESTART},
            nullptr);
  struct sigevent event = {
      .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM, .sigev_value.sival_ptr = sandbox};
  event._sigev_un._tid = gettid(); // glibc has no better name for it before 2.41
  sandbox->timed_thread = pthread_self();
  sandbox->has_timer = timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &sandbox->timer) == 0;
  return sandbox->has_timer;
}

// The timer repeats, since it is ignored while a C function of mbt's is running.
static void start_timer(Sandbox *sandbox) {
  uint64_t budget = sandbox->bridge.vm->work_end;
  if (sandbox->budget != budget)
    sandbox->time_left = TIME_LIMIT;
  sandbox->budget = budget;
  struct itimerspec times = {
      .it_interval.tv_nsec = SECOND / 100,
      .it_value = {sandbox->time_left / SECOND, sandbox->time_left % SECOND}};
  timer_settime(sandbox->timer, 0, &times, nullptr);
}

static void stop_timer(Sandbox *sandbox) {
  struct itimerspec left;
  timer_settime(sandbox->timer, 0, &(struct itimerspec){}, &left);
  sandbox->time_left =
      MAX(1, MIN(sandbox->time_left, left.it_value.tv_sec * SECOND + left.it_value.tv_nsec));
}

static bool report(Sandbox *sandbox, Exit reason) {
  Vm *vm = sandbox->bridge.vm;
  if (reason == EXIT_WORK)
    budget_exhausted(vm);
  else if (reason == EXIT_MEMORY)
    vm_raise(vm, FAULT_LIMIT, "this Lua code needs too much memory: more than %zu MiB",
             REGION_SIZE >> 20);
  else
    vm_raise(vm, FAULT_LIMIT, "this Lua code takes too long: more than %d s",
             (int)(TIME_LIMIT / SECOND));
  return vm_blame(vm, reason == EXIT_WORK ? sandbox->bridge.trace[0] : (Span){});
}

static bool enter(Sandbox *sandbox, lua_CFunction function, void *argument) {
  Bridge *bridge = &sandbox->bridge;
  if (bridge->lua)
    return bridge_protect(bridge, function, argument);
  bridge->lua = lua_newstate(allocate, sandbox);
  *(Bridge **)lua_getextraspace(bridge->lua) = bridge;
  lua_gc(bridge->lua, LUA_GCSTOP);
  lua_sethook(bridge->lua, count_instructions, LUA_MASKCOUNT, HOOK_INSTRUCTIONS);
  return bridge_protect(bridge, bridge_open_module, nullptr) &&
         bridge_protect(bridge, function, argument);
}

static bool run_guarded(Sandbox *sandbox, lua_CFunction function, void *argument) {
  Vm *vm = sandbox->bridge.vm;
  if (!prepare_timer(sandbox))
    return vm_raise(vm, FAULT_LIMIT, "cannot time Lua code: %s", g_strerror(errno));
  Frame *frame = vm->frame;
  sandbox->bridge.trace[0] = (Span){};
  start_timer(sandbox);
  Exit reason;
  switch (sigsetjmp(sandbox->exit, 0)) {
  case 0:
    bool done = enter(sandbox, function, argument);
    stop_timer(sandbox);
    return done;
  case EXIT_WORK:
    reason = EXIT_WORK;
    break;
  case EXIT_MEMORY:
    reason = EXIT_MEMORY;
    break;
  default:
    reason = EXIT_TIME;
  }
  sandbox->bridge.in_lua = false;
  stop_timer(sandbox);
  vm->frame = frame;
  return report(sandbox, reason);
}

bool sandbox_run(Sandbox *sandbox, lua_CFunction function, void *argument) {
  if (!budget_spend(sandbox->bridge.vm, sandbox->snapshot_size / 64))
    return false;
  if (sandbox->used > sandbox->snapshot_size + KEPT_SIZE)
    madvise(sandbox->region, sandbox->used, MADV_DONTNEED);
  memcpy(sandbox->region, sandbox->snapshot, sandbox->snapshot_size);
  sandbox->used = sandbox->snapshot_size;
  return run_guarded(sandbox, function, argument);
}

static int run_top_level(lua_State *lua) {
  bridge_run_file(lua, lua_touserdata(lua, 1));
  return 0;
}

Sandbox *sandbox_open(Vm *vm, const LuaFile *file, bool *refused) {
  *refused = false;
  char *region = mmap(nullptr, REGION_SIZE, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (region == MAP_FAILED) {
    vm_raise(vm, FAULT_LIMIT, "there is no memory for Lua: %s", g_strerror(errno));
    return nullptr;
  }
  Sandbox *sandbox = g_new0(Sandbox, 1);
  sandbox->bridge = (Bridge){vm, .sandboxed = true};
  sandbox->region = region;
  if (!run_guarded(sandbox, run_top_level, (void *)file)) {
    *refused = sandbox->bridge.refused;
    sandbox_free(sandbox);
    return nullptr;
  }
  sandbox->snapshot_size = sandbox->used;
  sandbox->snapshot = g_memdup2(region, sandbox->used);
  return sandbox;
}

void sandbox_free(Sandbox *sandbox) {
  if (sandbox->has_timer)
    timer_delete(sandbox->timer);
  munmap(sandbox->region, REGION_SIZE);
  g_free(sandbox->snapshot);
  g_free(sandbox);
}
