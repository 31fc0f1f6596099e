#include "runtime/plan/course.h"

#include <string.h>

uint32_t course_follow(const Course *course, uint32_t position, uint32_t edge) {
  uint32_t low = course->first[position], high = course->first[position + 1];
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (course->moves[middle].edge == edge)
      return middle;
    if (course->moves[middle].edge < edge)
      low = middle + 1;
    else
      high = middle;
  }
  return COURSE_NONE;
}

bool course_twins(const Course *course, uint32_t a, uint32_t b) {
  if (course->moves[a].target != course->moves[b].target)
    return false;
  const uint32_t *ours = &course->goal_lists[course->moves[a].goals];
  const uint32_t *theirs = &course->goal_lists[course->moves[b].goals];
  for (; *ours == *theirs; ours++, theirs++)
    if (*ours == COURSE_NONE)
      return true;
  return false;
}

uint32_t *course_blank(Arena *arena, size_t count) {
  return memset(arena_new(arena, uint32_t, count), 0xFF, count * sizeof(uint32_t));
}

uint32_t *course_parts(Arena *arena, const Course *course) {
  uint32_t *parts = arena_new(arena, uint32_t, course->position_count);
  for (uint32_t position = 0; position < course->position_count; position++)
    parts[position] = position;
  return parts;
}

uint32_t *course_needs(Arena *arena, const Course *course) {
  uint32_t *needs = course_blank(arena, course->goal_count);
  for (uint32_t move = 0; move < course->move_count; move++) {
    uint32_t need = course_need(course, move);
    for_goals (goal, course, course->moves[move].goals)
      needs[goal] = MIN(needs[goal], need);
  }
  for_goals (goal, course, course->start_goals)
    needs[goal] = course->to_end[0];
  return needs;
}

// Both kinds of lists are counting sorts. Counted two places up and filled one place up, the
// offsets end where they belong.
static uint32_t *make_room(Arena *arena, uint32_t *first, uint32_t list_count) {
  for (uint32_t list = 0; list < list_count; list++)
    first[list + 2] += first[list + 1];
  return arena_new(arena, uint32_t, first[list_count + 1]);
}

MoveLists course_arrivals(Arena *arena, const Course *course) {
  uint32_t *first = arena_new(arena, uint32_t, course->position_count + 2);
  for (uint32_t move = 0; move < course->move_count; move++)
    first[course->moves[move].target + 2]++;
  uint32_t *moves = make_room(arena, first, course->position_count);
  for (uint32_t move = 0; move < course->move_count; move++)
    moves[first[course->moves[move].target + 1]++] = move;
  return (MoveLists){first, moves};
}

MoveLists course_meetings(Arena *arena, const Course *course) {
  uint32_t *first = arena_new(arena, uint32_t, course->goal_count + 2);
  for (uint32_t move = 0; move < course->move_count; move++)
    for_goals (goal, course, course->moves[move].goals)
      first[goal + 2]++;
  uint32_t *moves = make_room(arena, first, course->goal_count);
  for (uint32_t move = 0; move < course->move_count; move++)
    for_goals (goal, course, course->moves[move].goals)
      moves[first[goal + 1]++] = move;
  return (MoveLists){first, moves};
}

// Gives the distances from `origin`, and writes the last move of each way unless `ways` is null.
static uint32_t *measure_from(Arena *arena, const Course *course, uint32_t origin, uint32_t *ways) {
  uint32_t *distances = course_blank(arena, course->position_count), tail = 0;
  g_autofree uint32_t *queue = g_new(uint32_t, course->position_count);
  distances[queue[tail++] = origin] = 0;
  for (uint32_t head = 0; head < tail && tail < course->position_count; head++)
    for_moves (move, course, queue[head]) {
      uint32_t target = course->moves[move].target;
      if (distances[target] != COURSE_NONE)
        continue;
      distances[queue[tail++] = target] = distances[queue[head]] + 1;
      if (ways)
        ways[target] = move;
    }
  return distances;
}

static uint32_t *measure_to_end(Arena *arena, const Course *course, uint32_t *ways) {
  g_autoptr(Arena) scratch = arena_create();
  uint32_t *distances = course_blank(arena, course->position_count), tail = 0;
  uint32_t *queue = arena_new(scratch, uint32_t, course->position_count);
  for (uint32_t position = 0; position < course->position_count; position++)
    if (course->may_end[position])
      distances[queue[tail++] = position] = 0;
  if (tail == course->position_count)
    return distances;
  MoveLists arrivals = course_arrivals(scratch, course);
  for (uint32_t head = 0; head < tail; head++)
    for (uint32_t at = arrivals.first[queue[head]]; at < arrivals.first[queue[head] + 1]; at++) {
      uint32_t source = course->moves[arrivals.moves[at]].source;
      if (distances[source] != COURSE_NONE)
        continue;
      distances[queue[tail++] = source] = distances[queue[head]] + 1;
      ways[source] = arrivals.moves[at];
    }
  return distances;
}

void course_measure(Arena *arena, Course *course) {
  uint32_t *way_in = course_blank(arena, course->position_count);
  uint32_t *way_out = course_blank(arena, course->position_count);
  course->from_start = measure_from(arena, course, 0, way_in);
  course->to_end = measure_to_end(arena, course, way_out);
  course->way_in = way_in;
  course->way_out = way_out;
}

static Course *drop_moves(Arena *arena, const Course *course, const bool *dropped) {
  Course *smaller = arena_copy(arena, course, sizeof *course);
  for (uint32_t move = 0; move < course->move_count; move++)
    smaller->move_count -= dropped[move];
  if (smaller->move_count == course->move_count)
    return smaller;
  uint32_t *first = arena_new(arena, uint32_t, course->position_count + 1), count = 0;
  Move *moves = arena_new(arena, Move, smaller->move_count);
  for (uint32_t position = 0; position < course->position_count; position++) {
    for_moves (move, course, position)
      if (!dropped[move])
        moves[count++] = course->moves[move];
    first[position + 1] = count;
  }
  smaller->first = first;
  smaller->moves = moves;
  course_measure(arena, smaller);
  return smaller;
}

const Course *course_avoid(Arena *arena, const Course *course, EdgeFilter filter) {
  g_autofree bool *dropped = g_new(bool, course->move_count + 1);
  for (uint32_t move = 0; move < course->move_count; move++)
    dropped[move] = filter.test(filter.self, course->moves[move].edge);
  return drop_moves(arena, course, dropped);
}

const Course *course_trim(Arena *arena, const Course *course, Trim trim) {
  g_autoptr(Arena) scratch = arena_create();
  Course limited = *course;
  limited.length = trim.length;
  const uint32_t *onward = trim.from ? measure_from(scratch, course, trim.from, nullptr) : nullptr;
  bool *dropped = arena_new(scratch, bool, course->move_count);
  // Twins come from one event, so it is enough to look at the last move to the same position.
  uint32_t *last_to = course_blank(scratch, course->position_count);
  for (uint32_t position = 0; position < course->position_count; position++) {
    uint32_t depth = course->from_start[position];
    if (onward && onward[position] != COURSE_NONE)
      depth = MIN(depth, trim.used + onward[position]);
    for_moves (move, course, position) {
      uint32_t *last = &last_to[course->moves[move].target];
      dropped[move] = !course_fits(&limited, depth, move) ||
                      (trim.single && *last != COURSE_NONE && *last >= course->first[position] &&
                       course_twins(course, *last, move));
      *last = move;
    }
  }
  return drop_moves(arena, &limited, dropped);
}
