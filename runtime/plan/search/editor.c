// There are five kinds of change:
//
//   reroute  leaves a test somewhere, and ends it anew or joins it again further on
//   lead in  gives a test another way from the start to one of its positions
//   aim      takes a move that meets an unmet goal, and walks back from it until it meets a test
//   cross    lets two tests that pass one position exchange what comes after
//   cut      ends a test early, or drops it
#include "runtime/plan/search/stretch.h"

#include <math.h>

Editor *editor_create(Arena *arena, const Objective *objective, const Atlas *atlas) {
  const Course *course = objective->course;
  Editor *editor = arena_new(arena, Editor, 1);
  *editor = (Editor){objective, course, atlas, arena_new(arena, int32_t, course->goal_count),
                     arena_adopt(arena, g_new(uint32_t, 3 * (size_t)course->length + 1), g_free)};
  return editor;
}

Tally editor_try(Editor *editor, const Sketch *sketch, const Change *change) {
  return sketch_try(sketch, change, editor->marks);
}

static uint32_t any_test(Editor *editor) {
  return editor->brief.first + below(editor, editor->brief.count);
}

static Visit any_visit(Editor *editor) {
  uint32_t test = any_test(editor);
  for (int tries = 0; tries < 3 && !size_of(editor, test); tries++)
    test = any_test(editor);
  return (Visit){test, below(editor, size_of(editor, test) + 1)};
}

// How many more to draw, of which the most promising is taken. Under `diversity` the worst moves
// are those that every test has to make, and it does not pay to dwell on them.
static uint32_t count_rivals(Editor *editor) {
  return editor->objective->spread_count ? 0 : below(editor, 20);
}

// What the move after a visit is worth to the suite that has it.
static double worth_after(Editor *editor, Visit visit) {
  if (visit.index == size_of(editor, visit.test))
    return visit.index < editor->course->length ? 0 : INFINITY;
  const uint32_t *move = test_moves(&editor->brief.sketch->tests, visit.test) + visit.index;
  mark(editor, move, 1, -1);
  double sum = worth(editor, *move);
  mark(editor, move, 1, 1);
  return sum;
}

// The visit before the least useful of a few moves, or a little earlier.
static Visit weak_visit(Editor *editor) {
  Visit weakest = any_visit(editor);
  uint32_t rivals = count_rivals(editor);
  double least = rivals ? worth_after(editor, weakest) : 0;
  for (uint32_t i = 0; i < rivals; i++) {
    Visit visit = any_visit(editor);
    double sum = worth_after(editor, visit);
    if (sum < least) {
      least = sum;
      weakest = visit;
    }
  }
  uint32_t back = rivals && below(editor, 2);
  weakest.index -= MIN(weakest.index, back);
  return weakest;
}

static bool cut(Editor *editor, Edit *edit) {
  Visit visit = any_visit(editor);
  uint32_t size = size_of(editor, visit.test),
           end = stretch_fitting_end(editor, visit.test, 0, visit.index);
  *edit = (Edit){visit.test, end == COURSE_NONE ? 0 : end, size, size};
  return edit->from < size;
}

static bool find_visit(const Editor *editor, uint32_t position, Visit *visit) {
  return sketch_visit(editor->brief.sketch, position, visit) &&
         visit->test - editor->brief.first < editor->brief.count;
}

// A move that meets an unmet goal, or else one that is seldom met.
static uint32_t pick_aim(Editor *editor) {
  const Sketch *sketch = editor->brief.sketch;
  const Objective *objective = editor->objective;
  const uint32_t *goals = sketch->unmet_count ? sketch->unmet : objective->wanted;
  uint32_t count = sketch->unmet_count ? sketch->unmet_count : objective->wanted_count;
  uint32_t goal = goals[below(editor, count)];
  for (uint32_t rivals = 1 + count_rivals(editor); rivals; rivals--) {
    uint32_t other = goals[below(editor, count)];
    if (sketch->counts[other] != sketch->counts[goal]
            ? sketch->counts[other] < sketch->counts[goal]
            : objective->stakes[other].weight > objective->stakes[goal].weight)
      goal = other;
  }
  // The moves are in the order of their distance from the start, and near ones are cheaper.
  MoveLists meetings = editor->atlas->meetings;
  uint32_t choices = meetings.first[goal + 1] - meetings.first[goal];
  return meetings
      .moves[meetings.first[goal] +
             below(editor, 1 + ((choices - 1) >> below(editor, g_bit_storage(choices))))];
}

// With `fresh`, the way back goes on to the start, for the brief's first test.
static bool aim(Editor *editor, bool fresh, Edit *edit) {
  const Course *course = editor->course;
  if (!editor->objective->wanted_count)
    return false;
  uint32_t move = pick_aim(editor), position = stretch_prepend(editor, move);
  uint32_t room = course->length - course->to_end[course->moves[move].target];
  Visit visit;
  if (!fresh && below(editor, 4) == 0 && find_visit(editor, course->moves[move].target, &visit))
    return stretch_lead_in(editor, visit, edit);
  while (position) {
    if (!fresh && find_visit(editor, position, &visit) && visit.index + editor->count <= room &&
        below(editor, 10))
      return stretch_finish(editor, visit.test, visit.index, edit);
    uint32_t left = editor->count < WINDOW ? room - editor->count : course->from_start[position];
    position = stretch_prepend(editor, stretch_pick_backward(editor, position, left));
  }
  uint32_t test = fresh ? editor->brief.first : any_test(editor), other = any_test(editor);
  return stretch_finish(
      editor, !fresh && size_of(editor, other) < size_of(editor, test) ? other : test, 0, edit);
}

// Makes an edit that puts another test's moves from `source.index` up to `end` in the place of
// those from `visit.index` up to `to`.
static bool graft(Editor *editor, Visit visit, uint32_t to, Visit source, uint32_t end,
                  uint32_t *copy, Edit *edit) {
  uint32_t room = editor->course->length - visit.index, size = size_of(editor, visit.test);
  if (to == size && end == size_of(editor, source.test))
    end = stretch_fitting_end(editor, source.test, source.index, room);
  if (end == COURSE_NONE || end - source.index > room)
    return false;
  *edit = (Edit){visit.test, visit.index, to, size, copy, end - source.index};
  const uint32_t *moves = test_moves(&editor->brief.sketch->tests, source.test) + source.index;
  for (uint32_t i = 0; i < edit->count; i++)
    copy[i] = moves[i];
  if (to == size)
    return editor->course->may_end[position_of(editor, source.test, end)];
  edit->end = stretch_fitting_end(editor, visit.test, to, room - edit->count);
  return edit->end != COURSE_NONE;
}

static bool cross(Editor *editor, Change *change) {
  Visit a = any_visit(editor), b;
  if (!find_visit(editor, position_of(editor, a.test, a.index), &b) || a.test == b.test)
    return false;
  uint32_t a_end = size_of(editor, a.test), b_end = size_of(editor, b.test);
  bool long_tails = a_end - a.index + b_end - b.index > 4 * WINDOW;
  // If they meet again, only what lies between need be exchanged.
  if (below(editor, long_tails ? 16 : 2)) {
    stretch_offer_joins(editor, a.test, a.index, MIN(a_end, a.index + WINDOW), below(editor, 2));
    uint32_t index = b.index + 1, last = MIN(b_end, b.index + WINDOW), join = COURSE_NONE;
    while (index <= last &&
           (join = find_join(editor, position_of(editor, b.test, index))) == COURSE_NONE)
      index++;
    if (join == COURSE_NONE)
      return false;
    a_end = join;
    b_end = index;
  }
  change->edit_count = 2;
  return graft(editor, a, a_end, b, b_end, editor->buffer, &change->edits[0]) &&
         graft(editor, b, b_end, a, a_end, editor->buffer + editor->course->length,
               &change->edits[1]);
}

static void begin(Editor *editor, const Brief *brief, Random *random, double noise) {
  editor->brief = *brief;
  editor->random = random;
  editor->noise = noise * brief->slopes->goal / UINT8_MAX;
  editor->path = editor->buffer + editor->course->length;
  editor->count = 0;
}

bool editor_propose(Editor *editor, const Brief *brief, Random *random, Change *change) {
  static const double NOISES[] = {0.03, 0.25, 0.75, 2};
  begin(editor, brief, random, NOISES[random_below(random, G_N_ELEMENTS(NOISES))]);
  change->edit_count = 1;
  uint32_t kind = below(editor, 100);
  bool made;
  if (kind < 2) {
    made = cut(editor, change->edits);
  } else if (kind < 30) {
    made = cross(editor, change);
  } else if (kind < 60) {
    made = aim(editor, false, change->edits);
  } else {
    Visit visit = weak_visit(editor);
    made = kind < 70 ? stretch_lead_in(editor, visit, change->edits)
                     : stretch_finish(editor, visit.test, visit.index, change->edits);
  }
  mark(editor, editor->path, editor->count, -1);
  return made;
}

bool editor_extend(Editor *editor, const Brief *brief, Random *random, Change *change) {
  begin(editor, brief, random, 0.05);
  change->edit_count = 1;
  uint32_t size = size_of(editor, brief->first);
  bool made = size || !brief->sketch->unmet_count
                  ? stretch_finish(editor, brief->first, size, change->edits)
                  : aim(editor, true, change->edits);
  mark(editor, editor->path, editor->count, -1);
  return made;
}
