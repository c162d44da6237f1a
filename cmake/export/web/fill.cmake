# The page, and the game's script and WebAssembly.

cmake_path(REPLACE_EXTENSION EXECUTABLE LAST_ONLY .wasm OUTPUT_VARIABLE wasm)
file(COPY_FILE "${EXECUTABLE}" "${OUTPUT}/game.js")
file(COPY_FILE "${wasm}" "${OUTPUT}/game.wasm")
file(COPY_FILE "${CMAKE_CURRENT_LIST_DIR}/page.js" "${OUTPUT}/page.js")

function(escape_html out text)
    string(REPLACE "&" "&amp;" text "${text}")
    string(REPLACE "<" "&lt;" text "${text}")
    string(REPLACE "\"" "&quot;" text "${text}")
    set(${out} "${text}" PARENT_SCOPE)
endfunction()

# A host may compress a file and so not tell its size. The hash keeps a browser from mixing files of two exports.
set(DOWNLOADS "")
list(TRANSFORM PACKS REPLACE "zip$" index OUTPUT_VARIABLE indexes)
foreach(file game.wasm ${PACKS} ${indexes})
    # Only a pack with files that are fetched on demand has an index, and it may have nothing else.
    if(NOT EXISTS "${OUTPUT}/${file}")
        continue()
    endif()
    file(SIZE "${OUTPUT}/${file}" size)
    file(SHA1 "${OUTPUT}/${file}" hash)
    escape_html(file "${file}")
    string(APPEND DOWNLOADS "\n      <data data-file=\"${file}\" data-hash=\"${hash}\" value=\"${size}\"></data>")
endforeach()
file(SHA1 "${OUTPUT}/game.js" SCRIPT_HASH)
cmake_path(GET EXECUTABLE STEM LAST_ONLY stem)
escape_html(NAME "${stem}")
escape_html(TITLE_HTML "${TITLE}")
configure_file("${CMAKE_CURRENT_LIST_DIR}/index.html.in" "${OUTPUT}/index.html" @ONLY)

add_licence(Emscripten "${EMSCRIPTEN_ROOT_PATH}/LICENSE")
add_licence(musl "${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT")
add_licence(libc++ "${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT")
