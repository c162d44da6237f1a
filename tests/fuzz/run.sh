#!/usr/bin/env bash
# Fuzzes each target, or those named, for SECONDS. The program comes from the `fuzz` preset.
# usage: tests/fuzz/run.sh SECONDS [TARGET...]
# Inputs that reach new code are kept in build/fuzz/corpus, so a run carries on from the last. FUZZ_JOBS targets run at once.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

seconds=${1:-}
if [[ ! $seconds =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 SECONDS [TARGET...]" >&2
    exit 2
fi
shift
(($#)) || { mapfile -t all < <(ls tests/fuzz/seeds) && set -- "${all[@]}"; }

# shellcheck disable=SC2317 # xargs calls it.
fuzz_one() {
    local seconds=$1 target=$2 out=build/fuzz
    mkdir -p "$out/corpus/$target"
    if "$out/bin/kitloft_fuzz" --target="$target" -max_total_time="$seconds" -timeout=10 -malloc_limit_mb=256 \
        -max_len=4096 -artifact_prefix="$out/$target-" "$out/corpus/$target" "tests/fuzz/seeds/$target" \
        >"$out/$target.log" 2>&1; then
        echo "$target: clean. $(tail -n 1 "$out/$target.log")"
    else
        tail -n 60 "$out/$target.log" >&2
        echo "$target: FAILED. Repeat it with $out/bin/kitloft_fuzz --target=$target FILE" >&2
        return 1
    fi
}
export -f fuzz_one

printf '%s\n' "$@" | xargs -d '\n' -n 1 -P "${FUZZ_JOBS:-1}" bash -c 'fuzz_one "$@"' fuzz "$seconds" || exit 1
