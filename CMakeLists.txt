# Builds Freeciv's server and the bridge into a shared library for each version of Freeciv, and installs each
# beside its data.
cmake_minimum_required(VERSION 3.25)
project(civreader C)

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  message(FATAL_ERROR "civreader's engine builds on Linux only. On Windows, use WSL.")
endif()
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
option(CIVREADER_LTO "Optimise across files: a faster engine, but a slow link" ON)
if(CIVREADER_LTO)
  include(CheckIPOSupported)
  check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION)
endif()
option(CIVREADER_SANITIZE "Check all memory accesses, and the bridge's undefined behaviour" OFF)
if(CIVREADER_SANITIZE)
  set(CMAKE_C_FLAGS_RELEASE "-O1 -g1 -DNDEBUG")
  add_compile_definitions(CR_SANITIZE)
  add_compile_options(-fsanitize=address -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

# The AI weighs its choices in floating point, so a fused multiply-add would change its games.
add_compile_options(-ffp-contract=off -fsigned-char -ffunction-sections -fdata-sections -fno-plt)
add_compile_definitions(HAVE_CONFIG_H _GNU_SOURCE)

file(GLOB record_sources CONFIGURE_DEPENDS src/civreader/world/*.py)
add_custom_command(
  OUTPUT records.h
  COMMAND ${CMAKE_COMMAND} -E env --modify PYTHONPATH=path_list_append:${CMAKE_SOURCE_DIR}/src
          ${Python_EXECUTABLE} -B ${CMAKE_SOURCE_DIR}/src/civreader/world/header.py records.h
  DEPENDS ${record_sources})
add_custom_target(records DEPENDS records.h)

set(CIVREADER_ENGINES 3.0 3.2 CACHE STRING "The versions to build. Any but the first is left out if it has no source")
list(GET CIVREADER_ENGINES 0 required)
foreach(version ${CIVREADER_ENGINES})
  execute_process(
    COMMAND ${Python_EXECUTABLE} -B ${CMAKE_SOURCE_DIR}/bridge/tools/fetch.py ${version} RESULT_VARIABLE missing)
  if(NOT missing)
    add_subdirectory(bridge ${version})
  elseif(version STREQUAL required)
    message(FATAL_ERROR "The source of Freeciv ${version} cannot be had.")
  else()
    message(WARNING "Going on without Freeciv ${version}, whose source cannot be had.")
  endif()
endforeach()
