#include "runtime/plan/window.h"

// A longer way from the start or to an end would hardly be worth a restart.
static constexpr uint32_t WAY_LIMIT = 100;

enum : uint8_t { HAS_WAY_IN = 1, HAS_WAY_OUT = 2 };

typedef struct {
  Arena *arena;
  Cutter *cutter;
  uint32_t *positions, count; // of the whole course, by their numbers in the window
  uint64_t work;
} Cut;

Cutter cutter_create(Arena *arena, const Course *course) {
  return (Cutter){course, course_blank(arena, course->position_count),
                  course_blank(arena, course->goal_count),
                  arena_new(arena, uint8_t, course->position_count),
                  arena_new(arena, bool, course->move_count)};
}

static void include(Cut *cut, uint32_t position) {
  if (cut->cutter->positions[position] != COURSE_NONE)
    return;
  cut->cutter->positions[position] = cut->count;
  arena_push(cut->arena, cut->positions, cut->count, position);
}

static void include_ways(Cut *cut, uint32_t position) {
  const Course *course = cut->cutter->course;
  uint8_t *marks = cut->cutter->position_marks;
  if (course->from_start[position] <= WAY_LIMIT)
    for (uint32_t at = position; at && !(marks[at] & HAS_WAY_IN);) {
      marks[at] |= HAS_WAY_IN;
      include(cut, at = course->moves[course->way_in[at]].source);
    }
  if (course->to_end[position] <= WAY_LIMIT)
    for (uint32_t at = position; !course->may_end[at] && !(marks[at] & HAS_WAY_OUT);) {
      marks[at] |= HAS_WAY_OUT;
      include(cut, at = course->moves[course->way_out[at]].target);
    }
}

// Whether it has taken all that there is.
static bool include_surroundings(Cut *cut, const Stretch *stretch) {
  const Course *course = cut->cutter->course;
  include(cut, 0);
  include(cut, stretch->task.from);
  for (uint32_t i = 0; i < stretch->count; i++)
    if (stretch->items[i] != TOUR_BREAK)
      include(cut, course->moves[stretch->items[i]].target);
  for (uint32_t i = 0, count = cut->count; i < count; i++)
    include_ways(cut, cut->positions[i]);
  // The start comes last: it is in every window, however far from the stretch.
  uint32_t looked = 0, given = cut->count;
  for (uint32_t head = 0; head < cut->count; head++)
    for_moves (move, course, cut->positions[head < given ? (head + 1) % given : head]) {
      if (looked++ == stretch->reach)
        return false;
      include(cut, course->moves[move].target);
    }
  return true;
}

// Keeps the moves between the window's positions, but for needless loops and twins.
static void cut_moves(Cut *cut, Course *local) {
  const Cutter *cutter = cut->cutter;
  const Course *course = cutter->course;
  uint32_t *first = arena_new(cut->arena, uint32_t, cut->count + 1), *lists = nullptr, size = 0;
  uint32_t *plain_from = course_blank(cut->arena, cut->count); // who last got there with no goal
  Move *moves = nullptr;
  arena_push(cut->arena, lists, size, COURSE_NONE);
  for (uint32_t source = 0; source < cut->count; source++) {
    plain_from[source] = source;
    for_moves (move, course, cut->positions[source]) {
      cut->work++;
      uint32_t target = cutter->positions[course->moves[move].target], begin = size;
      if (target == COURSE_NONE)
        continue;
      for_goals (goal, course, course->moves[move].goals)
        if (cutter->goals[goal] != COURSE_NONE)
          arena_push(cut->arena, lists, size, cutter->goals[goal]);
      bool plain = size == begin;
      if (plain && plain_from[target] == source && !cutter->in_stretch[move])
        continue;
      if (!plain)
        arena_push(cut->arena, lists, size, COURSE_NONE);
      plain_from[target] = source;
      arena_push(cut->arena, moves, local->move_count,
                 (Move){source, target, move, plain ? 0 : begin});
    }
    first[source + 1] = local->move_count;
  }
  local->first = first;
  local->moves = moves;
  local->goal_lists = lists;
}

static void mark_stretch(Cutter *cutter, const Stretch *stretch, bool marked) {
  for (uint32_t i = 0; i < stretch->count; i++)
    if (stretch->items[i] != TOUR_BREAK)
      cutter->in_stretch[stretch->items[i]] = marked;
  for (uint32_t i = 0; i < stretch->goal_count; i++)
    cutter->goals[stretch->goals[i]] = marked ? i : COURSE_NONE;
}

static Task cut_task(Cut *cut, const Stretch *stretch) {
  const Course *course = cut->cutter->course;
  bool *may_end = arena_new(cut->arena, bool, cut->count);
  for (uint32_t position = 0; position < cut->count; position++)
    may_end[position] = course->may_end[cut->positions[position]];
  uint32_t *criteria = arena_new(cut->arena, uint32_t, stretch->goal_count);
  bool *open = arena_new(cut->arena, bool, stretch->goal_count);
  for (uint32_t goal = 0; goal < stretch->goal_count; goal++) {
    criteria[goal] = course->criteria[stretch->goals[goal]];
    open[goal] = true;
  }
  Course *local = arena_new(cut->arena, Course, 1);
  *local = (Course){cut->count, .goal_count = stretch->goal_count, .may_end = may_end,
                    .criteria = criteria, .length = course->length};
  cut_moves(cut, local);
  course_measure(cut->arena, local);

  Task task = stretch->task;
  task.course = local;
  task.open = open;
  task.from = cut->cutter->positions[task.from];
  task.to = cut->cutter->positions[task.to];
  return task;
}

Window window_cut(Arena *arena, Cutter *cutter, const Stretch *stretch) {
  Cut cut = {arena, cutter};
  mark_stretch(cutter, stretch, true);
  Window window = {.whole = include_surroundings(&cut, stretch)};
  window.task = cut_task(&cut, stretch);
  window.work = cut.work;
  for (uint32_t i = 0; i < stretch->count; i++) {
    uint32_t item = stretch->items[i];
    if (item != TOUR_BREAK)
      item = course_follow(window.task.course,
                           cutter->positions[cutter->course->moves[item].source], item);
    tour_add(&window.tour, item);
  }
  tour_add(&window.tour, TOUR_BREAK);
  arena_adopt(arena, window.tour.items, g_free);

  mark_stretch(cutter, stretch, false);
  for (uint32_t i = 0; i < cut.count; i++) {
    cutter->positions[cut.positions[i]] = COURSE_NONE;
    cutter->position_marks[cut.positions[i]] = 0;
  }
  return window;
}

void window_paste(const Window *window, const Tour *local, Tour *tour) {
  for (uint32_t i = 0; i + 1 < local->count; i++)
    tour_add(tour, local->items[i] == TOUR_BREAK
                       ? TOUR_BREAK
                       : window->task.course->moves[local->items[i]].edge);
}
