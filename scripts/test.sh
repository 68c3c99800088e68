#!/usr/bin/env bash
# test.sh BUILD [LIT-OPTION...]
#
# Runs the lit and GoogleTest suites of a finished build, and ends with a count.
set -euo pipefail

build=$1
shift
results=$build/test/results.json
rm -f "$results"

status=0
"$build/test/run-lit" --succinct --verbose --timeout=900 --output="$results" "$@" \
  "$build/test/lit" "$build/test/unit" || status=$?

count() { grep -cE "\"code\": \"($1)\"" "$results" || true; }
if [[ -f $results ]]; then
  echo "$(count 'PASS|XFAIL') passed, $(count 'FAIL|XPASS|UNRESOLVED|TIMEOUT') failed"
fi
exit "$status"
