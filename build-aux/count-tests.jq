# Reads Meson's testlog.json (with --slurp) and prints "PASSED FAILED SKIPPED", in test cases.
# A program that crashes, times out or leaks fails at least once, and so does each case that it never reached.

def count(pattern): [.[] | select(test(pattern))] | length;

def tally:
  ((.stdout // "") | split("\n")) as $lines
  | ($lines | count("^ok .*# SKIP|^(not )?ok .*# TODO")) as $skipped
  | ($lines | map(select(test("# (SKIP|TODO)") | not)) | count("^ok ")) as $passed
  | ($lines | count("^(not )?ok ")) as $ran
  | ([$lines[] | capture("^1\\.\\.(?<n>[0-9]+)").n | tonumber] | first // 0) as $planned
  | if .result != "OK" and .result != "SKIP" then
      [$passed, ([1, ([$planned, $ran] | max) - $passed - $skipped] | max), $skipped]
    elif $ran > 0 then [$passed, $ran - $passed - $skipped, $skipped]
    elif .result == "OK" then [1, 0, 0]
    else [0, 0, 1]
    end;

[[0, 0, 0], (.[] | tally)] | transpose | map(add) | join(" ")
