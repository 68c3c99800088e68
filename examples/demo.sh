#!/usr/bin/env bash
# Explains a design that hangs and one that finishes with wrong data, then runs
# their corrected twin and checks the sums.
set -euo pipefail

cd "$(dirname "$0")/row-sums"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Shows a command, runs it, and insists on its exit status.
expect() {
  local wanted=$1 status=0
  shift
  printf '\n$ %s\n' "$*"
  "$@" 2>&1 || status=$?
  ((status == wanted))
}

expect 1 tileproof check hangs.mlir
expect 1 diff hangs.mlir fixed.mlir
expect 1 tileproof check races.mlir
expect 1 diff races.mlir fixed.mlir
expect 0 tileproof check fixed.mlir

# Debian's own Python is the one that sees Debian's NumPy.
/usr/bin/python3 - "$scratch/rows.npy" <<'END'
import sys, numpy
numpy.save(sys.argv[1], numpy.random.default_rng(1).integers(-999, 999, (9, 64), "int32"))
END
expect 0 tileproof run fixed.mlir --kernel=add_rows.cc \
  --in=0="$scratch/rows.npy" --out=1="$scratch/sums.npy"
/usr/bin/python3 - "$scratch/rows.npy" "$scratch/sums.npy" <<'END'
import sys, numpy
rows, sums = map(numpy.load, sys.argv[1:])
numpy.testing.assert_array_equal(sums, rows[:-1] + rows[1:])
print(f"All {sums.size} sums equal NumPy's.")
END
