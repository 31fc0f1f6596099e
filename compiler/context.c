// The checker's place in the script, the effects of what it has seen there, and the errors that
// keep the app out of the model.
#include "compiler/checker.h"

#include "lang/print.h"

// Declarations are resolved on demand, so a chain of them adds to the depth of their trees.
static constexpr int DEPTH_LIMIT = TREE_DEPTH_LIMIT + 1500;
static constexpr long EXCERPT_LENGTH = 40;

Compiler *context_enter(Compiler *compiler, Context *context) {
  context->outer = compiler->context;
  compiler->context = context;
  return compiler;
}

void context_leave(Compiler **compiler) {
  forget_locals(*compiler, 0);
  (*compiler)->context = (*compiler)->context->outer;
}

bool descend(Compiler *compiler, const Node *node) {
  if (compiler->depth < DEPTH_LIMIT) {
    compiler->depth++;
    return true;
  }
  diagnostic_hint(error_at(compiler, node, "too many declarations wait for each other here"),
                  "declare each name before the ones that use it");
  return false;
}

uint32_t effects_begin(Compiler *compiler) {
  uint32_t outer = compiler->context->effects;
  compiler->context->effects = 0;
  return outer;
}

void effects_end(Compiler *compiler, Node *node, uint32_t outer) {
  node->effects = compiler->context->effects;
  compiler->context->effects |= outer;
}

const Node *effect_source(const Node *node, uint32_t effects) {
  for (size_t slot = 0; slot < G_N_ELEMENTS(node->slots); slot++)
    for_nodes (child, node->slots[slot]) {
      const Node *source = effect_source(child, effects);
      if (source)
        return source;
    }
  return node->effects & effects ? node : nullptr;
}

static const char *deed(const Node *source) {
  if (source->kind == NODE_EXPECT)
    return "checks the app";
  if (source->effects & EFFECT_STEP)
    return source->effects & EFFECT_ACTS ? "acts on the app" : "is a step";
  if (source->effects & EFFECT_READS)
    return "reads the app";
  if (source->kind == NODE_NAME && source->symbol->kind == SYMBOL_MEMO)
    return "is a `memo`, known only in a run";
  return "is known only in a run";
}

void explain_app_value(Diagnostic *diagnostic, const Node *node) {
  const Node *source = effect_source(node, EFFECTS_OF_APP);
  for (int hops = 0; source && hops < 4; hops++) {
    const Symbol *symbol = source->kind == NODE_NAME ? source->symbol : nullptr;
    bool alias = symbol && (symbol->kind == SYMBOL_LOCAL || symbol->kind == SYMBOL_GLOBAL) &&
                 !(source->effects & EFFECT_READS) && symbol->node->value;
    const Node *origin = alias ? effect_source(symbol->node->value, EFFECTS_OF_APP) : nullptr;
    if (!origin) {
      bool same = source->span.source == diagnostic->span.source &&
                  source->span.start == diagnostic->span.start;
      diagnostic_note(diagnostic, same ? (Span){} : source->span, "`%s` %s",
                      excerpt(diagnostic->arena, source), deed(source));
    }
    source = origin;
  }
}

void require_pure(Compiler *compiler, const Node *node, const char *what) {
  if (!(node->effects & EFFECTS_OF_APP))
    return;
  Diagnostic *error =
      error_at(compiler, effect_source(node, EFFECTS_OF_APP), "%s cannot depend on the app", what);
  explain_app_value(error, node);
  diagnostic_hint(error, "a model is explored without the app: keep track of this in a `var`, and "
                         "compare that with the app in an `expect`");
}

bool forbid_effects(Compiler *compiler, const Node *node, uint32_t effects, const char *what) {
  if (!(node->effects & effects))
    return true;
  const Node *source = effect_source(node, effects);
  const Node *named = source->kind == NODE_STEP ? source->name : source;
  error_at(compiler, named, "`%s` %s, so it cannot be in %s",
           source->kind == NODE_EXPECT ? "expect" : excerpt(compiler->arena, named), deed(source),
           what);
  return false;
}

Diagnostic *error_at(Compiler *compiler, const Node *node, const char *format, ...) {
  va_list values;
  va_start(values, format);
  const char *message = arena_vprintf(compiler->arena, format, values);
  va_end(values);
  return diagnose_error(compiler->diagnostics, node->span, "%s", message);
}

const char *excerpt(Arena *arena, const Node *node) {
  if (node->kind == NODE_NAME)
    return node->text;
  const char *text = print_to_text(arena, node);
  const char *end = text;
  for (long count = 0; *end && *end != '\n' && count < EXCERPT_LENGTH; count++)
    end += character_at(end).length;
  return *end ? arena_printf(arena, "%.*s…", (int)(end - text), text) : text;
}

GHashTable *name_table(Compiler *compiler) {
  return arena_adopt(compiler->arena, g_hash_table_new(g_str_hash, g_str_equal),
                     (GDestroyNotify)g_hash_table_unref);
}
