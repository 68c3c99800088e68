#!/usr/bin/env bash
# check.sh DESIGN OP...
#
# Checks a design against a script of these ops, which start on its line 3. In
# them, %d is the design, and !op and !number are the usual types.
design=$1
shift
{
  echo '!op = !transform.any_op !number = !transform.param<i64> module attributes {transform.with_named_sequence} {'
  echo 'transform.named_sequence @__transform_main(%d: !op {transform.readonly}) {'
  printf '%s\n' "$@" 'transform.yield }}'
} | tileproof check "$design" --stop-after=verify --rules=- 2>&1
