(key) @property
(string) @string
(escape_sequence) @string.escape
(number) @number
(boolean) @boolean
(null) @constant.builtin
(comment) @comment

["{" "}" "<" ">" "[" "]"] @punctuation.bracket
"," @punctuation.delimiter
