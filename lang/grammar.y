// The grammar of .mbt: LALR(1), with no conflicts.
//
// END is a line break or a `;`. None comes first or last between braces, and no two in a row. CALL
// and INDEX are a `(` and a `[` that touch the name or the value before them.

%include {
#define NDEBUG
#define YYNOERRORRECOVERY
#define Grammar_ENGINEALWAYSONSTACK
#include "lang/build.h"
}

%name Grammar
%token_prefix TOKEN_
%token_type { const Token * }
%default_type { Node * }
%extra_context { Parser *parser }
%stack_size 0 // it grows, and parse.c limits it

// token.h relies on this order.
%token END NAME TAG NUMBER STRING.
%fallback NAME
  AFTER APP BEFORE BOUND BY COVER CRAWL END_WORD ENTER ENUM EXTEND FROM FUNCTION INVARIANT INTO JOIN
  KEYWORD MAXIMIZE MEMO MERGE MINIMIZE MODAL MODEL MUTATION OF ON ORACLE OVERRIDE QUERY REACH RECORD
  REMOVE RENAME RETURN SETTINGS START STATE SUBMODEL SUITE TEST THEN TO USE VAR WEIGHTS WHEN
  WHENEVER WITH.
%token IF ELSE FOR LET EXPECT TRUE FALSE NOT OR AND IN CONTAINS MATCHES MOD.
%token EQUAL NOT_EQUAL LESS LESS_EQUAL GREATER GREATER_EQUAL PLUS MINUS STAR SLASH RANGE.
%token ASSIGN PLUS_ASSIGN MINUS_ASSIGN ARROW BAR COMMA COLON DOT.
%token LPAREN CALL LBRACKET INDEX LBRACE TEMPLATE_HEAD RPAREN RBRACKET RBRACE TEMPLATE_TAIL.
%token TEMPLATE_MIDDLE.
// These are not in the text. They say what to parse, and what recover.c has skipped.
%token A_FILE AN_EXPRESSION A_BLOCK MEMBERS A_SUITE A_MAP BROKEN INVALID.

// Loosest first.
%right ELSE.
%left OR.
%left AND.
%right NOT.
%nonassoc EQUAL NOT_EQUAL LESS LESS_EQUAL GREATER GREATER_EQUAL IN CONTAINS MATCHES.
%nonassoc RANGE.
%left PLUS MINUS.
%left STAR SLASH MOD.
%right SIGN.

input ::= A_FILE.                      { parser->result = NEW(FILE); }
input ::= A_FILE declarations(L).      { parser->result = NEW(FILE, .items = L.first); }
input ::= AN_EXPRESSION expression(X). { parser->result = X; }

// ---- Declarations

%type declarations { NodeList }
declarations(A) ::= declaration(X).                     { A = only(X); }
declarations(A) ::= declarations(A) END declaration(X). { A = append(A, X); }

declaration ::= let.
declaration ::= broken.
declaration(A) ::= USE origin(V).                   { A = NEW(USE, .value = V); }
declaration(A) ::= APP name(N) map(B).              { A = NEW(APP, .name = N, .body = B); }
declaration(A) ::= APP name(N) COLON name(T) map(B).
  { A = NEW(APP, .name = N, .type = T, .body = B); }
declaration(A) ::= ENUM name(N) cases(L).           { A = holding(NEW(ENUM, .name = N), L); }
declaration(A) ::= RECORD name(N) fields(L).        { A = holding(NEW(RECORD, .name = N), L); }
declaration(A) ::= SETTINGS name(N) fields(L).      { A = holding(NEW(SETTINGS, .name = N), L); }
declaration(A) ::= KEYWORD routine(R).              { A = completed(R, NODE_KEYWORD, MATCHED); }
declaration(A) ::= FUNCTION routine(R).             { A = completed(R, NODE_FUNCTION, MATCHED); }
declaration(A) ::= QUERY routine(R).                { A = completed(R, NODE_QUERY, MATCHED); }
declaration(A) ::= ORACLE routine(R).               { A = completed(R, NODE_ORACLE, MATCHED); }
declaration(A) ::= BEFORE moment(N) block(B).       { A = NEW(BEFORE, .name = N, .body = B); }
declaration(A) ::= AFTER moment(N) block(B).        { A = NEW(AFTER, .name = N, .body = B); }
declaration(A) ::= WHENEVER expression(C) block(B). { A = NEW(WHENEVER, .subject = C, .body = B); }
declaration(A) ::= MODEL name(N) members(B).        { A = NEW(MODEL, .name = N, .body = B); }
declaration(A) ::= EXTEND MODEL path(P) members(B).
  { A = NEW(EXTEND_MODEL, .subject = P, .body = B); }
declaration(A) ::= EXTEND STATE path(P) members(B).
  { A = NEW(EXTEND_STATE, .subject = P, .body = B); }
declaration(A) ::= WEIGHTS of(M) map(B).            { A = NEW(WEIGHTS, .subject = M, .body = B); }
declaration(A) ::= WEIGHTS name(N) of(M) map(B).
  { A = NEW(WEIGHTS, .name = N, .subject = M, .body = B); }
declaration(A) ::= SUBMODEL name(N) of(M) map(B).
  { A = NEW(SUBMODEL, .name = N, .subject = M, .body = B); }
declaration(A) ::= SUITE name(N) of(M) suite(B).
  { A = NEW(SUITE, .name = N, .subject = M, .body = B); }
declaration(A) ::= CRAWL name(N) map(B).            { A = NEW(CRAWL, .name = N, .body = B); }
declaration(A) ::= MERGE name(N) map(B).            { A = NEW(MERGE, .name = N, .body = B); }
declaration(A) ::= MUTATION name(N) map(B).         { A = NEW(MUTATION, .name = N, .body = B); }
declaration(A) ::= TEST text(N) tags(T) rows(E) block(B).
  { A = NEW(TEST, .name = N, .tags = T.first, .other = E, .body = B); }
declaration(A) ::= TEST text(N) tags(T) of(M) tags(U) rows(E) block(B).
  { A = NEW(TEST, .name = N, .tags = concatenate(T, U), .subject = M, .other = E, .body = B); }

origin ::= name.
origin ::= string.
moment(A) ::= TEST|SUITE(T). { A = LITERAL(T); }
of(A) ::= OF name(N).        { A = N; }
rows(A) ::= .                { A = nullptr; }
rows(A) ::= FOR each(E).     { A = E; }

let(A) ::= LET name(N) annotation(T) ASSIGN expression(V).
  { A = NEW(LET, .name = N, .type = T, .value = V); }

%type case_list { NodeList }
cases(A) ::= LBRACE RBRACE.                    { A = ENCLOSED(LIST, (NodeList){}); }
cases(A) ::= LBRACE case_list(L) comma RBRACE. { A = ENCLOSED(LIST, L); }
case_list(A) ::= case(X).                      { A = only(X); }
case_list(A) ::= case_list(A) END case(X).     { A = append(A, X); }
case_list(A) ::= case_list(A) COMMA case(X).   { A = append(A, X); }
case ::= name.
case ::= broken.

%type field_list { NodeList }
fields(A) ::= LBRACE RBRACE.                     { A = ENCLOSED(LIST, (NodeList){}); }
fields(A) ::= LBRACE field_list(L) comma RBRACE. { A = ENCLOSED(LIST, L); }
field_list(A) ::= field(X).                      { A = only(X); }
field_list(A) ::= field_list(A) END field(X).    { A = append(A, X); }
field_list(A) ::= field_list(A) COMMA field(X).  { A = append(A, X); }
field ::= parameter.
field ::= broken.

// ---- Routines

routine(A) ::= signature(A) block(B).             { A->body = B; }
routine(A) ::= signature(A) ASSIGN expression(V). { A->value = V; }
routine(A) ::= signature(A) FROM origin(O).       { A->subject = O; }

signature(A) ::= name(N) parameters(P) result(T).
  { A = holding(NEW(KEYWORD, .name = N, .type = T), P); }
signature(A) ::= name(O) DOT name(N) parameters(P) result(T).
  { A = holding(NEW(KEYWORD, .other = O, .name = N, .type = T), P); }

result(A) ::= .              { A = nullptr; }
result(A) ::= ARROW type(T). { A = T; }

%type parameter_list { NodeList }
parameters(A) ::= .                                           { A = nullptr; }
parameters(A) ::= CALL|LPAREN RPAREN.
  { A = flagged(ENCLOSED(LIST, (NodeList){}), FLAG_PARENTHESIZED); }
parameters(A) ::= CALL|LPAREN parameter_list(L) comma RPAREN. { A = ENCLOSED(LIST, L); }
parameter_list(A) ::= parameter(X).                           { A = only(X); }
parameter_list(A) ::= parameter_list(A) COMMA parameter(X).   { A = append(A, X); }

parameter(A) ::= name(N) COLON type(T). { A = NEW(PARAMETER, .name = N, .type = T); }
parameter(A) ::= name(N) COLON type(T) ASSIGN expression(V).
  { A = NEW(PARAMETER, .name = N, .type = T, .value = V); }

// ---- Models

%type member_list { NodeList }
members(A) ::= LBRACE RBRACE.                    { A = ENCLOSED(BLOCK, (NodeList){}); }
members(A) ::= LBRACE member_list(L) RBRACE.     { A = ENCLOSED(BLOCK, L); }
member_list(A) ::= member(X).                    { A = only(X); }
member_list(A) ::= member_list(A) END member(X). { A = append(A, X); }

member ::= state.
member ::= on.
member ::= expect.
member ::= broken.
member(A) ::= OVERRIDE on(X). { A = flagged(completed(X, NODE_ON, MATCHED), FLAG_OVERRIDE); }
member(A) ::= INVARIANT expression(V).   { A = NEW(INVARIANT, .value = V); }
member(A) ::= BOUND expression(V).       { A = NEW(BOUND, .value = V); }
member(A) ::= ENTER block(B).            { A = NEW(ENTER, .body = B); }
member(A) ::= RENAME path(P) TO name(N). { A = NEW(RENAME, .subject = P, .name = N); }
member(A) ::= JOIN path(P) INTO path(V). { A = NEW(JOIN, .subject = P, .value = V); }
member(A) ::= REMOVE path(P).            { A = NEW(REMOVE, .subject = P); }
member(A) ::= VAR name(N) annotation(T) ASSIGN expression(V).
  { A = NEW(VAR, .name = N, .type = T, .value = V); }
member(A) ::= MEMO name(N) annotation(T) ASSIGN expression(V).
  { A = NEW(MEMO, .name = N, .type = T, .value = V); }

state(A) ::= STATE name(N).     { A = NEW(STATE, .name = N); }
state(A) ::= STATE name(N) members(B). { A = NEW(STATE, .name = N, .body = B); }
state(A) ::= START state(X).    { A = flagged(completed(X, NODE_STATE, MATCHED), FLAG_START); }
state(A) ::= END_WORD state(X). { A = flagged(completed(X, NODE_STATE, MATCHED), FLAG_END); }
state(A) ::= MODAL state(X).    { A = flagged(completed(X, NODE_STATE, MATCHED), FLAG_MODAL); }

on(A) ::= ON name(N) inputs(P) guard(G) tags(T) arrow(O) body(B).
  { A = holding(NEW(ON, .name = N, .subject = G, .tags = T.first, .other = O, .body = B), P); }

%type input_list { NodeList }
inputs(A) ::= .                                       { A = nullptr; }
inputs(A) ::= CALL|LPAREN RPAREN.                     { A = ENCLOSED(LIST, (NodeList){}); }
inputs(A) ::= CALL|LPAREN input_list(L) comma RPAREN. { A = ENCLOSED(LIST, L); }
input_list(A) ::= event_input(X).                     { A = only(X); }
input_list(A) ::= input_list(A) COMMA event_input(X). { A = append(A, X); }
event_input ::= each.
event_input ::= parameter.

%type outcomes { NodeList }
guard(A) ::= .                           { A = nullptr; }
guard(A) ::= WHEN expression(C).         { A = C; }
arrow(A) ::= .                           { A = nullptr; }
arrow(A) ::= ARROW outcomes(L).          { A = L.first; }
outcomes(A) ::= path(X).                 { A = only(X); }
outcomes(A) ::= outcomes(A) BAR path(X). { A = append(A, X); }
body(A) ::= .                            { A = nullptr; }
body ::= block.

// ---- Suites

%type suite_list { NodeList }
suite(A) ::= LBRACE RBRACE.                         { A = ENCLOSED(BLOCK, (NodeList){}); }
suite(A) ::= LBRACE suite_list(L) RBRACE.           { A = ENCLOSED(BLOCK, L); }
suite_list(A) ::= suite_entry(X).                   { A = only(X); }
suite_list(A) ::= suite_list(A) END suite_entry(X). { A = append(A, X); }

suite_entry ::= named.
suite_entry ::= broken.
suite_entry(A) ::= COVER criteria(L).      { A = NEW(COVER, .items = L.first); }
suite_entry(A) ::= REACH goals(L).         { A = NEW(REACH, .items = L.first); }
suite_entry(A) ::= MAXIMIZE expression(V). { A = NEW(MAXIMIZE, .value = V); }
suite_entry(A) ::= MINIMIZE expression(V). { A = NEW(MINIMIZE, .value = V); }

%type criteria { NodeList }
criteria(A) ::= criterion(X).                    { A = only(X); }
criteria(A) ::= criteria(A) COMMA criterion(X).  { A = append(A, X); }
criterion ::= expression.
criterion(A) ::= expression(C) BY expression(V). { A = NEW(BY, .subject = C, .value = V); }

%type goals { NodeList }
goals(A) ::= goal(X).                   { A = only(X); }
goals(A) ::= goals(A) COMMA goal(X).    { A = append(A, X); }
goal ::= path.
goal(A) ::= path(P) WHEN expression(C). { A = NEW(WHEN, .subject = P, .value = C); }

// ---- Statements

%type statements { NodeList }
block(A) ::= LBRACE RBRACE.                       { A = ENCLOSED(BLOCK, (NodeList){}); }
block(A) ::= LBRACE statements(L) RBRACE.         { A = ENCLOSED(BLOCK, L); }
statements(A) ::= statement(X).                   { A = only(X); }
statements(A) ::= statements(A) END statement(X). { A = append(A, X); }

statement ::= let.
statement ::= expect.
statement ::= if.
statement ::= broken.
statement(A) ::= name(N) outcome(O).    { A = NEW(STEP, .name = N, .other = O); }
statement(A) ::= name(N) arguments(L) outcome(O).
  { A = NEW(STEP, .name = N, .items = L.first, .other = O); }
statement(A) ::= place(P) assign(O) expression(V).
  { A = NEW(ASSIGN, .subject = P, .op = O, .value = V); }
statement(A) ::= FOR each(E) block(B).  { A = NEW(FOR, .other = E, .body = B); }
statement(A) ::= RETURN.                { A = NEW(RETURN); }
statement(A) ::= RETURN expression(V).  { A = NEW(RETURN, .value = V); }
statement(A) ::= WITH name(N) block(B). { A = NEW(WITH, .name = N, .body = B); }

outcome(A) ::= .              { A = nullptr; }
outcome(A) ::= ARROW path(P). { A = P; }

place ::= name.
place(A) ::= place(S) DOT name(N).                  { A = NEW(FIELD, .subject = S, .name = N); }
place(A) ::= place(S) INDEX expression(V) RBRACKET. { A = NEW(INDEX, .subject = S, .value = V); }

%type assign { Operator }
assign(A) ::= ASSIGN.       { A = OPERATOR_NONE; }
assign(A) ::= PLUS_ASSIGN.  { A = OPERATOR_ADD; }
assign(A) ::= MINUS_ASSIGN. { A = OPERATOR_SUBTRACT; }

%type options { NodeList }
expect(A) ::= EXPECT expression(C) options(L). { A = NEW(EXPECT, .value = C, .items = L.first); }
options(A) ::= .                               { A = (NodeList){}; }
options(A) ::= options(A) COMMA named(X).      { A = append(A, X); }

if(A) ::= IF expression(C) block(B) else(E). { A = NEW(IF, .subject = C, .body = B, .other = E); }
else(A) ::= .                                { A = nullptr; }
else(A) ::= ELSE block(B).                   { A = B; }
else(A) ::= ELSE if(X).                      { A = X; }

// ---- Types

%type types { NodeList }
annotation(A) ::= .                          { A = nullptr; }
annotation(A) ::= COLON type(T).             { A = T; }
type ::= name.
type(A) ::= LBRACKET type(T) RBRACKET.       { A = NEW(LIST_TYPE, .type = T); }
type(A) ::= name(N) INDEX types(L) RBRACKET. { A = NEW(GENERIC_TYPE, .name = N, .items = L.first); }
type(A) ::= limit(L) RANGE limit(R).         { A = BINARY(L, RANGE, R); }
types(A) ::= type(X).                        { A = only(X); }
types(A) ::= types(A) COMMA type(X).         { A = append(A, X); }

// The ends of a range. Whatever could be mistaken for a type stands in parentheses.
limit ::= path.
limit ::= number.
limit ::= parenthesized.
limit(A) ::= path(F) call(L).         { A = holding(NEW(CALL, .subject = F), L); }
limit(A) ::= MINUS limit(V). [SIGN]   { A = NEW(UNARY, .op = OPERATOR_NEGATE, .value = V); }
limit(A) ::= limit(L) PLUS limit(R).  { A = BINARY(L, ADD, R); }
limit(A) ::= limit(L) MINUS limit(R). { A = BINARY(L, SUBTRACT, R); }
limit(A) ::= limit(L) STAR limit(R).  { A = BINARY(L, MULTIPLY, R); }
limit(A) ::= limit(L) SLASH limit(R). { A = BINARY(L, DIVIDE, R); }
limit(A) ::= limit(L) MOD limit(R).   { A = BINARY(L, MOD, R); }

// ---- Expressions

expression ::= value.
expression(A) ::= IF expression(C) THEN expression(V) ELSE expression(O).
  { A = NEW(CONDITIONAL, .subject = C, .value = V, .other = O); }
expression(A) ::= expression(L) OR expression(R).            { A = BINARY(L, OR, R); }
expression(A) ::= expression(L) AND expression(R).           { A = BINARY(L, AND, R); }
expression(A) ::= NOT expression(V). { A = NEW(UNARY, .op = OPERATOR_NOT, .value = V); }
expression(A) ::= expression(L) EQUAL expression(R).         { A = BINARY(L, EQUAL, R); }
expression(A) ::= expression(L) NOT_EQUAL expression(R).     { A = BINARY(L, NOT_EQUAL, R); }
expression(A) ::= expression(L) LESS expression(R).          { A = BINARY(L, LESS, R); }
expression(A) ::= expression(L) LESS_EQUAL expression(R).    { A = BINARY(L, LESS_EQUAL, R); }
expression(A) ::= expression(L) GREATER expression(R).       { A = BINARY(L, GREATER, R); }
expression(A) ::= expression(L) GREATER_EQUAL expression(R). { A = BINARY(L, GREATER_EQUAL, R); }
expression(A) ::= expression(L) IN expression(R).            { A = BINARY(L, IN, R); }
expression(A) ::= expression(L) CONTAINS expression(R).      { A = BINARY(L, CONTAINS, R); }
expression(A) ::= expression(L) MATCHES expression(R).       { A = BINARY(L, MATCHES, R); }
expression(A) ::= expression(L) RANGE expression(R).         { A = BINARY(L, RANGE, R); }
expression(A) ::= expression(L) PLUS expression(R).          { A = BINARY(L, ADD, R); }
expression(A) ::= expression(L) MINUS expression(R).         { A = BINARY(L, SUBTRACT, R); }
expression(A) ::= expression(L) STAR expression(R).          { A = BINARY(L, MULTIPLY, R); }
expression(A) ::= expression(L) SLASH expression(R).         { A = BINARY(L, DIVIDE, R); }
expression(A) ::= expression(L) MOD expression(R).           { A = BINARY(L, MOD, R); }
expression(A) ::= MINUS expression(V). [SIGN] { A = NEW(UNARY, .op = OPERATOR_NEGATE, .value = V); }

value ::= callable.
value ::= number.
value ::= text.
value ::= parenthesized.
value ::= map.
value(A) ::= TRUE.                                  { A = NEW(BOOL, .integer = true); }
value(A) ::= FALSE.                                 { A = NEW(BOOL); }
value(A) ::= callable(F) call(L).                   { A = holding(NEW(CALL, .subject = F), L); }
value(A) ::= value(S) INDEX expression(V) RBRACKET. { A = NEW(INDEX, .subject = S, .value = V); }
value(A) ::= LBRACKET RBRACKET.                     { A = ENCLOSED(LIST, (NodeList){}); }
value(A) ::= LBRACKET elements(L) comma RBRACKET.   { A = ENCLOSED(LIST, L); }
value(A) ::= LBRACKET expression(V) loops(L) filter(C) RBRACKET.
  { A = NEW(COMPREHENSION, .value = V, .other = L.first, .subject = C); }

callable ::= name.
callable(A) ::= value(S) DOT name(N). { A = NEW(FIELD, .subject = S, .name = N); }

parenthesized(A) ::= LPAREN expression(X) RPAREN. { A = flagged(X, FLAG_PARENTHESIZED); }

%type arguments { NodeList }
call(A) ::= CALL RPAREN.                         { A = ENCLOSED(LIST, (NodeList){}); }
call(A) ::= CALL arguments(L) comma RPAREN.      { A = ENCLOSED(LIST, L); }
arguments(A) ::= argument(X).                    { A = only(X); }
arguments(A) ::= arguments(A) COMMA argument(X). { A = append(A, X); }
argument ::= expression.
argument ::= named.
named(A) ::= name(N) COLON expression(V).        { A = NEW(ENTRY, .name = N, .value = V); }

%type elements { NodeList }
elements(A) ::= element(X).                   { A = only(X); }
elements(A) ::= elements(A) COMMA element(X). { A = append(A, X); }
element ::= expression.
element ::= tag.
element(A) ::= expression(P) WHEN expression(C).
  { A = NEW(WHEN, .subject = checked_path(parser, P), .value = C); }

%type loops { NodeList }
loops(A) ::= FOR each(X).             { A = only(X); }
loops(A) ::= loops(A) FOR each(X).    { A = append(A, X); }
each(A) ::= name(N) IN expression(V). { A = NEW(EACH, .name = N, .value = V); }
filter(A) ::= .                       { A = nullptr; }
filter(A) ::= IF expression(C).       { A = C; }

%type entries { NodeList }
map(A) ::= LBRACE RBRACE.                       { A = ENCLOSED(MAP, (NodeList){}); }
map(A) ::= LBRACE entries(L) comma RBRACE.      { A = ENCLOSED(MAP, L); }
entries(A) ::= entry(X).                        { A = only(X); }
entries(A) ::= entries(A) END entry(X).         { A = append(A, X); }
entries(A) ::= entries(A) COMMA entry(X).       { A = append(A, X); }
entry ::= broken.
entry(A) ::= expression(K) COLON expression(V). { A = NEW(ENTRY, .name = K, .value = V); }
entry(A) ::= tag(K) COLON expression(V).        { A = NEW(ENTRY, .name = K, .value = V); }

%type template { OpenTemplate }
text ::= string.
text(A) ::= template(T) expression(V) TEMPLATE_TAIL(E).
  { A = NEW(TEMPLATE, .items = close_template(parser, T, V, E)); }
template(A) ::= TEMPLATE_HEAD(H). { A = (OpenTemplate){.last = H}; }
template(A) ::= template(A) expression(V) TEMPLATE_MIDDLE(M).
  { A = interpolate(parser, A, V, M); }

// ---- Small parts

%type tags { NodeList }
tags(A) ::= .                    { A = (NodeList){}; }
tags(A) ::= tags(A) tag(X).      { A = append(A, X); }
path ::= name.
path(A) ::= path(S) DOT name(N). { A = NEW(FIELD, .subject = S, .name = N); }
name(A) ::= NAME(T).             { A = LITERAL(T); }
tag(A) ::= TAG(T).               { A = LITERAL(T); }
number(A) ::= NUMBER(T).         { A = LITERAL(T); }
string(A) ::= STRING(T).         { A = LITERAL(T); }
comma ::= .
comma ::= COMMA.

// What recover.c puts in the place of text that does not parse. A body is still read, for the
// errors in it.
broken ::= skipped.
broken(A) ::= skipped(A) A_BLOCK block else. { A->span = MATCHED; }
broken(A) ::= skipped(A) MEMBERS members.    { A->span = MATCHED; }
broken(A) ::= skipped(A) A_SUITE suite.      { A->span = MATCHED; }
broken(A) ::= skipped(A) A_MAP map.          { A->span = MATCHED; }
skipped(A) ::= BROKEN.                       { A = parser->broken; }

%code {
#include "lang/automaton.h"
}
