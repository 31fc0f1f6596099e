// Making any tour a valid one.
#pragma once

#include "runtime/plan/tour.h"

// A tour that meets every open goal, with at least one test. It follows `draft`, which may be
// empty, leaving out the tests and the ends of tests that meet nothing new, and cutting those that
// are too long. Then it goes on to the nearest open goal, again and again.
Tour greedy_tour(const Task *task, const Tour *draft);
