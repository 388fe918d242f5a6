# Turns meson's test log into "N passed, N failed". A Criterion program counts as the cases in its
# summary, and any other test as one. Criterion counts a case that leaks as passing, with a warning.
def cases:
  ((.stdout // "") + (.stderr // "")) as $output
  | (if .is_fail then 1 else 0 end) as $program_failed
  | ([$output | scan("crashed during its setup or teardown")] | length) as $leaked
  | [$output | scan("Passing: ([0-9]+) \\| Failing: ([0-9]+)") | map(tonumber)] | last
  | if . == null then {passed: (1 - $program_failed), failed: $program_failed}
    else {passed: (.[0] - $leaked), failed: ([.[1] + $leaked, $program_failed] | max)}
    end;

map(select(.result != "SKIP") | cases)
| "\(map(.passed) | add // 0) passed, \(map(.failed) | add // 0) failed"
