// The syntax tree: what the parser builds, the compiler annotates and the printer writes.
//
// All nodes have one shape. The comment on each kind names the slots that it uses; `?` marks one
// that may be null. `items` and `tags` are lists, linked through `next`. After a syntax error any
// slot that must be filled may hold a NODE_ERROR, and so may any list.
#pragma once

#include "lang/source.h"

// No tree is deeper than this, so passes over it may recurse.
constexpr int TREE_DEPTH_LIMIT = 1000;

typedef enum : uint8_t {
  NODE_ERROR, // text that did not parse; `name?` if it began to declare one
  NODE_FILE,  // items: declarations

  // Declarations. A "path" is a NODE_NAME, or a NODE_FIELD of a path.
  NODE_USE,      // value: NAME or STRING
  NODE_APP,      // name, type?: NAME of the driver, body: MAP
  NODE_LET,      // name, type?, value; a statement too
  NODE_ENUM,     // name, items: NAME
  NODE_RECORD,   // name, items: PARAMETER
  NODE_SETTINGS, // as a record: `settings web { … }`, in the standard library
  // The four routines: name, items: PARAMETER, type?: the result, other?: NAME of the type whose
  // attribute it is (`query widget.text`), and one of body: BLOCK, value: the expression after
  // `=`, or subject: the NAME or STRING after `from`. The parentheses are optional.
  NODE_KEYWORD,
  NODE_FUNCTION,
  NODE_QUERY,
  NODE_ORACLE,
  NODE_BEFORE,       // name: `test` or `suite`, body: BLOCK
  NODE_AFTER,        // likewise
  NODE_WHENEVER,     // subject: condition, body: BLOCK
  NODE_MODEL,        // name, body: BLOCK of members
  NODE_EXTEND_MODEL, // subject: path, body: BLOCK of members
  NODE_EXTEND_STATE, // likewise
  NODE_TEST,         // name: STRING or TEMPLATE, tags, subject?: NAME after `of`,
                     // other?: EACH, body: BLOCK
  NODE_WEIGHTS,      // name?, subject: NAME after `of`, body: MAP
  NODE_SUBMODEL,     // name, subject: NAME after `of`, body: MAP
  NODE_SUITE,        // name, subject: NAME after `of`, body: BLOCK of suite entries
  NODE_CRAWL,        // name, body: MAP
  NODE_MERGE,        // likewise
  NODE_MUTATION,     // likewise

  // Members of models and states. NODE_EXPECT is one too.
  NODE_VAR,       // name, type?, value
  NODE_MEMO,      // likewise
  NODE_INVARIANT, // value
  NODE_BOUND,     // value
  NODE_STATE,     // name, body?: BLOCK of members; FLAG_START, FLAG_END, FLAG_MODAL
  NODE_ON,        // name, items: EACH or PARAMETER, subject?: guard, tags,
                  // other?: a list of paths, the outcomes; body?: BLOCK; FLAG_OVERRIDE
  NODE_ENTER,     // body: BLOCK
  NODE_RENAME,    // subject: path, name: the new one
  NODE_JOIN,      // subject: path, value: the path after `into`
  NODE_REMOVE,    // subject: path

  // Entries of a suite. NODE_ENTRY is one too.
  NODE_COVER,    // items: expressions, or BY
  NODE_BY,       // subject: the criterion, value
  NODE_REACH,    // items: paths, or WHEN
  NODE_MAXIMIZE, // value
  NODE_MINIMIZE, // value

  // Statements.
  NODE_BLOCK,  // items
  NODE_STEP,   // name, items: arguments, other?: the path after `->`
  NODE_ASSIGN, // subject: NAME, or INDEX or FIELD of one; op: none, ADD or SUBTRACT; value
  NODE_EXPECT, // value, items: ENTRY (`timeout:`, `stays:`)
  NODE_IF,     // subject: condition, body: BLOCK, other?: BLOCK or IF
  NODE_FOR,    // other: EACH, body: BLOCK
  NODE_RETURN, // value?
  NODE_WITH,   // name, body: BLOCK

  // Parts.
  NODE_PARAMETER, // name, type, value?: the default
  NODE_EACH,      // `name in value`
  NODE_ENTRY,     // `name: value`, in a map, in settings or as an argument. The name is a NAME;
                  // in a MAP it is any expression or a TAG
  NODE_TAG,       // text, without the `@`; in `tags`, as a key, and as an item of a LIST
  NODE_WHEN,      // subject: path, value: condition; after `reach` and as an item of a LIST

  // Types are these two, NODE_NAME and a NODE_BINARY with OPERATOR_RANGE.
  NODE_LIST_TYPE,    // `[type]`
  NODE_GENERIC_TYPE, // `name[items]`

  // Expressions.
  NODE_NAME,          // text, without backticks
  NODE_BOOL,          // integer
  NODE_INT,           // integer
  NODE_REAL,          // real
  NODE_DURATION,      // integer: milliseconds
  NODE_STRING,        // text, with escapes resolved; it holds no NUL. FLAG_RAW
  NODE_TEMPLATE,      // items: STRING for the literal parts, and INTERPOLATION
  NODE_INTERPOLATION, // `${value}`
  NODE_LIST,          // items
  NODE_COMPREHENSION, // `[value for other if subject]`; other: a list of EACH, subject?
  NODE_MAP,           // items: ENTRY
  NODE_UNARY,         // op, value
  NODE_BINARY,        // subject, op, value
  NODE_CONDITIONAL,   // `if subject then value else other`
  NODE_CALL,          // subject: NAME or FIELD, items: arguments, the named ones as ENTRY
  NODE_INDEX,         // `subject[value]`
  NODE_FIELD,         // `subject.name`
} NodeKind;

typedef enum : uint8_t {
  OPERATOR_NONE,
  OPERATOR_OR,
  OPERATOR_AND,
  OPERATOR_NOT,
  OPERATOR_EQUAL,
  OPERATOR_NOT_EQUAL,
  OPERATOR_LESS,
  OPERATOR_LESS_EQUAL,
  OPERATOR_GREATER,
  OPERATOR_GREATER_EQUAL,
  OPERATOR_IN,
  OPERATOR_CONTAINS,
  OPERATOR_MATCHES,
  OPERATOR_RANGE, // binds tighter than the comparisons and looser than `+`
  OPERATOR_ADD,
  OPERATOR_SUBTRACT,
  OPERATOR_MULTIPLY,
  OPERATOR_DIVIDE,
  OPERATOR_MOD,
  OPERATOR_NEGATE,
} Operator;

typedef enum : uint16_t {
  FLAG_START = 1 << 0,
  FLAG_END = 1 << 1,
  FLAG_MODAL = 1 << 2,
  FLAG_OVERRIDE = 1 << 3,
  FLAG_RAW = 1 << 4,           // a string in single quotes
  FLAG_PARENTHESIZED = 1 << 5, // written in parentheses, or a routine written with `()`
  FLAG_BLANK_BEFORE = 1 << 6,  // a blank line comes before it and its comments
  FLAG_SPREAD = 1 << 7,        // its items start on a new line, and the printer keeps them so
} NodeFlag;

typedef struct Comment {
  const char *text; // one line: what follows the `#`
  bool blank_before, blank_after;
  struct Comment *next;
} Comment;

typedef enum {
  COMMENT_ABOVE,   // on lines of their own, before the node
  COMMENT_BESIDE,  // at the end of the node's last line
  COMMENT_OPENING, // at the end of the line that opens the node's items
  COMMENT_CLOSING, // on lines of their own, after the last of the node's items
  COMMENT_PLACES,
} CommentPlace;

typedef struct Comments {
  Comment *first[COMMENT_PLACES], *last[COMMENT_PLACES];
} Comments;

typedef struct Node Node;
struct Node {
  NodeKind kind;
  Operator op;
  uint16_t flags;
  uint32_t effects; // the compiler's
  Span span;
  const char *text;
  union {
    int64_t integer;
    double real;
  };
  union {
    struct {
      Node *name, *subject, *type, *value, *items, *tags, *other, *body;
    };
    Node *slots[8];
  };
  Node *next;
  struct Comments *comments;

  // Filled in by the compiler.
  const struct Type *checked_type;
  const struct Type *converted_type; // what its value is turned into where it stands, or null
  union {
    struct Symbol *symbol;   // what a NODE_NAME declares or refers to
    const struct Call *call; // of a NODE_CALL, a NODE_STEP, or a NODE_FIELD that is an attribute
  };
};

#define for_nodes(node, list) for (typeof(*(list)) *node = (list); node; node = node->next)

[[gnu::returns_nonnull]] Node *node_new(Arena *arena, NodeKind kind, Span span);

// A copy of `shape` in the arena: `node_build(arena, (Node){NODE_STEP, .name = …})`.
[[gnu::returns_nonnull]] Node *node_build(Arena *arena, Node shape);
Node *node_name(Arena *arena, const char *name);
Node *node_string(Arena *arena, const char *text);

// A list under construction. Start with `(NodeList){}`.
typedef struct {
  Node *first, *last;
} NodeList;

// `node` must not be in another list.
void node_append(NodeList *list, Node *node);

// A deep copy with its comments, outside any list and without the compiler's annotations.
Node *node_copy(Arena *arena, const Node *node);

// Whether two trees say the same, whatever their places, comments, layout and style of quotes.
bool node_equal(const Node *a, const Node *b);

// Adds `# text`, as one comment for each line of it, and returns the last. Comments are printed for
// a file and for whatever stands in a list: declarations, members, statements, entries, items.
Comment *node_comment(Arena *arena, Node *node, CommentPlace place, const char *text);

// Adds one comment as it is.
void node_attach(Arena *arena, Node *node, CommentPlace place, Comment *comment);

// The first of the comments in that place, or null.
const Comment *node_comments(const Node *node, CommentPlace place);

size_t node_count(const Node *list);

// The NODE_ENTRY called `name` among the items of `node`, or null.
const Node *node_entry(const Node *node, const char *name);

// The comment lines directly above `node`, without their `#`; or null.
const char *node_documentation(Arena *arena, const Node *node);

const char *operator_spelling(Operator op);
