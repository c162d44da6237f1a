#!/usr/bin/env bash
# Opens a page in headless Chromium, and prints its console until that says "exit status N", as test_page.html does.
# usage: run_in_chromium.sh FILE|ADDRESS [ARGUMENTS...]
set -euo pipefail

profile=$PWD/chromium-profile
rm -rf "$profile"
flags=(--headless --use-angle=swiftshader --enable-unsafe-swiftshader --no-first-run --disable-quic --disable-sync
    --disable-background-networking --disable-component-update --enable-logging=stderr "--user-data-dir=$profile")
# Chromium's sandbox refuses to run as root.
((EUID != 0)) || flags+=(--no-sandbox)

address=$1
[[ ! -f $1 ]] || address=file://$(realpath "$1")
exec 3< <(exec timeout 280 chromium "${flags[@]}" "$address#$(IFS='&' && echo "${*:2}")" 2>&1)
browser=$!
trap 'kill "$browser" 2>/dev/null || true' EXIT

printed=':CONSOLE[^]]*\] "(.*)", source: '
while IFS= read -r line <&3; do
    [[ $line =~ $printed ]] || continue
    line=${BASH_REMATCH[1]}
    [[ $line != "exit status "* ]] || exit "${line##* }"
    echo "$line"
done
echo "Chromium ended before the program did." >&2
exit 1
