// A stretch of a tour and the positions around it, as a small task of its own.
#pragma once

#include "runtime/plan/tour.h"

// Tables that are as large as the course, and so are made once for all its windows.
typedef struct {
  const Course *course;
  uint32_t *positions, *goals; // their numbers in the window that is being made
  uint8_t *position_marks;
  bool *in_stretch; // for each move
} Cutter;

Cutter cutter_create(Arena *arena, const Course *course);

typedef struct {
  Task task;             // where the stretch begins and ends; `open` is not used
  const uint32_t *items; // without the TOUR_BREAK after its last test
  uint32_t count;
  const uint32_t *goals; // those that the window has to meet
  uint32_t goal_count;
  uint32_t reach; // how many moves to look at for positions beside the stretch
} Stretch;

typedef struct {
  Task task; // on a course of its own, in which the `edge` of a move is the move that it stands for
  Tour tour; // the stretch, as its tour
  bool whole; // it has every position that the stretch or the start leads to
  uint64_t work;
} Window;

// The result lives in the arena, its tour too.
Window window_cut(Arena *arena, Cutter *cutter, const Stretch *stretch);

// Appends a tour of the window to one of the whole course, without its last TOUR_BREAK.
void window_paste(const Window *window, const Tour *local, Tour *tour);
