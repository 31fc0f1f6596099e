// A new stretch of a test is a short random walk that leans towards the moves that are worth most,
// given what the rest of the suite meets. There are four kinds of change:
//
//   reroute  leaves a test somewhere, and ends it anew or joins it again further on
//   lead in  gives a test another way from the start to one of its positions
//   aim      takes a move that meets an unmet goal, and walks back from it until it meets a test
//   cross    lets two tests that pass one position exchange what comes after
//
// While a stretch is made, `marks` holds how the count of each goal would differ.
#include "runtime/plan/search/editor.h"

#include <math.h>

// The most moves of a test that a change lifts out, so that long tests are no slower to edit.
static constexpr uint32_t WINDOW = 24;
// The most moves that are weighed at one position.
static constexpr uint32_t SAMPLE = 8;
static constexpr uint32_t JOIN_SLOTS = 128;

struct Editor {
  const Objective *objective;
  const Course *course;
  const Atlas *atlas;
  int32_t *marks;
  uint32_t *buffer; // a stretch grows from its middle, both ways

  // Of the change that is being made.
  Brief brief;
  Random *random;
  double noise; // by how much a move's worth is blurred
  uint32_t *path, count;
  // Where the edited test can be joined, by the low bits of the position.
  struct {
    uint64_t turn;
    uint32_t position, index;
  } joins[JOIN_SLOTS];
  uint64_t turn;
};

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

static inline uint32_t below(Editor *editor, uint32_t bound) {
  return random_below(editor->random, bound);
}

static inline uint32_t size_of(const Editor *editor, uint32_t test) {
  return editor->brief.sketch->tests.sizes[test];
}

static inline uint32_t position_of(const Editor *editor, uint32_t test, uint32_t index) {
  return sketch_position(editor->brief.sketch, test, index);
}

// ---- The worth of moves

static inline void mark(Editor *editor, const uint32_t *moves, uint32_t count, int sign) {
  for (uint32_t i = 0; i < count; i++)
    for_goals (goal, editor->course, editor->course->moves[moves[i]].goals)
      editor->marks[goal] += sign;
}

static inline double worth(const Editor *editor, uint32_t move) {
  constexpr double REQUIRED_GOALS = 4;
  const Slopes *slopes = editor->brief.slopes;
  double sum = slopes->step;
  for_goals (goal, editor->course, editor->course->moves[move].goals) {
    Stake stake = editor->objective->stakes[goal];
    int32_t count = editor->brief.sketch->counts[goal] + editor->marks[goal];
    double fresh = slopes->met[stake.account].count +
                   slopes->met[stake.account].weight * stake.weight +
                   stake.required * REQUIRED_GOALS * slopes->goal;
    sum += (count == 0) * fresh + stake.spread * (slopes->taken + slopes->square * (2 * count + 1));
  }
  return sum;
}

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

// A move to a position that a test can have made as one of its first `room`.
static uint32_t pick_backward(Editor *editor, uint32_t position, uint32_t room) {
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

static uint32_t prepend(Editor *editor, uint32_t move) {
  *--editor->path = move;
  editor->count++;
  mark(editor, &move, 1, 1);
  return editor->course->moves[move].source;
}

// ---- Joining a test again

// Of several visits to a position, the first counts, or with `latest` the last.
static void offer_joins(Editor *editor, uint32_t test, uint32_t from, uint32_t to, bool latest) {
  editor->turn++;
  for (uint32_t i = 0; i <= to - from; i++) {
    uint32_t index = latest ? from + i : to - i, position = position_of(editor, test, index);
    editor->joins[position % JOIN_SLOTS] = (typeof(*editor->joins)){editor->turn, position, index};
  }
}

static inline uint32_t find_join(const Editor *editor, uint32_t position) {
  auto join = &editor->joins[position % JOIN_SLOTS];
  return join->turn == editor->turn && join->position == position ? join->index : COURSE_NONE;
}

// How far a test's own moves from `index` go if only `room` of them fit; or COURSE_NONE.
static uint32_t fitting_end(const Editor *editor, uint32_t test, uint32_t index, uint32_t room) {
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
  edit.end = fitting_end(editor, tail->test, edit.to, editor->course->length - used);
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

// The stretch so far starts where the test is after `from` moves. Walks on from its end, and keeps
// the best of all the places where the test could stop or join its old self.
static bool finish(Editor *editor, uint32_t test, uint32_t from, Edit *edit) {
  const Course *course = editor->course;
  const uint32_t *old = test_moves(&editor->brief.sketch->tests, test);
  Tail tail = {test, from, MIN(size_of(editor, test), from + WINDOW), .best_worth = -INFINITY};
  uint32_t lifted = tail.lifted_end - from;
  mark(editor, old + from, lifted, -1);
  for (uint32_t i = 0; i < lifted; i++)
    tail.worths[i + 1] = tail.worths[i] + worth(editor, old[from + i]);
  offer_joins(editor, test, from, tail.lifted_end, below(editor, 2));

  uint32_t position = editor->count ? course->moves[editor->path[editor->count - 1]].target
                                    : position_of(editor, test, from);
  uint32_t reach = editor->count + (lifted && below(editor, 3) == 0 ? 3 : WINDOW);
  uint32_t echo_after =
      below(editor, 3) ? COURSE_NONE : editor->count + below(editor, 2) + !editor->count;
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

// The stretch so far ends where the test is after `index` moves. Walks back from it to the start.
static bool lead_in(Editor *editor, Visit visit, Edit *edit) {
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
    uint32_t move = pick_backward(editor, position, room - editor->count);
    if (move == COURSE_NONE)
      break;
    position = prepend(editor, move);
  }
  mark(editor, old, visit.index, 1);
  *edit = (Edit){
      visit.test,   0,
      visit.index,  fitting_end(editor, visit.test, visit.index, course->length - editor->count),
      editor->path, editor->count};
  return edit->end != COURSE_NONE;
}

// ---- The kinds of change

static uint32_t any_test(Editor *editor) {
  return editor->brief.first + below(editor, editor->brief.count);
}

static Visit any_visit(Editor *editor) {
  uint32_t test = any_test(editor);
  for (int tries = 0; tries < 3 && !size_of(editor, test); tries++)
    test = any_test(editor);
  return (Visit){test, below(editor, size_of(editor, test) + 1)};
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
  uint32_t goal = goals[below(editor, count)], other = goals[below(editor, count)];
  if (sketch->counts[other] < sketch->counts[goal] ||
      objective->stakes[other].weight > objective->stakes[goal].weight)
    goal = other;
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
  uint32_t move = pick_aim(editor), position = prepend(editor, move);
  uint32_t room = course->length - course->to_end[course->moves[move].target];
  Visit visit;
  if (!fresh && below(editor, 4) == 0 && find_visit(editor, course->moves[move].target, &visit))
    return lead_in(editor, visit, edit);
  while (position) {
    if (!fresh && find_visit(editor, position, &visit) && visit.index + editor->count <= room &&
        below(editor, 3))
      return finish(editor, visit.test, visit.index, edit);
    uint32_t left = editor->count < WINDOW ? room - editor->count : course->from_start[position];
    position = prepend(editor, pick_backward(editor, position, left));
  }
  uint32_t test = fresh ? editor->brief.first : any_test(editor), other = any_test(editor);
  return finish(editor, !fresh && size_of(editor, other) < size_of(editor, test) ? other : test, 0,
                edit);
}

// Makes an edit that puts another test's moves from `source.index` up to `end` in the place of
// those from `visit.index` up to `to`.
static bool graft(Editor *editor, Visit visit, uint32_t to, Visit source, uint32_t end,
                  uint32_t *copy, Edit *edit) {
  uint32_t room = editor->course->length - visit.index, size = size_of(editor, visit.test);
  if (to == size && end == size_of(editor, source.test))
    end = fitting_end(editor, source.test, source.index, room);
  if (end == COURSE_NONE || end - source.index > room)
    return false;
  *edit = (Edit){visit.test, visit.index, to, size, copy, end - source.index};
  const uint32_t *moves = test_moves(&editor->brief.sketch->tests, source.test) + source.index;
  for (uint32_t i = 0; i < edit->count; i++)
    copy[i] = moves[i];
  if (to < size)
    edit->end = fitting_end(editor, visit.test, to, room - edit->count);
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
    offer_joins(editor, a.test, a.index, MIN(a_end, a.index + WINDOW), below(editor, 2));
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
  static const double NOISES[] = {0.05, 0.5, 1.5, 4};
  begin(editor, brief, random, NOISES[random_below(random, G_N_ELEMENTS(NOISES))]);
  change->edit_count = 1;
  uint32_t kind = below(editor, 100);
  bool made;
  if (kind < 30) {
    made = cross(editor, change);
  } else if (kind < 60) {
    made = aim(editor, false, change->edits);
  } else {
    Visit visit = any_visit(editor);
    made = kind < 70 ? lead_in(editor, visit, change->edits)
                     : finish(editor, visit.test, visit.index, change->edits);
  }
  mark(editor, editor->path, editor->count, -1);
  return made;
}

bool editor_extend(Editor *editor, const Brief *brief, Random *random, Change *change) {
  begin(editor, brief, random, 0.05);
  change->edit_count = 1;
  uint32_t size = size_of(editor, brief->first);
  bool made = size || !brief->sketch->unmet_count
                  ? finish(editor, brief->first, size, change->edits)
                  : aim(editor, true, change->edits);
  mark(editor, editor->path, editor->count, -1);
  return made;
}
