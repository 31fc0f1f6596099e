// A new stretch of a test is a short random walk that leans towards the moves that are worth most,
// given what the rest of the suite meets.
#include "runtime/plan/search/stretch.h"

#include <math.h>

// The most moves that are weighed at one position.
static constexpr uint32_t SAMPLE = 8;

typedef struct {
  uint32_t move;
  double worth, blurred;
} Pick;

// `bits` gives each move of a sample a byte of luck.
static inline void consider(const Editor *editor, Pick *pick, uint32_t move, uint64_t *bits) {
  double sum = worth(editor, move), blurred = sum + editor->noise * (uint8_t)*bits;
  *bits >>= 8;
  if (blurred > pick->blurred)
    *pick = (Pick){move, sum, blurred};
}

// A move from a position after which a test with `room` for more can still end, or COURSE_NONE.
static Pick pick_forward(Editor *editor, uint32_t position, uint32_t room, uint32_t banned) {
  const Course *course = editor->course;
  uint32_t first = course->first[position], degree = course->first[position + 1] - first;
  uint32_t at = degree > SAMPLE ? below(editor, degree) : 0;
  uint64_t bits = random_next(editor->random);
  Pick pick = {COURSE_NONE, .blurred = -INFINITY};
  for (uint32_t left = MIN(degree, SAMPLE); left; left--, at = at + 1 == degree ? 0 : at + 1)
    if (first + at != banned && course->to_end[course->moves[first + at].target] < room)
      consider(editor, &pick, first + at, &bits);
  return pick;
}

uint32_t stretch_pick_backward(Editor *editor, uint32_t position, uint32_t room) {
  const Course *course = editor->course;
  MoveLists arrivals = editor->atlas->arrivals;
  uint32_t first = arrivals.first[position], degree = arrivals.first[position + 1] - first;
  uint32_t at = degree > SAMPLE ? below(editor, degree) : 0;
  uint64_t bits = random_next(editor->random);
  Pick pick = {course->way_in[position], .blurred = -INFINITY};
  for (uint32_t left = MIN(degree, SAMPLE); left; left--, at = at + 1 == degree ? 0 : at + 1)
    if (course->from_start[course->moves[arrivals.moves[first + at]].source] < room)
      consider(editor, &pick, arrivals.moves[first + at], &bits);
  // A move that gains nothing should at least get nearer to the start.
  return pick.worth > 0 || !position || below(editor, 4) == 0 ? pick.move
                                                              : course->way_in[position];
}

static void append(Editor *editor, uint32_t move) {
  editor->path[editor->count++] = move;
  mark(editor, &move, 1, 1);
}

uint32_t stretch_prepend(Editor *editor, uint32_t move) {
  *--editor->path = move;
  editor->count++;
  mark(editor, &move, 1, 1);
  return editor->course->moves[move].source;
}

// ---- Joining a test again

void stretch_offer_joins(Editor *editor, uint32_t test, uint32_t from, uint32_t to, bool latest) {
  editor->turn++;
  for (uint32_t i = 0; i <= to - from; i++) {
    uint32_t index = latest ? from + i : to - i, position = position_of(editor, test, index);
    editor->joins[position % JOIN_SLOTS] = (typeof(*editor->joins)){editor->turn, position, index};
  }
}

uint32_t stretch_fitting_end(const Editor *editor, uint32_t test, uint32_t index, uint32_t room) {
  uint32_t end = MIN(size_of(editor, test), index + room);
  while (end > index && !editor->course->may_end[position_of(editor, test, end)])
    end--;
  return editor->course->may_end[position_of(editor, test, end)] ? end : COURSE_NONE;
}

// The rest of a test that is being rerouted, and the best way to finish that has been seen.
typedef struct {
  uint32_t test, from, lifted_end;
  double worths[WINDOW + 1]; // of the lifted moves before each
  Edit best;
  double best_worth;
} Tail;

static void weigh_finishes(Editor *editor, Tail *tail, uint32_t position, double gained) {
  uint32_t size = size_of(editor, tail->test), used = tail->from + editor->count;
  Edit edit = {tail->test, tail->from, size, size, editor->path, editor->count};
  bool changes = editor->count || tail->from < size;
  if (changes && tail->lifted_end == size && (!used || editor->course->may_end[position]) &&
      gained > tail->best_worth) {
    tail->best = edit;
    tail->best_worth = gained;
  }
  edit.to = find_join(editor, position);
  if (edit.to == COURSE_NONE || (!editor->count && edit.to == tail->from))
    return;
  edit.end = stretch_fitting_end(editor, tail->test, edit.to, editor->course->length - used);
  if (edit.end == COURSE_NONE)
    return;
  uint32_t weighed_end = MIN(edit.end, tail->lifted_end);
  gained += tail->worths[weighed_end - tail->from] - tail->worths[edit.to - tail->from] -
            (size - MAX(edit.end, tail->lifted_end)) * editor->brief.slopes->goal / 2;
  if (gained > tail->best_worth) {
    tail->best = edit;
    tail->best_worth = gained;
  }
}

// In a model with variables, a changed test seldom comes back to the same positions. It can still
// go on with the same events: this finds a move that meets what one of the next old ones met.
static Pick pick_echo(Editor *editor, const Tail *tail, uint32_t position, uint32_t *echoed) {
  constexpr uint32_t SKIPS = 3;
  const Course *course = editor->course;
  const uint32_t *old = test_moves(&editor->brief.sketch->tests, tail->test);
  uint32_t end = MIN(course->first[position + 1], course->first[position] + 4 * SAMPLE);
  for (uint32_t index = *echoed; index < MIN(*echoed + SKIPS, tail->lifted_end); index++)
    for (uint32_t move = course->first[position]; move < end; move++)
      if (course->moves[move].goals == course->moves[old[index]].goals &&
          course_fits(course, tail->from + editor->count, move)) {
        *echoed = index + 1;
        return (Pick){move, worth(editor, move)};
      }
  return (Pick){COURSE_NONE};
}

bool stretch_finish(Editor *editor, uint32_t test, uint32_t from, Edit *edit) {
  const Course *course = editor->course;
  const uint32_t *old = test_moves(&editor->brief.sketch->tests, test);
  Tail tail = {test, from, MIN(size_of(editor, test), from + WINDOW), .best_worth = -INFINITY};
  uint32_t lifted = tail.lifted_end - from;
  mark(editor, old + from, lifted, -1);
  for (uint32_t i = 0; i < lifted; i++)
    tail.worths[i + 1] = tail.worths[i] + worth(editor, old[from + i]);
  stretch_offer_joins(editor, test, from, tail.lifted_end, below(editor, 2));

  uint32_t position = editor->count ? course->moves[editor->path[editor->count - 1]].target
                                    : position_of(editor, test, from);
  uint32_t reach = editor->count + (lifted && below(editor, 2) ? 3 : WINDOW);
  uint32_t echo_after =
      below(editor, 4) == 0 ? COURSE_NONE : editor->count + below(editor, 2) + !editor->count;
  uint32_t echoed = from;
  // Stopping at once would often beat any walk, and then no walk would ever be tried.
  if (editor->count || below(editor, 8) == 0)
    weigh_finishes(editor, &tail, position, 0);
  for (double gained = 0; from + editor->count < course->length;) {
    Pick pick = editor->count >= echo_after ? pick_echo(editor, &tail, position, &echoed)
                                            : (Pick){COURSE_NONE};
    if (pick.move == COURSE_NONE && editor->count < reach)
      pick = pick_forward(editor, position, course->length - from - editor->count,
                          editor->count || !lifted ? COURSE_NONE : old[from]);
    if (pick.move == COURSE_NONE && !course->may_end[position] &&
        tail.lifted_end == size_of(editor, test))
      pick = (Pick){course->way_out[position], worth(editor, course->way_out[position])};
    if (pick.move == COURSE_NONE)
      break;
    append(editor, pick.move);
    position = course->moves[pick.move].target;
    weigh_finishes(editor, &tail, position, gained += pick.worth);
  }
  mark(editor, old + from, lifted, 1);
  *edit = tail.best;
  return tail.best_worth > -INFINITY;
}

bool stretch_lead_in(Editor *editor, Visit visit, Edit *edit) {
  const Course *course = editor->course;
  const uint32_t *old = test_moves(&editor->brief.sketch->tests, visit.test);
  uint32_t joint = position_of(editor, visit.test, visit.index);
  uint32_t position = editor->count ? course->moves[editor->path[0]].source : joint;
  // It may push a move or two off the test's end.
  uint32_t kept = size_of(editor, visit.test) - visit.index, pushed = below(editor, 3);
  uint32_t room = course->length - kept + MIN(kept, pushed);
  if (visit.index > WINDOW || course->from_start[position] + editor->count > room)
    return false;
  room = MIN(room, MAX(2 * WINDOW, course->from_start[position] + editor->count));
  mark(editor, old, visit.index, -1);
  while (position || (editor->count < room && below(editor, 4) == 0)) {
    uint32_t move = stretch_pick_backward(editor, position, room - editor->count);
    if (move == COURSE_NONE)
      break;
    position = stretch_prepend(editor, move);
  }
  mark(editor, old, visit.index, 1);
  *edit =
      (Edit){visit.test,
             0,
             visit.index,
             stretch_fitting_end(editor, visit.test, visit.index, course->length - editor->count),
             editor->path,
             editor->count};
  return edit->end != COURSE_NONE;
}
