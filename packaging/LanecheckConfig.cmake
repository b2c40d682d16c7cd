# lanecheck_add_test(DIRECTORY [NAME name] [ARGS option...])
#
# Registers `lanecheck check DIRECTORY` with CTest. DIRECTORY is relative to the current source
# directory. ARGS are more options, such as --target armv7.

find_program(LANECHECK_EXECUTABLE lanecheck
  HINTS "${CMAKE_CURRENT_LIST_DIR}/../../../bin" "${CMAKE_CURRENT_LIST_DIR}/../build")
if(NOT LANECHECK_EXECUTABLE)
  message(FATAL_ERROR "Cannot find lanecheck; install it, or set LANECHECK_EXECUTABLE.")
endif()

function(lanecheck_add_test directory)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAME" "ARGS")
  get_filename_component(directory "${directory}" ABSOLUTE)
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "lanecheck_add_test: put ARGS before '${arg_UNPARSED_ARGUMENTS}'.")
  endif()
  if(NOT IS_DIRECTORY "${directory}")
    message(FATAL_ERROR "lanecheck_add_test: '${directory}' is not a directory.")
  endif()
  if(NOT DEFINED arg_NAME)
    get_filename_component(stem "${directory}" NAME)
    string(MAKE_C_IDENTIFIER "${stem}" stem)
    set(arg_NAME "lanecheck.${stem}")
  endif()
  add_test(NAME "${arg_NAME}"
    COMMAND "${LANECHECK_EXECUTABLE}" check "${directory}"
            --build-dir "${CMAKE_CURRENT_BINARY_DIR}/lanecheck-build/${arg_NAME}" ${arg_ARGS}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()
