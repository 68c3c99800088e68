#!/usr/bin/env bash
# Prints the names that other programs may rely on, one a line.
set -euo pipefail

for command in check run host 'trace decode' 'trace summary' 'trace registers' explain; do
  # shellcheck disable=SC2086 # A command may have two words.
  tileproof $command --help | grep -oE '^  -[^ ]+' | tr -d ' ' | tr , '\n' | sed "s/^/$command /"
done
tileproof opt --help | grep -oE -- '--(tileproof-[a-z-]+|spelling|strict)\b' | sed 's/^/opt /'
tileproof explain | awk '{ print "rule", $1, $2 }'
