# Stops PROGRAM in GDB with PRINTERS loaded, and compares what it prints of each expression.

set(commands "")
set(wanted "")
function(expect expression text)
    set(commands ${commands} -ex "print ${expression}" PARENT_SCOPE)
    set(wanted ${wanted} "= ${text}\n" PARENT_SCOPE)
endfunction()

set(sign [["signs/café.txt" (ready, version 1, 3 handles)]])
expect(second "Entity 1v2")
expect(nobody "Entity (none)")
expect(ready "Handle<Sign> ${sign} = {asset = {letters = 4}}")
expect(failed [[Handle<Sign> "missing.txt" (failed, 1 handle)]])
expect(loading [[Handle<Sign> "later.txt" (loading, 1 handle)]])
expect(empty "Handle<NeverDefined> (empty)")
expect(any "AnyHandle ${sign}")
expect(post "{owner = Entity 1v2, sign = Handle<Sign> ${sign} = {asset = {letters = 4}}}")
expect("{kitloft::AnyHandle} &garbled" "AnyHandle (invalid: 0x10)")

execute_process(COMMAND ${CMAKE_COMMAND} -E env LC_ALL=C.UTF-8 DEBUGINFOD_URLS=
                        ${GDB} -nx -batch -ex "source ${PRINTERS}" -ex "break stop_here" -ex run -ex up ${commands}
                        -ex "info locals" ${PROGRAM}
                OUTPUT_VARIABLE printed ERROR_VARIABLE printed ENCODING UTF-8)
foreach(text IN LISTS wanted)
    string(FIND "${printed}" "${text}" at)
    if(at EQUAL -1)
        message(FATAL_ERROR "gdb did not print\n${text}It printed:\n${printed}")
    endif()
endforeach()
if(printed MATCHES "Python Exception" OR NOT printed MATCHES "\nreference = @0x[0-9a-f]+: Handle<Sign> \"missing.txt\"")
    message(FATAL_ERROR "gdb could not list the local variables:\n${printed}")
endif()
