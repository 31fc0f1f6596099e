// Every open goal has a test of its own that fits, so there is always a way on: end this test and
// take that one. That makes the search for a nearer goal optional, and it runs on a credit that
// grows with each goal met. So the whole takes time in proportion to the course and the goals.
#include "runtime/plan/greedy.h"

#include "base/random.h"

#include <stdlib.h>

static constexpr int64_t CREDIT_FOR_GOAL = 2000;

// The most moves to compare, where any of them would do.
static constexpr uint32_t CHOICE_LIMIT = 2000;
static constexpr uint32_t ARRIVAL_LIMIT = 16;

typedef struct {
  const Task *task;
  const Course *course;
  Tour tour;
  uint32_t position, used;
  bool *open;
  uint32_t open_count;
  uint32_t *way;      // room for a way of any length
  MoveLists arrivals; // once they are needed
  // For the search.
  uint32_t *spent; // for each position, how many of its first moves meet nothing new
  uint32_t *seen, *came_by, *queue, search_count;
  int64_t credit;
} Writer;

static uint32_t gain(const Writer *writer, uint32_t move) {
  uint32_t count = 0;
  for_goals (goal, writer->course, writer->course->moves[move].goals)
    count += writer->open[goal];
  return count;
}

static void take(Writer *writer, uint32_t move) {
  for_goals (goal, writer->course, writer->course->moves[move].goals) {
    writer->open_count -= writer->open[goal];
    writer->credit += writer->open[goal] * CREDIT_FOR_GOAL;
    writer->open[goal] = false;
  }
  tour_add(&writer->tour, move);
  writer->position = writer->course->moves[move].target;
  writer->used++;
}

static void end_test(Writer *writer) {
  while (!writer->course->may_end[writer->position])
    take(writer, writer->course->way_out[writer->position]);
  tour_add(&writer->tour, TOUR_BREAK);
  writer->position = writer->used = 0;
}

// The last move of a shortest way from the start, if possible one that meets something new.
static uint32_t arrival(const Writer *writer, uint32_t position) {
  const Course *course = writer->course;
  if (!writer->arrivals.first)
    return course->way_in[position];
  uint32_t first = writer->arrivals.first[position];
  uint32_t count = writer->arrivals.first[position + 1] - first;
  for (uint32_t i = 0; i < MIN(count, ARRIVAL_LIMIT); i++) {
    uint32_t move = writer->arrivals.moves[first + (writer->tour.count + i) % count];
    if (course->from_start[course->moves[move].source] == course->from_start[position] - 1 &&
        gain(writer, move))
      return move;
  }
  return course->way_in[position];
}

static void restart_for(Writer *writer, uint32_t move) {
  if (writer->used)
    end_test(writer);
  uint32_t count = 0;
  for (writer->way[count++] = move; writer->course->moves[move].source;)
    writer->way[count++] = move = arrival(writer, writer->course->moves[move].source);
  while (count)
    take(writer, writer->way[--count]);
}

static void follow(Writer *writer, const Tour *draft) {
  const Course *course = writer->course;
  uint32_t behind = 0; // where the moves begin that were passed over
  bool on_course = true;
  for (uint32_t at = 0; at < draft->count && !tour_overflows(&writer->tour); at++) {
    uint32_t move = draft->items[at];
    on_course &= move != TOUR_BREAK;
    if (move == TOUR_BREAK || !gain(writer, move))
      continue;
    if (on_course && course_fits(course, writer->used + at - behind, move)) {
      while (behind <= at)
        take(writer, draft->items[behind++]);
    } else if (course_fits(course, course->from_start[course->moves[move].source], move)) {
      restart_for(writer, move);
      behind = at + 1;
      on_course = true;
    }
  }
}

// The move of a position that meets most new goals, or COURSE_NONE.
static uint32_t best_move(Writer *writer, uint32_t position, uint32_t used) {
  const Course *course = writer->course;
  uint32_t first = course->first[position], end = course->first[position + 1];
  while (first + writer->spent[position] < end && !gain(writer, first + writer->spent[position]))
    writer->spent[position]++;
  first += writer->spent[position];
  uint32_t best = COURSE_NONE, best_score = 0;
  // Neighbouring moves share most of their arguments, so a sample of many is taken from all over.
  uint32_t count = end - first;
  for (uint32_t i = 0; i < MIN(count, CHOICE_LIMIT); i++) {
    uint64_t salt = (uint64_t)writer->tour.count << 32 | i;
    uint32_t move = first + (i && count > CHOICE_LIMIT ? random_mix(salt) % count : i);
    // Staying is free, while leaving may mean having to come back.
    uint32_t goals = gain(writer, move),
             score = 2 * goals + (course->moves[move].target == position);
    if (goals && score > best_score && course_fits(course, used, move)) {
      best = move;
      best_score = score;
    }
  }
  return best;
}

// Goes to the nearest new goal, unless it is more than `reach` moves away.
static bool go_nearby(Writer *writer, uint64_t reach) {
  const Course *course = writer->course;
  uint32_t search = ++writer->search_count, *queue = writer->queue, tail = 0, depth = 0;
  int64_t floor = writer->credit - writer->credit / 4 - CREDIT_FOR_GOAL;
  writer->seen[queue[tail++] = writer->position] = search;
  for (uint32_t head = 0, level_end = 1; head < tail && writer->credit > floor; head++) {
    if (head == level_end) {
      level_end = tail;
      if (++depth >= reach)
        break;
    }
    uint32_t position = queue[head], found = best_move(writer, position, writer->used + depth);
    if (found != COURSE_NONE) {
      uint32_t count = 0;
      for (writer->way[count++] = found; count <= depth; count++)
        writer->way[count] = writer->came_by[course->moves[writer->way[count - 1]].source];
      while (count)
        take(writer, writer->way[--count]);
      return true;
    }
    for_moves (move, course, position) {
      uint32_t target = course->moves[move].target;
      writer->credit--;
      if (writer->seen[target] != search && course_fits(course, writer->used + depth, move)) {
        writer->seen[queue[tail++] = target] = search;
        writer->came_by[target] = move;
      }
    }
  }
  writer->credit = MAX(writer->credit, 0);
  return false;
}

static int compare_keys(const void *a, const void *b) {
  return (*(const uint64_t *)a > *(const uint64_t *)b) -
         (*(const uint64_t *)a < *(const uint64_t *)b);
}

// For each open goal, the move by which the shortest test meets it, in the low half of a key. The
// nearest come first; but under a `length` the farthest, whose tests have least room for others.
static uint64_t *rank_goals(Arena *arena, const Writer *writer) {
  const Course *course = writer->course;
  uint32_t *needs = course_blank(arena, course->goal_count), count = 0;
  uint32_t *moves = arena_new(arena, uint32_t, course->goal_count);
  for (uint32_t move = 0; move < course->move_count; move++) {
    uint32_t need = course_need(course, move);
    for_goals (goal, course, course->moves[move].goals)
      if (need < needs[goal]) {
        needs[goal] = need;
        moves[goal] = move;
      }
  }
  uint64_t *keys = arena_new(arena, uint64_t, writer->open_count);
  for (uint32_t goal = 0; goal < course->goal_count; goal++)
    if (writer->open[goal]) {
      uint32_t depth = course->from_start[course->moves[moves[goal]].source];
      keys[count++] =
          (uint64_t)(course->length == COURSE_NONE ? depth : ~needs[goal]) << 32 | moves[goal];
    }
  qsort(keys, count, sizeof *keys, compare_keys);
  return keys;
}

static void meet_the_rest(Arena *arena, Writer *writer) {
  const Course *course = writer->course;
  bool limited = course->length != COURSE_NONE;
  writer->spent = arena_new(arena, uint32_t, course->position_count);
  writer->seen = arena_new(arena, uint32_t, course->position_count);
  writer->came_by = arena_new(arena, uint32_t, course->position_count);
  writer->queue = arena_new(arena, uint32_t, course->position_count);
  writer->credit = 8 * (int64_t)course->move_count + 1'000'000;
  if (limited)
    writer->arrivals = course_arrivals(arena, course);
  for (const uint64_t *next = rank_goals(arena, writer);
       writer->open_count && !tour_overflows(&writer->tour);) {
    while (!gain(writer, (uint32_t)*next))
      next++;
    uint32_t move = (uint32_t)*next;
    uint64_t afresh = 1ULL + course->to_end[writer->position] + writer->task->restart_cost +
                      course->from_start[course->moves[move].source];
    if ((limited && !writer->used) || !go_nearby(writer, afresh))
      restart_for(writer, move);
  }
}

Tour greedy_tour(const Task *task, const Tour *draft) {
  g_autoptr(Arena) arena = arena_create();
  const Course *course = task->course;
  g_autofree uint32_t *way = g_new(uint32_t, course->position_count + 1);
  Writer writer = {task,
                   course,
                   .position = task->from,
                   .used = task->used,
                   .open = arena_copy(arena, task->open, course->goal_count),
                   .way = way};
  for (uint32_t goal = 0; goal < course->goal_count; goal++)
    writer.open_count += task->open[goal];
  follow(&writer, draft);
  if (writer.open_count)
    meet_the_rest(arena, &writer);
  end_test(&writer);
  return writer.tour;
}
