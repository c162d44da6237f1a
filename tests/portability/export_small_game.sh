#!/usr/bin/env bash
# Exports small_game for Windows and the web, and fetching_game for the web, and runs each export.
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
    more=()
    [[ $system != web ]] || more=(--on-demand far)
    "$kitloft" export "$here/small_game" --for "$system" -o "$work/$system" --build-folder "$work/build-$system" "${more[@]}" \
        -DCMAKE_CXX_FLAGS_RELEASE=-O0 # Emscripten has built its own libraries that way already.
done
"$kitloft" export "$here/fetching_game" --for web -o "$work/fetching" --build-folder "$work/build-fetching" \
    --on-demand '*' -DCMAKE_CXX_FLAGS_RELEASE=-O0

cd "$work/windows"
expect libstdc++-6.dll licences/Kitloft.txt mingw-w64 <kitloft-export.txt
x86_64-w64-mingw32-objdump -p small_game.exe | expect "Windows GUI"
x86_64-w64-mingw32-windres -i small_game.exe -O rc | expect 'Caf\351 ""<b>""' 'A \\ B' "FILEVERSION 1, 2, 3, 0" ICON
grep -a activeCodePage small_game.exe | expect UTF-8
wine small_game.exe | expect "exit status 0"

cd "$work/web"
expect "<title>Café &quot;&lt;b>&quot;</title>" <index.html
expect licences/Emscripten.txt assets.index assets.files/far/region.txt <kitloft-export.txt
python3 -c 'import zipfile; print(zipfile.ZipFile("assets.zip").namelist())' | expect "['greeting.txt']"
rm "$work/fetching/assets.files/deleted.txt"
echo other >"$work/fetching/assets.files/replaced.txt"
cd "$work"
exec 3< <(exec python3 -u -m http.server --bind 127.0.0.1 0 2>/dev/null)
server=$!
trap 'kill "$server"' EXIT
read -r announcement <&3
[[ $announcement =~ http://[0-9.:]+/ ]]
site=${BASH_REMATCH[0]}
for game in web fetching; do
    # Each has a profile of its own, since the last browser may still be closing.
    mkdir -p "$work/browser-$game"
    (cd "$work/browser-$game" && "$here/run_in_chromium.sh" "$site$game/")
done
echo "All three exports ran."
