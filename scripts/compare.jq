def row: "| " + (map(tostring) | join(" | ")) + " |";
def decimals: . * 100 | round | "\(. / 100 | floor).\(100 + . % 100 | tostring | .[1:])";
def geometric_mean: map(log) | add / length | exp;
def goal($text; $value; $limit):
  (if $value > $limit then "MISSED: " else "" end) + "\($text): \($value | decimals) (goal: at most \($limit | decimals))";

def peers:
  $peers | split("\n") | map(select(length > 0 and (startswith("#") | not)) | split("\t"))[1:]
  | map({target: .[0], core: .[1], kernel: .[2], case: .[3], peer: .[4],
         instructions: (.[5] | tonumber), cycles: (.[6] | tonumber),
         params: (.[3] | [scan("(\\w+)=(\\d+)") | {(.[0]): (.[1] | tonumber)}] | add // {})});

def best($rows; $peer; $compiler):
  $rows | map(select(.target == $peer.target and .kernel == $peer.kernel and .compiler == $compiler
                     and (.role // "variant") == "variant" and (.params | contains($peer.params))))
  | min_by(.cycles) // error("no \($compiler) row for \($peer.kernel) \($peer.case) on \($peer.target)");

# By cycles where both rows have them.
def over_auto($rows):
  $rows | group_by([.target, .compiler, .kernel, .params])[]
  | (.[] | select(.role == "auto")) as $auto | .[] | select(.role == "variant")
  | .ratio = if .cycles and $auto.cycles then .cycles / $auto.cycles else .instructions / $auto.instructions end;

.results as $rows
| (peers | map(. + {gcc: best($rows; .; "gcc"), clang: best($rows; .; "clang")}
               | .ratio = ([.gcc.cycles, .clang.cycles] | min) / .cycles)) as $table
| [over_auto($rows)] as $variants
| (["core", "function", "case", "peer", "peer's", "GCC", "Clang", "ratio"] | row),
  "|---|---|---|---|--:|--:|--:|--:|",
  ($table[] | [.core, "`\(.kernel)`", (.case | sub("^-$"; "") | gsub(","; ", ")), .peer,
               ((., .gcc, .clang) | "\(.cycles) (\(.instructions))"),
               (if .ratio > 1 then "**\(.ratio | decimals)**" else .ratio | decimals end)] | row),
  "",
  goal("geometric mean, better compiler"; $table | map(.ratio) | geometric_mean; 0.85),
  goal("worst row"; $table | map(.ratio) | max; 1.10),
  goal("geometric mean, GCC alone"; $table | map(.gcc.cycles / .cycles) | geometric_mean; 1.00),
  ($variants | map(.ratio) | max | values | goal("worst variant over auto"; .; 1.05)),
  ($variants[] | select(.ratio > 1.05)
   | "  \(.variant) \(.params) on \(.target), \(.compiler): \(.ratio | decimals)")
