# Builds the engine for one `version` of Freeciv.
set(FREECIV ${CMAKE_CURRENT_BINARY_DIR}/freeciv)
set(freeciv freeciv-${version})
set(bridge civreader-${version})

file(GLOB recipe CONFIGURE_DEPENDS ${version}/patches/*.patch tools/fetch.py tools/unpack.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${recipe})
execute_process(
  COMMAND ${Python_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/tools/unpack.py ${version} ${FREECIV}
  COMMAND_ERROR_IS_FATAL ANY)

set(folders
    ai ai/classic ai/default common common/aicore common/networking common/scriptcore
    server server/advisors server/generator server/savegame server/scripting utility
    dependencies/cvercmp dependencies/lua-5.3/src dependencies/lua-5.4/src dependencies/tolua-5.2/src/lib)
list(TRANSFORM folders PREPEND ${FREECIV}/)
include_directories(${version})
include_directories(SYSTEM config ${folders} ${FREECIV}/dependencies/tolua-5.2/include)

list(TRANSFORM folders APPEND /*.c OUTPUT_VARIABLE patterns)
file(GLOB freeciv_sources ${patterns})
# offline.c and wire.c replace the first four, server.c and guest.c include the next two, and nothing needs the rest.
list(FILTER freeciv_sources EXCLUDE REGEX
     "/(console|netfile|randseed|netintf|srv_main|sernet|civserver|srv_signal|api_fcdb_[a-z]+|tolua_fcdb_gen|[a-z]+_json|linit|l(io|os)lib|loadlib)\\.c$")
add_library(${freeciv} OBJECT ${freeciv_sources})
target_compile_options(${freeciv} PRIVATE -w)

# Half of the source takes no time during a turn. Optimising it lightly halves the build.
set(cold_names ".*_gen|.*save.*|rs.*|ruleset|stdinhand|edithand|settings|sanitycheck|mapimg|reqtext|report")
set(cold ${freeciv_sources})
list(FILTER cold INCLUDE REGEX "/freeciv/(dependencies/.*|.*/(scripting|scriptcore|networking)/.*|.*/(${cold_names})\\.c)$")
set_source_files_properties(${cold} PROPERTIES COMPILE_OPTIONS "-O1;-fno-lto")
# Clients expect each packet to hold only what has changed since the last of its kind.
set_source_files_properties(${FREECIV}/common/packets_gen.c PROPERTIES COMPILE_DEFINITIONS FREECIV_DELTA_PROTOCOL)

file(GLOB bridge_sources CONFIGURE_DEPENDS *.c ${version}/*.c)
add_library(${bridge} MODULE ${bridge_sources})
set_target_properties(${bridge} PROPERTIES OUTPUT_NAME civreader)
add_dependencies(${bridge} records)
target_include_directories(${bridge} PRIVATE . ${CMAKE_BINARY_DIR})
target_compile_options(${bridge} PRIVATE -Wall -Wextra)
target_link_libraries(${bridge} PRIVATE ${freeciv} m pthread)

# The linker cannot redirect a call to a function that link-time optimisation has already absorbed.
set_source_files_properties(arena.c sandbox.c PROPERTIES COMPILE_OPTIONS -fno-lto)
if(CIVREADER_SANITIZE)
  target_compile_options(${bridge} PRIVATE -fsanitize=undefined -fno-sanitize-recover=undefined)
  set_property(SOURCE arena.c snapshot.c APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=address)
endif()
foreach(function malloc calloc realloc strdup free
                 exit abort fopen mkdir pthread_create getenv time clock rand srand)
  target_link_options(${bridge} PRIVATE LINKER:--wrap=${function})
endforeach()
# Binding every symbol at load time keeps the dynamic linker's tables out of the snapshots.
target_link_options(${bridge} PRIVATE LINKER:--gc-sections,--no-undefined,-z,relro,-z,now)
# Link-time optimisation compiles Freeciv again, and its warnings are not ours to mend.
target_link_options(${bridge} PRIVATE -w)

install(TARGETS ${bridge} DESTINATION civreader/engine/native/${version})
install(DIRECTORY ${FREECIV}/data DESTINATION civreader/engine/native/${version})
