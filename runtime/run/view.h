// Reading the app in few round trips.
//
// Code asks for one value at a time, but a driver can make many reads at once. So a piece of code
// that only looks, such as the expectations of a state, runs inside a view. Opening the view runs
// the code ahead, on placeholders, to learn what it will read; and adds what that missed the last
// time. The first real read then makes them all, and the others are answered from the view. A wrong
// guess costs time and nothing else: a read that was not foreseen is made when it is asked for.
#pragma once

#include "runtime/run/worker.h"

typedef struct View View;

// It lives in the worker's arena.
View *view_create(Worker *worker);

// `site` stands for the code. `rehearse(worker, subject)` runs it, and may be null. A view that is
// opened inside another is part of that one.
void view_open(View *view, const void *site, void (*rehearse)(Worker *, const void *),
               const void *subject);
void view_close(View *view);

// The app may have changed: what was read must be read again.
void view_expire(View *view);

// Lets every app that has been acted on settle, and makes the reads that are due.
bool view_settle(View *view);

// The read, made unless the worker is reading ahead; null if the test ends. It lasts until the next
// call. Its outcome may be DRIVER_NOT_YET or DRIVER_FAILED. A deadline of 0 is the app's timeout.
const DriverRead *view_read(View *view, Stage *stage, const Routine *query, const Value *arguments,
                            Deadline deadline);

// If the latest read found a widget not visible: the driver's lines on what is there instead.
const char *view_instead(View *view);
