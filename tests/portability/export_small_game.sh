#!/usr/bin/env bash
# Exports small_game for Windows and the web, and runs each export.
# usage: export_small_game.sh KITLOFT WORK_FOLDER
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
kitloft=$1
mkdir -p "$2"
work=$(realpath "$2")

# Fails unless standard input has each of the texts.
expect() {
    local found text
    found=$(cat)
    for text in "$@"; do
        [[ $found != *"$text"* ]] || continue
        echo "Expected '$text' in: $found" >&2
        exit 1
    done
}

for system in windows web; do
    "$kitloft" export "$here/small_game" --for "$system" -o "$work/$system" --build-folder "$work/build-$system" \
        -DCMAKE_CXX_FLAGS_RELEASE=-O0 # Emscripten has built its own libraries that way already.
done

cd "$work/windows"
expect libstdc++-6.dll licences/Kitloft.txt mingw-w64 <kitloft-export.txt
x86_64-w64-mingw32-objdump -p small_game.exe | expect "Windows GUI"
x86_64-w64-mingw32-windres -i small_game.exe -O rc | expect 'Caf\351 ""<b>""' 'A \\ B' "FILEVERSION 1, 2, 3, 0" ICON
grep -a activeCodePage small_game.exe | expect UTF-8
wine small_game.exe | expect "exit status 0"

cd "$work/web"
expect "<title>Café &quot;&lt;b>&quot;</title>" <index.html
expect licences/Emscripten.txt <kitloft-export.txt
exec 3< <(exec python3 -u -m http.server --bind 127.0.0.1 0 2>/dev/null)
server=$!
trap 'kill "$server"' EXIT
read -r announcement <&3
[[ $announcement =~ http://[0-9.:]+/ ]]
cd "$work"
"$here/run_in_chromium.sh" "${BASH_REMATCH[0]}"
echo "Both exports ran."
