# Puts a game that has been built into the folder OUTPUT, with its libraries and their licences. Its packs and its icon
# are there already. A game's game.cmake includes this, and KitloftExport.cmake lists what that sets.

cmake_minimum_required(VERSION 3.22)
include(${CMAKE_CURRENT_LIST_DIR}/licences.cmake)

# Copies a file, or what a link leads to, so that it can be changed.
function(copy_binary from to)
    cmake_path(GET to PARENT_PATH folder)
    file(MAKE_DIRECTORY "${folder}")
    file(COPY_FILE "${from}" "${to}")
    file(CHMOD "${to}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
endfunction()

function(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

cmake_path(GET EXECUTABLE FILENAME name)
# Each system's script adds the libraries that it copies, and the licences of its own runtime.
set(shipped "")
include(${CMAKE_CURRENT_LIST_DIR}/${KITLOFT_EXPORT}/fill.cmake)

set(imported_files ${LINKED_FILES})
# A shared library that was linked and not copied is the player's own.
list(FILTER LINKED_FILES EXCLUDE REGEX "\\.(so(\\.[0-9]+)*|dll|dll\\.a)$")
add_licence(Kitloft "${KITLOFT_LICENCE}")
foreach(file IN LISTS SUBPROJECT_LICENCES)
    string(REGEX MATCH "([^/]+)/[^/]+$" ignored "${file}")
    add_licence("${CMAKE_MATCH_1}" "${file}")
endforeach()
foreach(file IN LISTS shipped LINKED_FILES)
    add_licence_of("${file}")
endforeach()
foreach(file IN LISTS LICENCES)
    copy_own_licence("${file}")
endforeach()
write_licence_list()
