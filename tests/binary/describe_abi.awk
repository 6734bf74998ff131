# Reads throng.h, preprocessed onto one line, and writes C statements that print what a host's binary relies on.
BEGIN { RS = ";" }

function print_text(text) { printf "puts(\"%s\");\n", text }

# "const T* a", or "T a, b[3]".
function print_members(declaration,    names, count, type, i, name) {
  count = split(declaration, names, /, /)
  match(names[1], /[^ ]+$/)
  type = substr(names[1], 1, RSTART - 2)
  names[1] = substr(names[1], RSTART)
  for (i = 1; i <= count; i++) {
    name = names[i]
    sub(/\[.*/, "", name)
    printf "printf(\"member %s.%s %s at %%zu\\n\", offsetof(%s, %s));\n", open_struct, names[i], type, open_struct, name
  }
}

{
  gsub(/[ \t]+/, " ")
  gsub(/^ | $/, "")
}

/^typedef struct [a-z_]+ [{]/ {
  open_struct = $3
  printf "printf(\"struct %s size %%zu align %%zu\\n\", sizeof(%s), _Alignof(%s));\n", $3, $3, $3
  sub(/^[^{]*[{] /, "")
}
open_struct && /^[}]/ { open_struct = ""; next }
open_struct { print_members($0); next }

/^typedef enum/ {
  rest = $0
  while (match(rest, /THRONG_[A-Z0-9_]+/)) {
    name = substr(rest, RSTART, RLENGTH)
    printf "printf(\"enum %s %s %%d\\n\", %s);\n", $3, name, name
    rest = substr(rest, RSTART + RLENGTH)
  }
}
/^typedef .*[(][*]/ { print_text("callback " substr($0, 9)) }
sub(/^.*"default"[)]+ /, "") { print_text("function " $0) }
