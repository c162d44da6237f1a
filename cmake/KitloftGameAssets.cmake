include(${CMAKE_CURRENT_LIST_DIR}/KitloftExport.cmake)

# kitloft_add_assets(target folder [NAME name] [COOK] [DESTINATION dir | NO_INSTALL])
#
# Gives a game the files that kitloft::game_source(name) finds: the folder itself while the game runs from its build
# tree, and NAME.zip once it is installed. NAME is the folder's own name unless given. DESTINATION is where you install
# the executable, and by default where install(TARGETS) puts it. COOK adds copies that load faster.
#
# The kitloft command makes the archive. When cross-compiling, set KITLOFT_COMMAND to one that runs on this system.
function(kitloft_add_assets target folder)
    cmake_parse_arguments(PARSE_ARGV 2 arg "COOK;NO_INSTALL" "NAME;DESTINATION" "")
    if(arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "kitloft_add_assets does not know '${arg_UNPARSED_ARGUMENTS}'")
    endif()
    get_filename_component(folder "${folder}" ABSOLUTE)
    if(NOT IS_DIRECTORY "${folder}")
        message(FATAL_ERROR "kitloft_add_assets: there is no folder ${folder}")
    endif()
    if(NOT TARGET kitloft::pack)
        message(FATAL_ERROR "kitloft_add_assets needs kitloft::pack. Add `pack` to the COMPONENTS or KITLOFT_MODULES.")
    endif()
    if(NOT DEFINED arg_NAME)
        cmake_path(GET folder FILENAME arg_NAME)
    endif()

    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES kitloft::pack)
    if(KITLOFT_EXPORT)
        kitloft_export_assets(${target} "${arg_NAME}" "${folder}")
        return()
    endif()

    # A note beside the executable, since a link to a folder takes special rights on Windows.
    string(REPLACE ">" "$<ANGLE-R>" note "${folder}")
    file(GENERATE OUTPUT "$<TARGET_FILE_DIR:${target}>/${arg_NAME}.folder" CONTENT "${note}")
    if(arg_NO_INSTALL)
        return()
    endif()

    if(KITLOFT_COMMAND)
        set(command "${KITLOFT_COMMAND}")
    elseif(TARGET kitloft::command AND NOT CMAKE_CROSSCOMPILING)
        set(command "$<TARGET_FILE:kitloft::command>")
        add_dependencies(${target} kitloft::command)
    else()
        # Developing needs no command, so only installing fails for want of one.
        install(CODE "message(FATAL_ERROR [[Packing assets needs the kitloft command. Set KITLOFT_COMMAND to its path.]])")
        return()
    endif()
    if(NOT DEFINED arg_DESTINATION)
        set(arg_DESTINATION TYPE BIN)
    else()
        list(PREPEND arg_DESTINATION DESTINATION)
    endif()
    set(cook "")
    if(arg_COOK)
        set(cook --cook)
    endif()
    # Kept in the build tree, so that the next install redoes only what changed.
    set(packs "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.packs")
    install(CODE "file(MAKE_DIRECTORY [==[${packs}]==])
        execute_process(COMMAND [==[${command}]==] pack [==[${note}]==] -o [==[${packs}/${arg_NAME}.zip]==] ${cook}
                        COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES "${packs}/${arg_NAME}.zip" ${arg_DESTINATION})
endfunction()
