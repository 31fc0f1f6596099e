// Taking an event of a model in the app, and checking the state that it leads to.
#pragma once

#include "runtime/run/worker.h"

// Takes the event and records it as a step. If the app decides among outcomes, any will do.
bool event_take(Worker *worker, const Step *event);

// The same for a step of a `test … of`, where the outcome must be the one that is written.
bool event_call(Worker *worker, const EventCall *call, const Value *arguments);

// Lets the app settle; and checks the state, if there is a model, and the oracles.
bool check_without_event(Worker *worker);
