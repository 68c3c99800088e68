#!/usr/bin/env bash
# exits.sh STATUS COMMAND...
#
# Runs COMMAND, and succeeds only if it exits with exactly STATUS. This is lit's
# %exits; `not` cannot tell a faulty design from wrong usage.
expected=$1
shift
"$@"
actual=$?
if ((actual != expected)); then
  echo "expected exit status $expected, got $actual: $*" >&2
  exit 1
fi
