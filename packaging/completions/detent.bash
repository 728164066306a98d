# shellcheck shell=bash
# The words come from --help, so that they are always this version's.
_detent() {
  local current=${COMP_WORDS[COMP_CWORD]} command=() words
  ((COMP_CWORD == 1)) || [[ ${COMP_WORDS[1]} == -* ]] || command=("${COMP_WORDS[1]}")
  if [[ $current == -* ]]; then
    words=$(detent "${command[@]}" --help 2>/dev/null | grep -oE -- '--[a-z-]+')
  elif ((COMP_CWORD == 1)); then
    words=$(detent --help | sed -nE '/^Subcommands/I,$s/^  ([a-z]+) .*/\1/p')
  elif [[ ${command[0]} == poll ]]; then
    words='mouse keyboard controller'
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _detent detent
