// What a suite has learnt of its model's transitions on the real app, and so which edges of the
// graph its tests keep away from.
#pragma once

#include "runtime/run/attempt.h"

typedef struct Obstacles Obstacles;

// It lives in the arena.
Obstacles *obstacles_create(Arena *arena, const Graph *graph);

// Takes note of the events that passed and, if `count_failure`, of the one that failed.
void obstacles_note(Obstacles *obstacles, const Attempt *attempt, bool count_failure);

// Takes back a failure that did not recur.
void obstacles_forgive(Obstacles *obstacles, const Attempt *attempt);

// A test wanted the outcome of this event, and the app chose that or another.
void obstacles_aim(Obstacles *obstacles, uint32_t configuration, const Step *wanted, bool hit);

// From now on a transition that failed may be tried with other arguments. False if that was so
// already.
bool obstacles_relax(Obstacles *obstacles);

// Takes an Obstacles.
bool obstacles_avoid(void *self, uint32_t index);

typedef enum : uint8_t { RECORD_UNTRIED, RECORD_PASSED, RECORD_MISSED, RECORD_FAILED } TrackRecord;

TrackRecord obstacles_track_record(const Obstacles *obstacles, const Transition *transition);
