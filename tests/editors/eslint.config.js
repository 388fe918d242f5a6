const { configs } = require("@eslint/js");

const readonly = (names) => Object.fromEntries(names.split(" ").map((name) => [name, "readonly"]));

module.exports = [
  configs.recommended,
  { languageOptions: { sourceType: "commonjs", globals: readonly("process") } },
  {
    files: ["**/grammar.js"],
    languageOptions: {
      globals: readonly("alias choice field grammar optional prec repeat repeat1 seq token"),
    },
  },
];
