// A model as a statechart: boxes inside boxes, and arrows between them. It says what is drawn;
// the writers below only spell it.
#pragma once

#include "base/arena.h"

#include <json.h>
#include <stdint.h>

// An arrow with several labels looks like the last of them in this order.
typedef enum : uint8_t {
  LOOK_PLAIN,
  LOOK_FADED, // left out of a sub-model, or not taken in a run
  LOOK_KEPT,
  LOOK_COVERED,
  LOOK_BLOCKED,
  LOOK_FAILED,
} Look;

// An event, on an arrow or in a box.
typedef struct {
  const char *text; // `add(item) [len(cart) < 2]`
  Look look;
  size_t transition; // into the model's "transitions"; the first, if it stands for several
} Label;

typedef struct Box {
  const char *name, *title; // with and without its parents
  size_t number;            // into the diagram's `boxes`
  bool start, end, modal;
  Look look;
  struct Box *parent, **children;
  size_t child_count;
  Label *stays; // the events that have no arrow
  size_t stay_count;
} Box;

typedef struct {
  const Box *from, *to; // `to` is null for `-> previous`
  bool app_decides;
  Look look;
  Label *labels;
  size_t label_count;
} Arrow;

typedef struct {
  Box **boxes; // the first is the model itself; a parent comes before its children
  size_t box_count;
  Arrow **arrows;
  size_t arrow_count;
  bool crowded; // it has too many arrows to lay out in layers, and so leaves out parent states
  bool linked;  // each label links to `#t` and the number of its transition
} Diagram;

typedef enum {
  DIAGRAM_FOLDED, // an event that all the states in a box share is drawn once, on that box
  DIAGRAM_LINKED, // every transition is drawn, as a link
} DiagramStyle;

// `model` is what model_to_json gives, and must outlast the diagram. A transition's look comes
// from its "kept" or, in results, its "status".
Diagram diagram_of(Arena *arena, json_object *model, DiagramStyle style);

// What to call the box that holds the events of the model itself, or null if there are none.
const char *diagram_everywhere(const Diagram *diagram);

// Each appends one picture that holds all the diagrams.
void diagrams_to_dot(GString *out, const Diagram *diagrams, size_t count);
void diagrams_to_mermaid(GString *out, const Diagram *diagrams, size_t count);
