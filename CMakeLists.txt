# Builds Freeciv's server and the bridge into one shared library, and installs it beside Freeciv's data.
cmake_minimum_required(VERSION 3.25)
project(civreader C)

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  message(FATAL_ERROR "civreader's engine builds on Linux only. On Windows, use WSL.")
endif()
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter)

set(FREECIV ${CMAKE_BINARY_DIR}/freeciv)
file(GLOB recipe CONFIGURE_DEPENDS bridge/patches/*.patch bridge/tools/*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${recipe})
execute_process(
  COMMAND ${Python_EXECUTABLE} -B ${CMAKE_SOURCE_DIR}/bridge/tools/unpack.py ${FREECIV}
  COMMAND_ERROR_IS_FATAL ANY)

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

set(folders
    ai ai/classic ai/default common common/aicore common/networking common/scriptcore
    server server/advisors server/generator server/scripting utility
    dependencies/cvercmp dependencies/lua-5.3/src dependencies/tolua-5.2/src/lib)
list(TRANSFORM folders PREPEND ${FREECIV}/)
include_directories(SYSTEM bridge/config ${folders} ${FREECIV}/dependencies/tolua-5.2/include)

list(TRANSFORM folders APPEND /*.c OUTPUT_VARIABLE patterns)
file(GLOB freeciv_sources ${patterns})
# offline.c and wire.c replace the first four, server.c and guest.c include the next two, and nothing needs the rest.
list(FILTER freeciv_sources EXCLUDE REGEX
     "/(console|netfile|randseed|netintf|srv_main|sernet|civserver|api_fcdb_[a-z]+|tolua_fcdb_gen|[a-z]+_json|linit|l(io|os)lib|loadlib)\\.c$")
add_library(freeciv OBJECT ${freeciv_sources})
target_compile_options(freeciv PRIVATE -w)

# Half of the source takes no time during a turn. Optimising it lightly halves the build.
set(cold_names ".*_gen|.*save.*|rs.*|ruleset|stdinhand|edithand|settings|sanitycheck|mapimg|reqtext|report")
set(cold ${freeciv_sources})
list(FILTER cold INCLUDE REGEX "/freeciv/(dependencies/.*|.*/(scripting|scriptcore|networking)/.*|.*/(${cold_names})\\.c)$")
set_source_files_properties(${cold} PROPERTIES COMPILE_OPTIONS "-O1;-fno-lto")
# Clients expect each packet to hold only what has changed since the last of its kind.
set_source_files_properties(${FREECIV}/common/packets_gen.c PROPERTIES COMPILE_DEFINITIONS FREECIV_DELTA_PROTOCOL)

file(GLOB record_sources CONFIGURE_DEPENDS src/civreader/world/*.py)
add_custom_command(
  OUTPUT records.h
  COMMAND ${CMAKE_COMMAND} -E env --modify PYTHONPATH=path_list_append:${CMAKE_SOURCE_DIR}/src
          ${Python_EXECUTABLE} -B ${CMAKE_SOURCE_DIR}/src/civreader/world/header.py records.h
  DEPENDS ${record_sources})

file(GLOB bridge_sources CONFIGURE_DEPENDS bridge/*.c)
add_library(civreader MODULE ${bridge_sources} ${CMAKE_BINARY_DIR}/records.h)
target_include_directories(civreader PRIVATE ${CMAKE_BINARY_DIR})
target_compile_options(civreader PRIVATE -Wall -Wextra)
target_link_libraries(civreader PRIVATE freeciv m pthread)

# The linker cannot redirect a call to a function that link-time optimisation has already absorbed.
set_source_files_properties(bridge/arena.c bridge/sandbox.c PROPERTIES COMPILE_OPTIONS -fno-lto)
if(CIVREADER_SANITIZE)
  target_compile_options(civreader PRIVATE -fsanitize=undefined -fno-sanitize-recover=undefined)
  set_property(SOURCE bridge/arena.c bridge/snapshot.c APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=address)
endif()
foreach(function malloc calloc realloc strdup free
                 exit abort fopen mkdir pthread_create getenv time clock rand srand)
  target_link_options(civreader PRIVATE LINKER:--wrap=${function})
endforeach()
# Binding every symbol at load time keeps the dynamic linker's tables out of the snapshots.
target_link_options(civreader PRIVATE LINKER:--gc-sections,--no-undefined,-z,relro,-z,now)
# Link-time optimisation compiles Freeciv again, and its warnings are not ours to mend.
target_link_options(civreader PRIVATE -w)

install(TARGETS civreader DESTINATION civreader/engine/native)
install(DIRECTORY ${FREECIV}/data DESTINATION civreader/engine/native)
