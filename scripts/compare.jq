def row: "| " + (map(tostring) | join(" | ")) + " |";
def decimals: . * 100 | round | "\(. / 100 | floor).\(100 + . % 100 | tostring | .[1:])";
def ratio: if . >= 1.005 then "**\(decimals)**" else decimals end;
def mean: add / length;
def geometric_mean: map(log) | mean | exp;
def in_first_order: reduce .[] as $item ([]; if index([$item]) then . else . + [$item] end);

def peers:
  $peers | split("\n") | map(select(length > 0 and (startswith("#") | not)) | split("\t"))[1:]
  | map({target: .[0], core: .[1], kernel: .[2], case: .[3], peer: .[4],
         instructions: (.[5] | tonumber), cycles: (.[6] | tonumber),
         model: .[7], error: (.[8] | tonumber? // null),
         params: (.[3] | [scan("(\\w+)=(-?\\d+)") | {(.[0]): (.[1] | tonumber)}] | add // {})}
        | .group = if .peer == "plain C" then "plain"
                   elif .params.weight // .params.weight0 then "rare"
                   else "usual" end);

# The cheapest variant, in the first benchmark case that has the peer's parameters.
def best($rows; $peer; $compiler):
  $rows | map(select(.target == $peer.target and .kernel == $peer.kernel and .compiler == $compiler
                     and (.role // "variant") == "variant" and (.params | contains($peer.params))))
  | .[0].params as $params | map(select(.params == $params)) | min_by(.cycles)
  // error("no \($compiler) row for \($peer.kernel) \($peer.case) on \($peer.target)");

# By cycles where both rows have them.
def over_auto($rows):
  $rows | group_by([.target, .compiler, .kernel, .params])[]
  | (.[] | select(.role == "auto")) as $auto | .[] | select(.role == "variant")
  | .ratio = if .cycles and $auto.cycles then .cycles / $auto.cycles else .instructions / $auto.instructions end;

def call: ["`\(.kernel)`", (.case | sub("^-$"; "") | gsub(","; ", "))];

# GCC's cost over Clang's, for each variant that both built.
def over_clang($rows):
  $rows | map(select(.cycles and (.role // "variant") == "variant"))
  | group_by([.target, .core, .variant, .params])[] | sort_by(.compiler)
  | select(map(.compiler) == ["clang", "gcc"]) | .[1].cycles / .[0].cycles;

# A cell has the ratio, and then the two figures that give it.
def ratios_table:
  . as $table | (map(.core) | in_first_order) as $cores
  | (["function", "case"] + $cores | row), "|---|---|" + "--:|" * ($cores | length),
    ((map(call) | in_first_order[]) as $call
     | $call + [$cores[] as $core | ($table[] | select(call == $call and .core == $core)
                                     | "\(.ratio | ratio) (\(.gcc.cycles)/\(.cycles))") // ""] | row);

# Both figures of a ratio may be off by the model's error, and a model's errors do not average out
# over its rows. One whose error is unknown is given the largest that is known.
def means_table:
  (map(.error) | max) as $largest
  | def means($name):
      (map(.ratio) | geometric_mean) as $mean
      | [$name, length, "\($mean | decimals) ± \($mean * (2 | sqrt) * (map(.error // $largest) | mean) | decimals)",
         (map(.clang.cycles / .cycles) | geometric_mean | decimals)] | row;
    (["core", "calls", "GCC", "Clang"] | row), "|---|--:|--:|--:|",
    ((map(.core) | in_first_order[]) as $core | map(select(.core == $core)) | means($core)),
    means("all");

def goal($text; $value; $limit):
  (if $value > $limit then "MISSED: " else "" end) + "\($text): \($value | decimals) (goal: at most \($limit | decimals))";

.results as $rows
| (peers | map(. + {gcc: best($rows; .; "gcc"), clang: best($rows; .; "clang")}
               | .ratio = .gcc.cycles / .cycles)) as $table
| ($table | map(select(.group == "usual"))) as $usual
| ($table | map(select(.group == "rare"))) as $rare
| [over_auto($rows)] as $variants
| ($usual | means_table, "", (map(select(.core != "cortex-m55")), map(select(.core == "cortex-m55")) | ratios_table, "")),
  ($rare, ($table | map(select(.group == "plain"))) | ratios_table, ""),
  goal("geometric mean on cortex-a55"; $usual | map(select(.core == "cortex-a55").ratio) | geometric_mean; 0.75),
  goal("geometric mean on all cores"; $usual | map(.ratio) | geometric_mean; 0.80),
  goal("worst row"; $table | map(select(.group != "rare").ratio) | max; 1.05),
  goal("worst row of large or negative weights, with the better compiler";
       $rare | map(([.gcc.cycles, .clang.cycles] | min) / .cycles) | max; 1.10),
  goal("worst variant with GCC over Clang"; [over_clang($rows)] | max; 1.25),
  ($variants | map(.ratio) | max | values | goal("worst variant over auto"; .; 1.05)),
  ($variants[] | select(.ratio > 1.05)
   | "  \(.variant) \(.params) on \(.target), \(.compiler): \(.ratio | decimals)"),
  ($table | map(select(.model != .gcc.model)) | unique_by(.core)[]
   | "On \(.core) the peers were measured by \(.model), and ours by \(.gcc.model).")
