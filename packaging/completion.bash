# Bash completion for tileproof. It asks the program for its commands and options.
# shellcheck shell=bash

_tileproof() {
  local current=${COMP_WORDS[COMP_CWORD]} path=() word help choices
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}" ""; do
    help=$("$1" "${path[@]}" --help 2>/dev/null)
    choices=$(sed -n '/^Subcommands:/,/^$/s/^  \([a-z]\+\).*/\1/p' <<<"$help")
    if [[ -z $word ]] || ! grep -qxF -- "$word" <<<"$choices"; then
      break
    fi
    path+=("$word")
  done
  [[ $current == -* ]] && choices=$(grep -oE '^  -[^ ]+' <<<"$help" | grep -oE -- '--[a-zA-Z-]+' | sort -u)
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}

complete -o default -F _tileproof tileproof
