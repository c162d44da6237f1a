# Runs COMMAND, and fails unless it exits with 0 and its output matches PRINTS but not NEVER_PRINTS. Either may be empty.

# The output is passed on as it comes, so that it shows where a program hung.
execute_process(COMMAND ${COMMAND} RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output ENCODING UTF-8
                ECHO_OUTPUT_VARIABLE ECHO_ERROR_VARIABLE)
if(NOT status STREQUAL "0")
    message(FATAL_ERROR "The program ended with: ${status}")
elseif(output MATCHES "Sanitizer|runtime error")
    message(FATAL_ERROR "A sanitizer found a fault.")
elseif(NOT PRINTS STREQUAL "" AND NOT output MATCHES "${PRINTS}")
    message(FATAL_ERROR "The output does not match: ${PRINTS}")
elseif(NOT NEVER_PRINTS STREQUAL "" AND output MATCHES "${NEVER_PRINTS}")
    message(FATAL_ERROR "The output matches: ${NEVER_PRINTS}")
endif()
