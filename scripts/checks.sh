# shellcheck shell=bash
# Running checks. Source this.

# at_fixed_addresses COMMAND...   Clang 14's sanitizers crash now and then where the kernel randomises addresses widely.
at_fixed_addresses() {
  if setarch --addr-no-randomize true 2>/dev/null; then setarch --addr-no-randomize "$@"; else "$@"; fi
}

# choose_checks "NAME..." [CHOSEN...]   Among a script's check_NAME functions. None means all.
choose_checks() {
  checks=("${@:2}")
  ((${#checks[@]} > 0)) || read -ra checks <<<"$1"
  for check in "${checks[@]}"; do
    [[ " $1 " == *" $check "* ]] && continue
    echo "There is no check named '$check'. These exist: $1" >&2
    exit 2
  done
}

# run_checks [FOLDER]   Shows the output only of those that fail. Given a folder, each runs in its own inside it.
run_checks() {
  local failures=0 log start status
  log=$(mktemp)
  for check in "${checks[@]}"; do
    start=$SECONDS
    # In the condition of an `if`, errors inside the check would be ignored.
    set +e
    (
      set -e
      if (($# > 0)); then mkdir -p "$1/$check" && cd "$1/$check"; fi
      "check_$check"
    ) >"$log" 2>&1 </dev/null
    status=$?
    set -e
    if ((status == 0)); then
      echo "$check: passed in $((SECONDS - start)) s"
    else
      cat "$log"
      echo "$check: FAILED"
      failures=$((failures + 1))
    fi
  done
  rm "$log"
  ((failures == 0))
}
