// The changes that all searches choose from. Each follows moves of the course, so a test stays
// continuous and its guards stay true, and no change has to be repaired or punished.
#pragma once

#include "base/random.h"
#include "runtime/plan/search/sketch.h"

// What all editors of a course share.
typedef struct {
  MoveLists arrivals, meetings;
} Atlas;

// The room in which one thread makes up changes. It keeps nothing from one to the next.
typedef struct Editor Editor;

Editor *editor_create(Arena *arena, const Objective *objective, const Atlas *atlas);

// What an editor is asked to change.
typedef struct {
  const Sketch *sketch;
  const Slopes *slopes;
  uint32_t first, count; // the tests that may change
} Brief;

// Makes up a change; false if it came to nothing. Its moves last until the editor's next call.
bool editor_propose(Editor *editor, const Brief *brief, Random *random, Change *change);

// Likewise, a change that makes the brief's first test longer by moves that seem worth it.
bool editor_extend(Editor *editor, const Brief *brief, Random *random, Change *change);

// As sketch_try.
Tally editor_try(Editor *editor, const Sketch *sketch, const Change *change);
