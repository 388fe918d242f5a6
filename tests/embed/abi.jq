# From clang's syntax tree of the public headers, writes a C program that prints one line for each
# thing that a built program relies on.
def fact: "puts(\(tojson));";
def figure($number): "printf(\"%s %lld\\n\", \(tojson), (long long)\($number));";

# The library allocates these, and may add fields at their end.
def library_owned: . == "vlk_finding";

.inner[]
| (.name // "") as $name
| select(($name | test("^vlk_")) or .kind == "EnumDecl")
| if .kind == "FunctionDecl" and .storageClass != "static" then
    "function \($name): \(.type.qualType)" | fact
  elif .kind == "VarDecl" and .storageClass == "extern" then
    "variable \($name): \(.type.qualType)" | fact
  elif .kind == "TypedefDecl" then
    "type \($name): \(.type.qualType)" | fact
  elif .kind == "EnumDecl" then
    .inner[] | select((.name // "") | test("^VLK_")) | .name as $member
    | "enum \($member) =" | figure($member)
  elif .kind == "RecordDecl" and .completeDefinition then
    "\(.tagUsed) \($name)" as $record
    | (select($name | library_owned | not)
       | ("\($record) has size" | figure("sizeof(\($record))")),
         ("\($record) has alignment" | figure("_Alignof(\($record))"))),
      (.inner[] | select(.kind == "FieldDecl" and .name and (.name | test("^reserved") | not))
       | .name as $field
       | "field \($name).\($field): \(.type.qualType | sub(" \\(unnamed.*"; "")) at"
       | figure("offsetof(\($record), \($field))"))
  else empty end
