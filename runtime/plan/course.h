// The graph in which tests are planned. A position is a configuration together with all that the
// criteria remember of the way to it, such as the last transition for `pairs`. So the goals that
// a move meets do not depend on what came before, and a search needs to know no criterion: to
// score any walk, or any change to one, it counts the goals of the moves that come and go.
//
// The start is position 0. A course never changes, so threads may share it.
#pragma once

#include "base/arena.h"

#include <stdint.h>

// No position, no move, no finite distance, no limit; and the end of a list of goals.
constexpr uint32_t COURSE_NONE = UINT32_MAX;

typedef struct {
  uint32_t source, target;
  uint32_t edge;  // of the configuration graph
  uint32_t goals; // where its list begins in `goal_lists`
} Move;

typedef struct {
  uint32_t position_count, move_count, goal_count;
  const uint32_t *first; // the moves of a position end where those of the next begin
  const Move *moves;     // those of one position are in the order of their edges
  const bool *may_end;   // for each position
  const uint32_t *goal_lists;
  uint32_t start_goals;     // the list of those that any test meets before its first step
  const uint32_t *criteria; // for each goal, the number of its criterion
  uint32_t length;          // the most moves in a test
  // For each position: its distance from the start, and the last move of a shortest way there;
  // its distance from an end, and the first move of a shortest way there.
  const uint32_t *from_start, *way_in, *to_end, *way_out;
} Course;

// `list` is a move's `goals`, or `start_goals`. No goal comes twice in a list.
#define for_goals(goal, course, list)                                                              \
  for (uint32_t goal##_at = (list), goal; (goal = (course)->goal_lists[goal##_at]) != COURSE_NONE; \
       goal##_at++)

#define for_moves(move, course, position)                                                          \
  for (uint32_t move = (course)->first[position]; move < (course)->first[(position) + 1]; move++)

// Whether a test that has made `used` moves can make this one, and still end within `length`.
static inline bool course_fits(const Course *course, uint32_t used, uint32_t move) {
  return (uint64_t)used + 1 + course->to_end[course->moves[move].target] < 1ULL + course->length &&
         course->to_end[course->moves[move].target] != COURSE_NONE;
}

// The length of the shortest test that makes a move, or COURSE_NONE.
static inline uint32_t course_need(const Course *course, uint32_t move) {
  uint64_t before = course->from_start[course->moves[move].source];
  return MIN(before + 1 + course->to_end[course->moves[move].target], COURSE_NONE);
}

// The move that takes an edge from a position, or COURSE_NONE.
uint32_t course_follow(const Course *course, uint32_t position, uint32_t edge);

// Whether two moves of a position lead to the same one and meet the same goals.
bool course_twins(const Course *course, uint32_t a, uint32_t b);

// For each goal, the length of the shortest test that meets it, or COURSE_NONE.
uint32_t *course_needs(Arena *arena, const Course *course);

// Lists of moves: list i is moves[first[i]] up to, but without, moves[first[i + 1]].
typedef struct {
  const uint32_t *first, *moves;
} MoveLists;

// For each position, the moves that lead to it.
MoveLists course_arrivals(Arena *arena, const Course *course);

// For each goal, the moves that meet it.
MoveLists course_meetings(Arena *arena, const Course *course);

// An array of COURSE_NONE.
uint32_t *course_blank(Arena *arena, size_t count);

// Disjoint sets of positions, at first one for each.
uint32_t *course_parts(Arena *arena, const Course *course);

static inline uint32_t parts_find(uint32_t *parts, uint32_t position) {
  while (parts[position] != position)
    position = parts[position] = parts[parts[position]];
  return position;
}

// The part of `b` keeps its name.
static inline void parts_join(uint32_t *parts, uint32_t a, uint32_t b) {
  uint32_t name = parts_find(parts, b);
  parts[parts_find(parts, a)] = name;
}

// Fills in the four arrays of distances and ways.
void course_measure(Arena *arena, Course *course);

// ---- Smaller courses. Positions and goals keep their numbers; moves do not.

typedef struct {
  bool (*test)(void *self, uint32_t edge);
  void *self;
} EdgeFilter;

// Without the edges for which the filter is true.
const Course *course_avoid(Arena *arena, const Course *course, EdgeFilter filter);

typedef struct {
  uint32_t length;
  bool single;         // keep only the first of twins
  uint32_t from, used; // a test that is under way may need more moves than one from the start
} Trim;

// With only the moves that some test can make.
const Course *course_trim(Arena *arena, const Course *course, Trim trim);
