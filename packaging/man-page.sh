#!/usr/bin/env bash
# man-page.sh TILEPROOF: prints a manual page made of the program's own help.
set -euo pipefail

tileproof=$1

# section [COMMAND...]: one command's help, and then that of its subcommands.
section() {
  local help name
  help=$("$tileproof" "$@" --help)
  printf '.SH "%s"\n.nf\n' "tileproof${*:+ $*}"
  sed 's/\\/\\e/g; s/-/\\-/g; s/^/\\\&/' <<<"$help"
  printf '.fi\n'
  while read -r name _; do
    # It has all of mlir-opt's options.
    [[ -z $name || $name == opt ]] || section "$@" "$name"
  done < <(sed -n '/^Subcommands:/,/^$/s/^  \([a-z]\)/\1/p' <<<"$help")
}

cat <<'END'
.TH TILEPROOF 1
.SH NAME
tileproof \- check and run designs for AMD's AI Engine arrays
.SH "EXIT STATUS"
0 if no error was found, 1 for a faulty design, 2 for wrong usage, 3 if it cannot tell.
END
section
