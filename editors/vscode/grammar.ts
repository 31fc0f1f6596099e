// Prints the TextMate grammar. Most of the language's words may also be names, so each is known by
// what stands around it: `start state A` has two keywords, and `start "engine"` is a step.
const { raw } = String;

interface Rule {
  name?: string;
  match?: string;
  begin?: string;
  end?: string;
  include?: string;
  patterns?: Rule[];
  captures?: Record<number, Rule>;
  beginCaptures?: Record<number, Rule>;
  endCaptures?: Record<number, Rule>;
}

const LETTER = raw`[\p{L}\p{N}\p{M}_]`;
const BACKTICKED = raw`\x60(?:[^\x60\\]|\\.)*\x60`;
const NAME = raw`(?:(?<!${LETTER})[\p{L}_]${LETTER}*+|${BACKTICKED})`;
const PATH = raw`${NAME}(?:\.${NAME})*+`;
const DIGITS = raw`\d(?:_?\d)*`;
const STATEMENT = raw`(?:^|(?<=[{;]))\s*+`;
const STATEMENT_END = raw`\s*(?:[;}#]|$)`;

const word = (words: string) => raw`(?<!${LETTER}|(?<!\.)\.)(${words.replaceAll(" ", "|")})(?!${LETTER})`;
const OPERATOR_WORD = word("and or in contains matches mod");
const RESERVED = word("if else for let expect not true false");
const VALUE_AHEAD = raw`(?=\s+(?!(?:and|or|in|contains|matches|mod|else|for)\b)(?:${LETTER}|["'\x60(\[]|-[^\s>=]))`;

const CONTROL = "keyword.control";
const DECLARATION = "storage.type";
const MODIFIER = "storage.modifier";
const TYPE = "entity.name.type";
const ROUTINE = "entity.name.function";
const MODULE = "entity.name.namespace";
const VARIABLE = "variable.other";
const PROPERTY = "variable.other.property";
const OPERATOR = "keyword.operator";

const scope = (name: string): Rule => ({ name: `${name}.mbt-model` });
const include = (...names: string[]): Rule[] => names.map((name) => ({ include: `#${name}` }));
const groups = (names: string[]) => Object.fromEntries(names.map((name, index) => [index + 1, scope(name)]));

// Both take a scope for each group of the pattern.
const match = (pattern: string, ...names: string[]): Rule => ({ match: pattern, captures: groups(names) });
const region = (begin: string, names: string[], end: string, patterns: Rule[]): Rule => ({
  begin,
  beginCaptures: groups(names),
  end,
  patterns,
});

// A bracket that is not closed yet gives way at the next declaration.
const BRACE_END = raw`\}|^(?=[a-z])`;
const brackets = (open: string, close: string, patterns: Rule[]) => region(open, [], raw`${close}|^(?=[a-z}])`, patterns);

// A line's start matters where a bracket has held the region open over the line's end.
const upTo = (signs: string) => `(?=[${signs}]|$)|^`;

const declarations = [
  match(raw`^${word("use")}(?:\s+(${NAME}))?`, `${CONTROL}.import`, MODULE),
  match(raw`^${word("app")}\s+(${NAME})(?:\s*:\s*(${NAME}))?`, DECLARATION, MODULE, MODULE),
  match(raw`^${word("before after")}\s+${word("test suite")}`, DECLARATION, DECLARATION),
  match(raw`^${word("test whenever")}${VALUE_AHEAD}`, DECLARATION),
  match(raw`^${word("model submodel")}\s+(${NAME})`, DECLARATION, TYPE),
  match(raw`^${word("suite weights crawl merge mutation")}\s+(?!of\b)(${NAME})`, DECLARATION, ROUTINE),
  match(raw`^${word("weights")}(?=\s+of\b)`, DECLARATION),
  region(raw`^${word("enum")}\s+(${NAME})\s*\{`, [DECLARATION, TYPE], BRACE_END, [
    ...include("comment"),
    match(`(${NAME})`, "variable.other.enummember"),
  ]),
  region(raw`^${word("record settings")}\s+(${NAME})\s*\{`, [DECLARATION, TYPE], BRACE_END, [
    region(raw`(${NAME})\s*:`, [PROPERTY], upTo("=,;}#"), include("type")),
    ...include("expression"),
  ]),
  region(
    raw`^${word("keyword function query oracle")}\s+(?:(${NAME})\.)?(${NAME})`,
    [DECLARATION, TYPE, ROUTINE],
    upTo("={;#"),
    [match(raw`${word("from")}(?:\s+(${NAME}))?`, CONTROL, MODULE), ...include("parameters", "type")],
  ),
  // Elsewhere, these three are likely to be a model's events.
  region(raw`^${word("extend")}\s+${word("model state")}\s+(${PATH})`, [DECLARATION, DECLARATION, TYPE], "^(?=[a-z])", [
    match(raw`${STATEMENT}${word("remove")}\s+(${PATH})(?=${STATEMENT_END})`, CONTROL, TYPE),
    match(raw`${STATEMENT}${word("rename join")}\s+(${PATH})\s+${word("to into")}\s+(${PATH})`, CONTROL, TYPE, CONTROL, TYPE),
    ...include("statement"),
  ]),
];

const statements = [
  match(raw`${STATEMENT}((?:(?:start|end|modal)\s+)*)${word("state")}\s+(${NAME})`, MODIFIER, DECLARATION, TYPE),
  region(raw`${STATEMENT}(?:(override)\s+)?${word("on")}\s+(${NAME})`, [MODIFIER, DECLARATION, ROUTINE], raw`(?!\()`, [
    ...include("parameters"),
  ]),
  region(raw`${STATEMENT}${word("let var memo")}\s+(${NAME})\s*:`, [DECLARATION, VARIABLE], upTo("=;}#"), include("type")),
  match(raw`${STATEMENT}${word("var memo")}\s+(${NAME})(?=\s*=)`, DECLARATION, VARIABLE),
  match(raw`${STATEMENT}${word("enter")}(?=\s*\{)`, DECLARATION),
  match(raw`${STATEMENT}${word("with")}\s+(${NAME})(?=\s*\{)`, CONTROL, MODULE),
  match(raw`${STATEMENT}${word("invariant bound cover reach maximize minimize")}${VALUE_AHEAD}`, CONTROL),
  match(raw`${STATEMENT}${word("return")}(?!\s*:)`, CONTROL),
  match(
    raw`${STATEMENT}(?!(?:if|else|for|let|expect|and|or|not|true|false)\b)(${NAME})(?:${VALUE_AHEAD}|(?=\s*->|\s+\{|${STATEMENT_END}))`,
    `${ROUTINE}.step`,
  ),
];

const expressions = [
  ...include("comment", "literal"),
  match(word("true false null"), "constant.language"),
  match(word("self"), "variable.language"),
  match(word("let"), DECLARATION),
  match(word("not"), `${OPERATOR}.wordlike`),
  match(OPERATOR_WORD, `${OPERATOR}.wordlike`),
  match(RESERVED, CONTROL),
  match(raw`${word("of")}\s+(${NAME})(?=\s*(?:[{@]|for\b|$))`, CONTROL, TYPE),
  match(raw`${word("when by")}${VALUE_AHEAD}`, CONTROL),
  match(raw`${word("then")}(?:${VALUE_AHEAD}|(?=\s+\{))`, CONTROL),
  match(raw`(->|\|)\s*(?:${word("previous")}|(${PATH}))`, OPERATOR, "constant.language", TYPE),
  match(raw`(${NAME})(?=\()`, `${ROUTINE}.call`),
  match(raw`(${NAME})(?=\s*:)`, PROPERTY),
  match(raw`(?<=\.)(?<!\.\.)(${NAME})`, PROPERTY),
  match(`(${NAME})`, VARIABLE),
  match(raw`(->|\.\.|[-+=!<>]=|[-+*/<>=|])`, OPERATOR),
  brackets(raw`\(`, raw`\)`, include("nested")),
  brackets(raw`\[`, raw`\]`, include("nested")),
];

const repository = {
  statement: [...statements, ...include("expression")],
  expression: expressions,
  nested: [region(raw`\{`, [], BRACE_END, include("nested")), ...include("expression")],
  comment: [match("(#.*)", "comment.line.number-sign")],
  parameters: [
    brackets(raw`\(`, raw`\)`, [
      region(raw`(${NAME})\s*:`, ["variable.parameter"], upTo("=,)#"), include("type")),
      match(raw`(${NAME})(?=\s+in\b)`, "variable.parameter"),
      ...include("nested"),
    ]),
  ],
  type: [
    match(word("bool int real duration string path json widget set map"), "support.type"),
    match(raw`(?<!\.)(?!mod\b)(${NAME})(?!\s*(?:[-+*/.(]|mod\b))`, TYPE),
    match("(->)", OPERATOR),
    brackets(raw`\[`, raw`\]`, include("type")),
    ...include("expression"),
  ],
  literal: [
    match(raw`(@(?:${BACKTICKED}|${LETTER}+(?:[-.]${LETTER}+)*))`, "entity.name.tag"),
    match(raw`(?<!${LETTER})(${DIGITS}(?:\.${DIGITS})?(?:[eE][-+]?${DIGITS})?(?:ms|s|min|h)?)`, "constant.numeric"),
    match("('[^']*'?)", "string.quoted.single"),
    {
      ...scope("string.quoted.double"),
      ...region('"', [], '"|$|^', [
        match(raw`(\\(?:[nrt\\"'\x60$]|u\{\h+\}))`, "constant.character.escape"),
        match(raw`(\\.)`, "invalid.illegal.escape"),
        {
          ...scope("meta.embedded"),
          ...region(raw`(\$\{)`, ["punctuation.definition.template-expression"], raw`(\})|$|^`, include("nested")),
          endCaptures: groups(["punctuation.definition.template-expression"]),
        },
      ]),
    },
  ],
};

console.log(
  JSON.stringify({
    scopeName: "source.mbt-model",
    patterns: [...declarations, ...include("statement")],
    repository: Object.fromEntries(Object.entries(repository).map(([key, patterns]) => [key, { patterns }])),
  }),
);
