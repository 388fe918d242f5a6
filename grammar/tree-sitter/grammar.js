/// <reference types="tree-sitter-cli/dsl" />
// Valkor for tree-sitter. It accepts what ../valkor.ebnf does.

/**
 * Any character that may stand on a line, other than these.
 * @param {string} characters the inside of a character class
 */
const lineCharExcept = (characters) => new RegExp(`[^\\x00-\\x08\\x0A-\\x1F${characters}]`);

const lineBreak = /\r?\n/;
const number = choice(/-?[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+)?/, /0x[0-9a-fA-F]+/, /-?inf|nan/);

const blockComment = seq(
  "/*",
  repeat(
    choice(
      lineCharExcept("*"),
      lineBreak,
      seq(repeat1("*"), choice(lineCharExcept("*/"), lineBreak)),
    ),
  ),
  repeat1("*"),
  "/",
);

const escape = choice(
  /\\["\\/bfnrt]/,
  /\\u([0-9a-cA-CefEF][0-9a-fA-F]|[dD][0-7])[0-9a-fA-F]{2}/,
  /\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}/,
);

/**
 * A token inside quotes, where it outranks whitespace and comments.
 * @param {RuleOrLiteral} rule
 */
const quoted = (rule) => token.immediate(prec(1, rule));

module.exports = grammar({
  name: "valkor",

  extras: ($) => [/[ \t\n]/, $._crlf, $.comment],

  supertypes: ($) => [$._value],

  rules: {
    document: ($) => $._value,

    _value: ($) => choice($.pair_array, $.value_array, $.string, $.number, $.boolean, $.null),

    pair_array: ($) => choice(seq("{", repeat($.pair), "}"), seq("<", repeat($.pair), ">")),

    pair: ($) =>
      seq(field("key", $.key), choice(field("value", $._value), seq($._bare_at_colon, $._never))),

    value_array: ($) => seq("[", repeat(seq($._value, ",")), optional($._value), "]"),

    key: ($) => choice($._plain_key, seq(':"', repeat($._double_quoted_part), quoted('":'))),

    _plain_key: () => token(seq(":", lineCharExcept(':"'), repeat(lineCharExcept(":")), ":")),

    string: ($) =>
      choice(
        seq('"', repeat($._double_quoted_part), quoted('"')),
        seq("'", repeat($._single_quoted_part), quoted("'")),
      ),

    _double_quoted_part: ($) =>
      choice(
        quoted(repeat1(lineCharExcept('"\\\\'))),
        $.escape_sequence,
        seq(quoted(lineBreak), $._never),
      ),

    _single_quoted_part: ($) =>
      choice(
        quoted(repeat1(choice(lineCharExcept("'\\\\"), lineBreak))),
        alias(quoted(/\\['\\]/), $.escape_sequence),
      ),

    escape_sequence: () => quoted(escape),

    number: () => token(number),

    boolean: () => token(choice("true", "false")),

    null: () => "null",

    comment: () => token(choice(seq("//", repeat(lineCharExcept(""))), blockComment)),

    _crlf: () => "\r\n",

    // tree-sitter cannot look ahead, and allows extras between any two tokens. So what must not
    // come, such as the `12:` of `12:30:45`, is a token that leads to a rule without an end.
    _bare_at_colon: () => token(seq(choice(number, "true", "false", "null"), ":")),

    _never: ($) => seq(",", $._never),
  },
});
