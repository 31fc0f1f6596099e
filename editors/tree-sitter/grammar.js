// The syntax of lang/grammar.y, for editors. As there, a word that is not reserved is a keyword only
// where the grammar expects it. src/scanner.c says which line breaks end a statement.
/// <reference types="tree-sitter-cli/dsl" />
/* global alias, choice, field, grammar, optional, prec, repeat, repeat1, reserved, seq, token */

const RESERVED = "if else for in let expect and or not mod contains matches true false".split(" ");

const PRECEDENCE = { if: 1, or: 2, and: 3, not: 4, compare: 5, range: 6, sum: 7, product: 8, sign: 9 };

/** @type {[number, string[]][]} */
const ARITHMETIC = [
  [PRECEDENCE.sum, ["+", "-"]],
  [PRECEDENCE.product, ["*", "/", "mod"]],
];

/** @type {[number, string[]][]} */
const OPERATORS = [
  [PRECEDENCE.or, ["or"]],
  [PRECEDENCE.and, ["and"]],
  [PRECEDENCE.compare, ["==", "!=", "<", "<=", ">", ">=", "in", "contains", "matches"]],
  [PRECEDENCE.range, [".."]],
  ...ARITHMETIC,
];

const DIGITS = /[0-9](_?[0-9])*/;
const NUMBER = seq(DIGITS, optional(seq(".", DIGITS)), optional(seq(/[eE][-+]?/, DIGITS)));
const BACKTICKED = /`([^`\\\r\n]|\\[^\r\n])*`/;
const LETTERS = /[\p{L}\p{N}\p{M}_]+/u;

/** @type {(item: RuleOrLiteral, separator?: RuleOrLiteral) => Rule} */
const separated = (item, separator = ",") => seq(item, repeat(seq(separator, item)));

/** @type {(item: RuleOrLiteral) => Rule} */
const commaList = (item) => optional(seq(separated(item), optional(",")));

/** @type {($: GrammarSymbols<string>, item: RuleOrLiteral) => Rule} */
const lines = ($, item) => seq(repeat(choice(seq(item, $._end), ";")), optional(item));

/** @type {($: GrammarSymbols<string>, item: RuleOrLiteral) => Rule} */
const entries = ($, item) => seq("{", repeat(choice(seq(item, choice($._end, ",")), ";")), optional(item), "}");

/** @type {(operand: Rule, levels: [number, string[]][]) => Rule} */
function binary(operand, levels) {
  const [left, right] = [field("left", operand), field("right", operand)];
  return choice(
    ...levels.flatMap(([level, signs]) => signs.map((sign) => prec.left(level, seq(left, field("operator", sign), right)))),
  );
}

/** @type {($: GrammarSymbols<string>) => Rule} */
const name = ($) => field("name", $.identifier);

/** @type {($: GrammarSymbols<string>) => Rule} */
const member = ($) => seq(".", field("field", reserved("none", $.identifier)));

/** @type {($: GrammarSymbols<string>) => Rule} */
const ofModel = ($) => seq("of", field("model", $.identifier));

/** @type {($: GrammarSymbols<string>) => Rule} */
const definition = ($) => seq(name($), optional(seq(":", field("type", $._type))), "=", field("value", $._expression));

/** @type {($: GrammarSymbols<string>) => Rule} */
const index = ($) => seq(token.immediate("["), field("index", $._expression), "]");

export default grammar({
  name: "mbt_model",
  externals: ($) => [$._line_end],
  extras: ($) => [/[\s\u00a0]/, $.comment],
  word: ($) => $.identifier,
  reserved: { global: () => RESERVED, none: () => [] },

  rules: {
    source_file: ($) => lines($, $._declaration),
    _end: ($) => choice($._line_end, ";"),

    // ---- Declarations

    _declaration: ($) =>
      choice(
        $.let, $.use, $.app, $.enum, $.record, $.routine, $.hook, $.whenever, $.model, $.extension,
        $.weights, $.submodel, $.suite, $.job, $.test,
      ),

    let: ($) => seq("let", definition($)),
    use: ($) => seq("use", field("module", $._origin)),
    _origin: ($) => choice($.identifier, $.string, $.raw_string),
    app: ($) => seq("app", name($), optional(seq(":", field("driver", $.identifier))), field("body", $.map)),
    enum: ($) => seq("enum", name($), field("body", $.cases)),
    cases: ($) => entries($, $.identifier),
    record: ($) => seq(choice("record", "settings"), name($), field("body", $.fields)),
    fields: ($) => entries($, $.parameter),
    hook: ($) => seq(choice("before", "after"), choice("test", "suite"), field("body", $.block)),
    whenever: ($) => seq("whenever", field("condition", $._expression), field("body", $.block)),
    weights: ($) => seq("weights", optional(name($)), ofModel($), field("body", $.map)),
    submodel: ($) => seq("submodel", name($), ofModel($), field("body", $.map)),
    job: ($) => seq(choice("crawl", "merge", "mutation"), name($), field("body", $.map)),

    test: ($) =>
      seq(
        "test",
        field("name", choice($.string, $.raw_string)),
        repeat($.tag),
        optional(seq(ofModel($), repeat($.tag))),
        optional($.loop),
        field("body", $.block),
      ),

    routine: ($) =>
      seq(
        field("kind", choice("keyword", "function", "query", "oracle")),
        choice(name($), seq(field("owner", $.identifier), ".", reserved("none", name($)))),
        optional($.parameters),
        optional(seq("->", field("type", $._type))),
        choice(field("body", $.block), seq("=", field("value", $._expression)), seq("from", field("origin", $._origin))),
      ),

    parameters: ($) => seq("(", commaList(choice($.parameter, $.each)), ")"),
    parameter: ($) => seq(name($), ":", field("type", $._type), optional(seq("=", field("value", $._expression)))),

    // ---- Models

    model: ($) => seq("model", name($), field("body", $.members)),
    extension: ($) => seq("extend", choice("model", "state"), field("name", $.path), field("body", $.members)),
    members: ($) => seq("{", lines($, $._member), "}"),
    _member: ($) => choice($.state, $.event, $.expect, $.constraint, $.enter, $.variable, $.rename, $.join, $.remove),

    state: ($) => seq(repeat(choice("start", "end", "modal")), "state", name($), optional(field("body", $.members))),
    constraint: ($) => seq(choice("invariant", "bound"), $._expression),
    enter: ($) => seq("enter", field("body", $.block)),
    variable: ($) => seq(choice("var", "memo"), definition($)),
    rename: ($) => seq("rename", $.path, "to", name($)),
    join: ($) => seq("join", $.path, "into", $.path),
    remove: ($) => seq("remove", $.path),

    event: ($) =>
      seq(
        optional("override"),
        "on",
        name($),
        optional($.parameters),
        optional($.guard),
        repeat($.tag),
        optional($.arrow),
        optional(field("body", $.block)),
      ),

    guard: ($) => seq("when", $._expression),
    arrow: ($) => seq("->", separated($.path, "|")),
    path: ($) => seq($.identifier, repeat(member($))),

    // ---- Suites

    suite: ($) => seq("suite", name($), ofModel($), field("body", $.goals)),
    goals: ($) => seq("{", lines($, choice($.named, $.cover, $.reach, $.objective)), "}"),
    cover: ($) => seq("cover", separated($.criterion)),
    criterion: ($) => seq(field("kind", $._expression), optional(seq("by", $._expression))),
    reach: ($) => seq("reach", separated(seq($.path, optional($.guard)))),
    objective: ($) => seq(choice("maximize", "minimize"), $._expression),

    // ---- Statements

    block: ($) => seq("{", lines($, $._statement), "}"),
    _statement: ($) => choice($.let, $.expect, $.if, $.step, $.assignment, $.for, $.return, $.with),

    step: ($) => seq(name($), optional(separated($._argument)), optional($.arrow)),
    assignment: ($) => seq($.place, choice("=", "+=", "-="), field("value", $._expression)),
    place: ($) => seq($.identifier, repeat(choice(member($), index($)))),
    expect: ($) => seq("expect", field("condition", $._expression), repeat(seq(",", $.named))),
    for: ($) => seq("for", $.each, field("body", $.block)),
    return: ($) => seq("return", optional($._expression)),
    with: ($) => seq("with", field("app", $.identifier), field("body", $.block)),

    if: ($) =>
      seq(
        "if",
        field("condition", $._expression),
        field("body", $.block),
        optional(seq("else", field("alternative", choice($.block, $.if)))),
      ),

    // ---- Types

    _type: ($) => choice($._type_name, $.list_type, $.generic_type, $.range_type),
    _type_name: ($) => alias($.identifier, $.type_name),
    list_type: ($) => seq("[", $._type, "]"),
    generic_type: ($) => seq($._type_name, token.immediate("["), separated($._type), "]"),
    range_type: ($) => seq($._limit, "..", $._limit),

    _limit: ($) =>
      choice(
        $._limit_name,
        $.number,
        $.parenthesized,
        alias($._limit_call, $.call),
        alias($._limit_unary, $.unary),
        alias($._limit_binary, $.binary),
      ),

    _limit_name: ($) => seq($.identifier, repeat(member($))),
    _limit_call: ($) => seq(field("function", $._limit_name), $.arguments),
    _limit_unary: ($) => prec(PRECEDENCE.sign, seq("-", $._limit)),
    _limit_binary: ($) => binary($._limit, ARITHMETIC),

    // ---- Expressions

    _expression: ($) => choice($._value, $.conditional, $.unary, $.binary),
    conditional: ($) => prec.right(PRECEDENCE.if, seq("if", $._expression, "then", $._expression, "else", $._expression)),
    unary: ($) => choice(prec(PRECEDENCE.not, seq("not", $._expression)), prec(PRECEDENCE.sign, seq("-", $._expression))),
    binary: ($) => binary($._expression, OPERATORS),

    _value: ($) =>
      choice(
        $.identifier, $.number, $.duration, $.string, $.raw_string, $.boolean, $.parenthesized, $.list,
        $.comprehension, $.map, $.attribute, $.call, $.index,
      ),

    attribute: ($) => seq(field("subject", $._value), member($)),
    call: ($) => seq(field("function", choice($.identifier, $.attribute)), $.arguments),
    index: ($) => seq(field("subject", $._value), index($)),
    arguments: ($) => seq(token.immediate("("), commaList($._argument), ")"),
    _argument: ($) => choice($._expression, $.named),
    named: ($) => seq(name($), ":", field("value", $._expression)),

    parenthesized: ($) => seq("(", $._expression, ")"),
    list: ($) => seq("[", commaList(choice(seq($._expression, optional($.guard)), $.tag)), "]"),
    comprehension: ($) => seq("[", $._expression, repeat1($.loop), optional(seq("if", $._expression)), "]"),
    loop: ($) => seq("for", $.each),
    each: ($) => seq(name($), "in", field("value", $._expression)),
    map: ($) => entries($, $.entry),
    entry: ($) => seq(field("key", choice($._expression, $.tag)), ":", field("value", $._expression)),

    // ---- Tokens

    string: ($) => seq('"', repeat(choice($.text, $.escape, $.interpolation)), token.immediate('"')),
    // Its precedence keeps a `#` in a text from starting a comment.
    text: () => token.immediate(prec(1, choice(/[^"\\$\r\n]+/, "$"))),
    escape: () => token.immediate(/\\([nrt\\"'`$]|u\{[0-9a-fA-F]+\})/),
    interpolation: ($) => seq(token.immediate(prec(1, "${")), $._expression, "}"),
    raw_string: () => /'[^'\r\n]*'/,

    boolean: () => choice("true", "false"),
    number: () => token(NUMBER),
    duration: () => token(seq(NUMBER, choice("ms", "s", "min", "h"))),
    tag: () => token(seq("@", choice(BACKTICKED, separated(LETTERS, /[-.]/)))),
    identifier: () => token(choice(/[\p{L}_][\p{L}\p{N}\p{M}_]*/u, BACKTICKED)),
    comment: () => /#[^\r\n]*/,
  },
});
