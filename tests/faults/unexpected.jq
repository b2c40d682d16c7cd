# Prints each way in which a report differs from expected.txt, whose values are regular expressions.
def faults: $expected | split("\n") | map(select(test("^[a-z]")) | [splits(" +")]) | INDEX(.[0]);

def unmet($wanted):
  (.fault + .fault.params) as $fault
  | ["kind=\($wanted[1])", $wanted[2:][]][]
  | select(split("=") as [$key, $value]
           | [$fault[$key]] | flatten | any(tostring | test("^(\($value))$")) | not);

faults as $faults
| (($faults | keys) - [.results[].variant] | .[] | "\(.) never ran"),
  (.results[] | "\(.variant) on \(.target): no \(unmet($faults[.variant] // [])) in \(.fault | tojson)")
