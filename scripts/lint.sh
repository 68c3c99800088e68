#!/usr/bin/env bash
# lint.sh BUILD JOBS [FILE...]
#
# Runs each language's linters on the given files, or on all the project's.
# Every linter runs, whatever the earlier ones found.
set -uo pipefail

build=$1
jobs=$2
shift 2

status=0
# lint PATTERN EXCEPT COMMAND...: runs COMMAND on the files whose paths match
# PATTERN and do not match EXCEPT.
lint() {
  local pattern=$1 except=$2 file chosen=()
  shift 2
  for file in "${files[@]}"; do
    [[ -f $file && $file =~ $pattern && ! $file =~ $except ]] && chosen+=("$file")
  done
  ((${#chosen[@]})) || return 0
  echo "$1: ${#chosen[@]} to check"
  "$@" "${chosen[@]}" || status=1
}

# Headers are checked with the sources that include them. The largest sources
# go first, so that no core idles at the end.
# shellcheck disable=SC2317 # Called through `lint`.
clang_tidy() {
  stat --format='%s %n' "$@" | sort -rn | cut -d' ' -f2- |
    xargs -d '\n' -n 1 -P "$jobs" clang-tidy-22 -p "$build" --quiet
}

# The kernels' headers are checked as one, for the newest architecture.
# shellcheck disable=SC2317 # Called through `lint`.
kernel_tidy() {
  clang-tidy-22 --quiet --system-headers --header-filter=runtime/kernel \
    runtime/kernel/tileproof/precompiled.h -- -xc++ -std=c++20 -D__AIE_ARCH__=21 \
    -DTILEPROOF_CASCADE_BYTES=64 -DTILEPROOF_VECTOR_ALIGNMENT=64
}

files=("$@")
if ((${#files[@]} == 0)); then
  listing=$(git ls-files --cached --others --exclude-standard) || exit
  mapfile -t files <<<"$listing"
fi

lint '\.(h|hpp|cpp|cc|js)$' '^test/lit/' clang-format-22 --dry-run --Werror
lint '\.(ba)?sh$|^\.ci/run$' '^$' shellcheck
# lit gives its configuration files these two names.
lint '\.py$' '^$' /usr/bin/flake8 --max-line-length=100 --builtins=config,lit_config
lint '\.py$' '^test/' /usr/bin/mypy --strict
lint '^(lib|tools|test)/.*\.cpp$' '^test/lit/' clang_tidy
lint '^runtime/kernel/.*\.h$' '^$' kernel_tidy
exit "$status"
