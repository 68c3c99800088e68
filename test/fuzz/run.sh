#!/usr/bin/env bash
# run.sh BUILD SECONDS TARGET...
#
# Runs each fuzzer in turn, and stops at the first fault. BUILD/fuzz/TARGET keeps
# the inputs that reached new code, and BUILD/fuzz any that show a fault.
set -euo pipefail

build=$1
seconds=$2
shift 2

for target in "$@"; do
  inputs=$build/fuzz/$target
  /usr/bin/python3 "$(dirname "$0")/seeds.py" "$target" "$inputs" "$build/bin/tileproof"
  # A text seldom stays valid through more than two changes.
  "$build/bin/fuzz-$target" "$inputs" -max_total_time="$seconds" -timeout=90 \
    -max_len=4096 -mutate_depth=2 -close_fd_mask=3 -print_funcs=0 -print_final_stats=1 \
    -artifact_prefix="$build/fuzz/$target-"
done
