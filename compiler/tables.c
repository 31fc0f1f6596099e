// `csv("users.csv")`. The file is read now, since its header gives the rows their type.
#include "compiler/lower.h"
#include "compiler/sheet.h"
#include "lang/parse.h"

static constexpr uint32_t COLUMN_LIMIT = 1000;

const Member *table_column(const Type *row, const char *name) {
  for (uint32_t i = 0; i < row->member_count; i++)
    if (sheet_names_match(row->members[i].name, name))
      return &row->members[i];
  return nullptr;
}

// With no record declared for them, rows have a `string` for each column.
static const Type *header_type(Compiler *compiler, Node *call, const SheetRow *header) {
  Type *type = arena_new(compiler->arena, Type, 1);
  *type = (Type){TYPE_RECORD, .name = "row", .node = call,
                 .members = arena_new(compiler->arena, Member, header->cell_count)};
  for (uint32_t i = 0; i < header->cell_count; i++)
    if (table_column(type, header->cells[i]) && *header->cells[i])
      diagnose_error(compiler->diagnostics, header->span, "two columns are called `%s`",
                     header->cells[i]);
    else if (*header->cells[i])
      type_add_member(compiler->arena, type,
                      (Member){header->cells[i], .type = type_basic(TYPE_STRING), .node = call});
  return type;
}

// A number, a duration or a truth value is written as in a script.
static Node *parse_cell(Compiler *compiler, const char *text, const Type *type) {
  Arena *arena = compiler->arena;
  if (type->kind == TYPE_STRING || type->kind == TYPE_PATH || type->kind == TYPE_JSON)
    return node_string(arena, text);
  if (type->kind == TYPE_ENUM) {
    const Member *member = table_column(type, text);
    return member ? node_name(arena, member->name) : nullptr;
  }
  g_autofree char *lowered = g_ascii_strdown(text, -1);
  Diagnostics errors = {arena};
  Node *node = parse_expression(arena, source_new(arena, "", lowered, strlen(lowered)), &errors);
  const Node *literal = node->op == OPERATOR_NEGATE ? node->value : node;
  NodeKind kind = type->kind == TYPE_BOOL       ? NODE_BOOL
                  : type->kind == TYPE_DURATION ? NODE_DURATION
                  : type->kind == TYPE_INT      ? NODE_INT
                                                : NODE_REAL;
  bool fits = literal->kind == kind || (kind == NODE_REAL && literal->kind == NODE_INT);
  return fits && !errors.count && !strchr(text, '#') ? node : nullptr;
}

static Node *cell_value(Compiler *compiler, const SheetRow *row, uint32_t column,
                        const Member *field) {
  const char *text = column < row->cell_count ? row->cells[column] : "";
  if (!*text && field->fallback)
    return nullptr;
  Node *value = parse_cell(compiler, text, field->type);
  if (!value) {
    Diagnostic *error =
        diagnose_error(compiler->diagnostics, row->span, "`%s` must be `%s`, not \"%s\"",
                       field->name, type_spelling(compiler->arena, field->type), text);
    if (field->type->kind == TYPE_ENUM)
      diagnostic_hint(error, "write one of %s", member_list(compiler->arena, field->type));
    else if (field->type->kind == TYPE_REAL && strchr(text, ','))
      diagnostic_hint(error, "write decimals with a point, and no separator of thousands");
    return nullptr;
  }
  value->span = row->span;
  check_as(compiler, value, field->type);
  return value;
}

// For each field, its column; past the last if it has a default and no column. Null on an error.
static uint32_t *find_columns(Compiler *compiler, const Node *call, const Type *type,
                              const SheetRow *header) {
  uint32_t *columns = arena_new(compiler->arena, uint32_t, type->member_count);
  for (uint32_t i = 0; i < type->member_count; i++) {
    const Member *field = &type->members[i];
    while (columns[i] < header->cell_count &&
           !sheet_names_match(header->cells[columns[i]], field->name))
      columns[i]++;
    if (columns[i] == header->cell_count && !field->fallback) {
      diagnostic_note(error_at(compiler, call, "the file has no column `%s`", field->name),
                      header->span, "this is its header");
      return nullptr;
    }
    if (field->type->depth || field->type->kind == TYPE_WIDGET) {
      error_at(compiler, call, "a cell cannot hold `%s`, a `%s`", field->name,
               type_spelling(compiler->arena, field->type));
      return nullptr;
    }
  }
  return columns;
}

// The tree of `[User(…), User(…)]`, checked.
static Node *table_rows(Compiler *compiler, const Node *call, const Type *type,
                        const Sheet *sheet) {
  Arena *arena = compiler->arena;
  const uint32_t *columns = find_columns(compiler, call, type, &sheet->rows[0]);
  Symbol *record = arena_copy(arena, &(Symbol){SYMBOL_TYPE, .type = type}, sizeof *record);
  NodeList rows = {};
  for (uint32_t r = 1; columns && r < sheet->row_count && suggestions_wanted(compiler); r++) {
    Call row = {record, type->members, arena_new(arena, Node *, type->member_count),
                type->member_count};
    for (uint32_t i = 0; i < row.count; i++)
      row.arguments[i] = cell_value(compiler, &sheet->rows[r], columns[i], &type->members[i]);
    node_append(&rows, node_build(arena, (Node){NODE_CALL, .span = sheet->rows[r].span,
                                                .checked_type = type,
                                                .call = arena_copy(arena, &row, sizeof row)}));
  }
  Node *list = node_build(arena, (Node){NODE_LIST, .span = call->span, .items = rows.first});
  for (uint32_t i = 0; i < type->member_count; i++)
    if (type->members[i].fallback)
      list->effects |= type->members[i].node->value->effects;
  return list;
}

const Type *check_table(Compiler *compiler, Node *call, const Type *hint) {
  const Node *file = call->items;
  if (node_count(file) != 1 || file->kind != NODE_STRING) {
    diagnostic_hint(error_at(compiler, call, "`csv` takes the name of a file, written out"),
                    "its header gives the rows their fields before the script runs");
    return type_basic(TYPE_ERROR);
  }
  const Source *source = read_beside(compiler, file);
  Sheet sheet;
  if (!source || !sheet_read(compiler->arena, source, &sheet, compiler->diagnostics))
    return type_basic(TYPE_ERROR);
  if (sheet.rows[0].cell_count > COLUMN_LIMIT) {
    diagnose_error(compiler->diagnostics, sheet.rows[0].span,
                   "a table can have at most 1,000 columns");
    return type_basic(TYPE_ERROR);
  }
  Program *program = compiler->program;
  arena_push(compiler->arena, program->sources, program->source_count, source);

  bool declared = hint && hint->element && hint->element->kind == TYPE_RECORD;
  const Type *row = declared ? hint->element : header_type(compiler, call, &sheet.rows[0]);
  Symbol *table = arena_copy(compiler->arena, &(Symbol){SYMBOL_GLOBAL}, sizeof *table);
  {
    USE_CONTEXT(compiler);
    const Node *rows = table_rows(compiler, call, row, &sheet);
    table->effects = rows->effects;
    table->index = add_global(compiler, nullptr, call, rows, nullptr);
  }
  compiler->context->effects |= table->effects;
  call->call = arena_copy(compiler->arena, &(Call){table}, sizeof(Call));
  return type_collection(compiler->arena, TYPE_LIST, nullptr, row);
}
