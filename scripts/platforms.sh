# shellcheck shell=bash
# What the builds for other platforms share. Source this, with $root set.

# build_native TARGET...   The default build, which the others are compared with.
build_native() {
  # shellcheck disable=SC2154 # the caller sets it
  "$root/dev" build "$@"
}

# gather_licences FOLDER NAME=FILE...   Of what is compiled into a library, beside our own code.
gather_licences() {
  mkdir -p "$1"
  local pair
  for pair in "${@:2}"; do cp "${pair#*=}" "$1/${pair%%=*}.txt"; done
}

# exchange_with COMMAND...   Snapshots and bakes must pass both ways between the default build's relay and that one.
exchange_with() {
  local ours theirs
  ours=$(mktemp -d) theirs=$(mktemp -d)
  "$root/build/bin/relay" save "$ours"
  "$@" resume "$ours"
  "$@" save "$theirs"
  "$root/build/bin/relay" resume "$theirs"
  diff --recursive "$ours" "$theirs"
  rm -r "$ours" "$theirs"
  echo "Snapshots and bakes pass both ways, and have the same bytes."
}

# take_quick_flag ARGUMENT...   Sets $quick.
take_quick_flag() {
  quick=false
  # shellcheck disable=SC2034 # for the caller
  case $* in
    "") ;;
    --quick) quick=true ;;
    *) echo "This takes only --quick, not: $*" >&2 && exit 2 ;;
  esac
}
