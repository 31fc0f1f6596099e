// A round waits for its pieces, not for the members: one that wakes late finds nothing left to
// take, so on a busy machine the caller simply does more of the work.
#include "runtime/plan/search/crew.h"

struct Crew {
  uint32_t size, joined_count;
  GPtrArray *threads;
  GMutex lock; // guards all that follows
  GCond has_work, is_done;
  CrewWork *work;
  void *self;
  uint32_t piece_count, taken_count, done_count;
  bool dismissed;
};

// The lock is held before and after.
static void take_pieces(Crew *crew, uint32_t member) {
  while (crew->taken_count < crew->piece_count) {
    uint32_t piece = crew->taken_count++;
    g_mutex_unlock(&crew->lock);
    crew->work(crew->self, piece, member);
    g_mutex_lock(&crew->lock);
    if (++crew->done_count == crew->piece_count)
      g_cond_signal(&crew->is_done);
  }
}

static void *serve(void *self) {
  Crew *crew = self;
  g_mutex_lock(&crew->lock);
  uint32_t member = ++crew->joined_count;
  for (take_pieces(crew, member); !crew->dismissed; take_pieces(crew, member))
    g_cond_wait(&crew->has_work, &crew->lock);
  g_mutex_unlock(&crew->lock);
  return nullptr;
}

Crew *crew_create(uint32_t size) {
  Crew *crew = g_new0(Crew, 1);
  crew->size = size;
  crew->threads = g_ptr_array_new();
  g_mutex_init(&crew->lock);
  g_cond_init(&crew->has_work);
  g_cond_init(&crew->is_done);
  return crew;
}

void crew_free(Crew *crew) {
  g_mutex_lock(&crew->lock);
  crew->dismissed = true;
  g_cond_broadcast(&crew->has_work);
  g_mutex_unlock(&crew->lock);
  for (guint i = 0; i < crew->threads->len; i++)
    g_thread_join(crew->threads->pdata[i]);
  g_ptr_array_unref(crew->threads);
  g_mutex_clear(&crew->lock);
  g_cond_clear(&crew->has_work);
  g_cond_clear(&crew->is_done);
  g_free(crew);
}

void crew_run(Crew *crew, uint32_t piece_count, CrewWork *work, void *self) {
  while (crew->threads->len + 1 < MIN(crew->size, piece_count))
    g_ptr_array_add(crew->threads, g_thread_new("search", serve, crew));
  g_mutex_lock(&crew->lock);
  crew->work = work;
  crew->self = self;
  crew->piece_count = piece_count;
  crew->taken_count = crew->done_count = 0;
  g_cond_broadcast(&crew->has_work);
  take_pieces(crew, 0);
  while (crew->done_count < piece_count)
    g_cond_wait(&crew->is_done, &crew->lock);
  g_mutex_unlock(&crew->lock);
}
