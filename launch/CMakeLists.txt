cmake_minimum_required(VERSION 3.16)
project(belay NONE)

find_package(ament_cmake_core REQUIRED)

option(BELAY_BUILD "Build Belay; if OFF, install what `make build` left in the checkout" ON)
option(BELAY_PREPARE "Archive Belay's classes when installing, so that it starts sooner" ON)

get_filename_component(checkout "${CMAKE_CURRENT_SOURCE_DIR}" REALPATH)
get_filename_component(checkout "${checkout}" DIRECTORY)

if(BELAY_BUILD)
  # The outer make's job server is not passed down, and the inner make would warn about that.
  add_custom_target(belay_command ALL
    COMMAND "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS make compile
    WORKING_DIRECTORY "${checkout}" VERBATIM)
endif()

# The command lands in lib/belay, where `ros2 run` and launch look, with a link to it in bin.
install(CODE "
  execute_process(
    COMMAND \"${checkout}/scripts/install.sh\" \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\"
    RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR \"Belay could not be installed\")
  endif()")
if(BELAY_PREPARE)
  # The archive holds only where it was made, so not in a package's staging folder.
  install(CODE "
    if(\"\$ENV{DESTDIR}\" STREQUAL \"\")
      execute_process(COMMAND \"\${CMAKE_INSTALL_PREFIX}/lib/belay/prepare\")
    endif()")
endif()
install(DIRECTORY launch config DESTINATION share/belay)

ament_package()
