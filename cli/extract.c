// `mbt extract`: a sub-model as a script of its own. The options become a `submodel` declaration in
// a script that uses the file, so they mean, and are checked, exactly as that does.
#include "runtime/output/extract/extract.h"

#include "cli/console.h"
#include "cli/load.h"
#include "cli/provenance.h"
#include "lang/parse.h"
#include "lang/print.h"
#include "runtime/explore/steps.h"
#include "runtime/output/findings.h"
#include "runtime/output/generated.h"

// What `--model` names.
typedef struct {
  const char *name;
  const Model *model;
  const Submodel *submodel; // or null
} Subject;

static Status choose_subject(const Invocation *invocation, const Program *program,
                             Subject *subject) {
  const char *wanted = option_text(invocation, "model"), *path = invocation->operands[0];
  uint32_t models = program->model_count;
  const char **names =
      arena_new(invocation->arena, const char *, models + program->submodel_count + 1);
  for (uint32_t i = 0; i < models + program->submodel_count; i++) {
    const Submodel *submodel = i < models ? nullptr : program->submodels[i - models];
    const Model *model = submodel ? submodel->model : program->models[i];
    names[i] = submodel ? submodel->name : model->name;
    if (wanted ? g_str_equal(wanted, names[i]) : models == 1) {
      *subject = (Subject){names[i], model, submodel};
      return STATUS_OK;
    }
  }
  if (wanted)
    return console_unknown("model", wanted, names);
  console_error(STATUS_INPUT, "%s has %s", path, models ? "several models" : "no model to cut");
  if (models)
    console_hint("choose one, as in `--model %s`", names[0]);
  return STATUS_INPUT;
}

// ---- From options to a declaration

static Node *parse_option(const char *name, const char *text, Diagnostics *diagnostics) {
  Arena *arena = diagnostics->arena;
  const Source *source = source_new(arena, arena_printf(arena, "--%s", name), text, strlen(text));
  return parse_expression(arena, source, diagnostics);
}

// Each value is the name of a state or an event, even one that a script would put in backticks; or
// else the inside of a list.
static void append_values(const Model *model, const char *name, const char *const *values,
                          NodeList *items, Diagnostics *diagnostics) {
  Arena *arena = diagnostics->arena;
  for (; values && *values; values++) {
    Node *node = nullptr;
    for (uint32_t i = 0; i < model->event_count && !node; i++)
      node = g_str_equal(model->events[i], *values) ? node_name(arena, *values) : nullptr;
    for (const State *state = model->states; state < model->states + model->state_count && !node;
         state++)
      node = g_str_equal(state->name, *values) ? state_to_node(arena, state) : nullptr;
    node =
        node ? node : parse_option(name, arena_printf(arena, "[%s]", *values), diagnostics)->items;
    for_nodes (item, node)
      node_append(items, node_copy(arena, item));
  }
}

static Node *read_settings(const Invocation *invocation, const Model *model,
                           Diagnostics *diagnostics) {
  Arena *arena = invocation->arena;
  NodeList entries = {};
  for (const char *const *name = WORDS("to", "via", "without", "detour"); *name; name++) {
    NodeList items = {};
    append_values(model, *name, option_list(invocation, *name), &items, diagnostics);
    if (g_str_equal(*name, "to"))
      append_values(model, *name, invocation->operands + 1, &items, diagnostics);
    if (!items.first)
      continue;
    Node *value = g_str_equal(*name, "detour") && !items.first->next
                      ? items.first
                      : node_build(arena, (Node){NODE_LIST, .items = items.first});
    node_append(&entries, node_build(arena, (Node){NODE_ENTRY, .name = node_name(arena, *name),
                                                   .value = value}));
  }
  return entries.first;
}

static const char *unused_name(Arena *arena, const Program *program, const char *stem) {
  const char *name = arena_printf(arena, "%sPart", stem);
  for (size_t i = 0; i < program->declaration_count; i++)
    if (program->declarations[i]->name &&
        g_strcmp0(program->declarations[i]->name->text, name) == 0)
      return unused_name(arena, program, name);
  return name;
}

// Compiles the script again with the new sub-model, which is then its last.
static const Program *add_submodel(const Invocation *invocation, const Program *program,
                                   const char *of, Node *settings, Diagnostics *diagnostics) {
  Arena *arena = invocation->arena;
  Node *submodel = node_build(
      arena, (Node){NODE_SUBMODEL, .name = node_name(arena, unused_name(arena, program, of)),
                    .subject = node_name(arena, of),
                    .body = node_build(arena, (Node){NODE_MAP, .items = settings})});
  Node *use =
      node_build(arena, (Node){NODE_USE, .value = node_string(arena, invocation->operands[0]),
                               .next = submodel});
  const char *text = print_to_text(arena, node_build(arena, (Node){NODE_FILE, .items = use}));
  return compile_source(arena, source_new(arena, "(options)", text, strlen(text)),
                        &invocation->compile, diagnostics);
}

// Gives the sub-model to write, and may replace the program by one that has it. Null after a
// message.
static const Submodel *choose_submodel(const Invocation *invocation, Loaded *loaded) {
  Subject subject = {};
  if (choose_subject(invocation, loaded->program, &subject) != STATUS_OK || !subject.model)
    return nullptr;
  Diagnostics diagnostics = {invocation->arena};
  Node *settings = read_settings(invocation, subject.model, &diagnostics);
  if (settings && !diagnostics.error_count)
    loaded->program =
        add_submodel(invocation, loaded->program, subject.name, settings, &diagnostics);
  if (diagnostics.error_count) {
    console_diagnostics(&diagnostics);
    return nullptr;
  }
  if (settings)
    return loaded->program->submodels[loaded->program->submodel_count - 1];
  if (!subject.submodel) {
    console_error(STATUS_INPUT, "`mbt extract` needs to know what to keep of `%s`", subject.name);
    console_hint("name a destination with `--to STATE`, or a sub-model with `--model NAME`");
  }
  return subject.submodel;
}

// ---- The command

static Status write_script(const Invocation *invocation, const Graph *part) {
  Arena *arena = invocation->arena;
  Diagnostics diagnostics = {arena};
  g_autofree char *folder = g_path_get_dirname(invocation->output ? invocation->output : ".");
  Node *file = extract_script(&(Relocation){arena, folder, &diagnostics}, part);
  console_diagnostics(&diagnostics);
  if (diagnostics.error_count)
    return STATUS_INPUT;

  g_autoptr(GString) summary = g_string_new(nullptr), text = g_string_new(nullptr);
  part_summarize(summary, part->submodel, part);
  Provenance provenance = provenance_of(invocation);
  node_comment(arena, file, COMMENT_ABOVE,
               arena_printf(arena, "%s extract%s, from %s.\n%.*s", GENERATED_COMMENT,
                            provenance.options, provenance.script, (int)summary->len - 1,
                            summary->str));
  print_node(text, file);
  Status status = output_write(invocation, text);
  if (status == STATUS_OK && invocation->output)
    fputs(summary->str, stderr);
  return status;
}

static Status extract(Invocation *invocation) {
  if (invocation->operands[1] &&
      (option_flag(invocation, "via") || option_flag(invocation, "without"))) {
    console_error(STATUS_INPUT, "`%s` may belong to more than one option", invocation->operands[1]);
    console_hint("separate an option's values with commas, as in `--via A,B`");
    return STATUS_INPUT;
  }
  Loaded loaded;
  Status status = load_script(invocation, LOAD_COMPILED, &loaded);
  if (status != STATUS_OK)
    return status;
  const Submodel *submodel = choose_submodel(invocation, &loaded);
  if (!submodel || load_graphs(invocation, &loaded) != STATUS_OK)
    return STATUS_INPUT;
  return write_script(invocation, loaded.checked.subgraphs[submodel->index]);
}

static const Option OPTIONS[] = {
    {"to", "STATE,...", "the destinations; each may have a `when`", .repeats = true},
    {"via", "STATE,...", "the states to pass on the way, in order", .repeats = true},
    {"without", "NAME,...", "the events, states and tags to leave out", .repeats = true},
    {"detour", "N|any", "how many events longer than the shortest a way may be (default 0)"},
    {"model", "NAME", "the model to cut; or a sub-model, to write as it is or to cut further"},
    LIMIT_OPTION,
    {},
};

const Command EXTRACT_COMMAND = {
    .name = "extract",
    .operands = "FILE [STATE]...",
    .summary = "write the part of a model that leads to some states as a script of its own",
    .example = "mbt extract shop.mbt --to Paid --detour 2 -o checkout.mbt",
    .options = OPTIONS,
    .run = extract,
};
