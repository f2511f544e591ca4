find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(TBB REQUIRED)
find_package(ZLIB REQUIRED)
find_package(LibLZMA REQUIRED)
list(APPEND CMAKE_MODULE_PATH ${pmsim_SOURCE_DIR}/cmake)
find_package(Highway 1)
find_package(utfcpp REQUIRED)
find_package(xxHash REQUIRED)

# The folders up to sim need only the standard library. The file that Highway reads several times is in no unit.
add_library(pmsim_simulation STATIC ${CMAKE_CURRENT_SOURCE_DIR}/engines/goldsrc/plain/lanes.cpp)
if(Highway_FOUND)
    target_link_libraries(pmsim_simulation PRIVATE $<BUILD_INTERFACE:Highway::headers>)
else()
    target_compile_definitions(pmsim_simulation PRIVATE PMSIM_WITHOUT_HIGHWAY)
endif()
pmsim_configure(pmsim_simulation)
pmsim_add_unit(pmsim_simulation input sim)
pmsim_add_unit(pmsim_simulation engines/goldsrc/entities)
pmsim_add_unit(pmsim_simulation engines/goldsrc)
pmsim_add_unit(pmsim_simulation engines)
pmsim_add_unit(pmsim_simulation core expr math world)
target_include_directories(pmsim_simulation PUBLIC $<BUILD_INTERFACE:${pmsim_SOURCE_DIR}/include>)
# The linker keeps one copy of each inline function in our headers, and it may be the client's.
target_compile_options(pmsim_simulation INTERFACE -ffp-contract=off -fno-fast-math)
# Linking with -ffast-math or -Ofast makes the whole process flush tiny numbers to zero. Only a later -O undoes -Ofast.
target_link_options(pmsim_simulation INTERFACE -fno-fast-math -fno-unsafe-math-optimizations -O3)

if(PMSIM_SANITIZE)
    # Unoptimised, a sanitized frame is too slow for the tests that play many.
    target_compile_options(pmsim_simulation PRIVATE -O1)
endif()

add_library(pmsim_library STATIC)
add_library(pmsim::pmsim ALIAS pmsim_library)
pmsim_add_unit(pmsim_library formats)

# These are parts of pmsim_library, set apart only for how hard they are optimised.
add_library(pmsim_commands OBJECT)
pmsim_add_unit(pmsim_commands scenario)
pmsim_add_unit(pmsim_commands search/explore search/route search/reach)
pmsim_add_unit(pmsim_commands sweep analysis search)
pmsim_add_unit(pmsim_commands stepping)
pmsim_optimise_less(pmsim_commands -O2)
add_library(pmsim_view OBJECT)
pmsim_add_unit(pmsim_view view)
pmsim_optimise_less(pmsim_view -O1)
target_sources(pmsim_library PRIVATE $<TARGET_OBJECTS:pmsim_commands> $<TARGET_OBJECTS:pmsim_view>)

foreach(part pmsim_library pmsim_commands pmsim_view)
    pmsim_configure(${part})
    target_link_libraries(${part}
        PUBLIC pmsim_simulation
        PRIVATE fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> pugixml::pugixml TBB::tbb ZLIB::ZLIB
                LibLZMA::LibLZMA $<BUILD_INTERFACE:utfcpp::headers> $<BUILD_INTERFACE:xxHash::headers>)
    if(TBB_VERSION VERSION_LESS 2021.6)
        # task_group::defer was still a preview.
        target_compile_definitions(${part} PRIVATE TBB_PREVIEW_TASK_GROUP_EXTENSIONS=1)
    endif()
endforeach()

# So that it can go into a shared library, such as a plug-in. Nothing may replace its functions, so they are still inlined.
foreach(part pmsim_simulation pmsim_library pmsim_commands pmsim_view)
    set_target_properties(${part} PROPERTIES POSITION_INDEPENDENT_CODE ON VISIBILITY_INLINES_HIDDEN ON)
    target_compile_options(${part} PRIVATE -fno-semantic-interposition)
endforeach()

if(NOT PMSIM_PROGRAM)
    return()
endif()

find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)
include(${pmsim_SOURCE_DIR}/cmake/embed.cmake)

add_library(pmsim_cli OBJECT cli/main.cpp)
pmsim_configure(pmsim_cli)
pmsim_add_unit(pmsim_cli cli)
pmsim_optimise_less(pmsim_cli -O1)
# The scenarios in other folders need files beside them, so they could not be played from a pipe.
pmsim_embed(pmsim_cli example_files ${pmsim_SOURCE_DIR}/scenarios *.json figures/*.json)
pmsim_embed(pmsim_cli viewer_files ${pmsim_SOURCE_DIR}/viewer/dist *)
target_compile_definitions(pmsim_cli PRIVATE PMSIM_VERSION="${PROJECT_VERSION}")
target_link_libraries(pmsim_cli PRIVATE pmsim::pmsim CLI11::CLI11 fmt::fmt spdlog::spdlog TBB::tbb)

# Each cli/commands/NAME.cpp defines `Subcommand NAME_command()`, and this lists them.
file(GLOB commands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/cli/commands cli/commands/*.cpp)
list(TRANSFORM commands REPLACE "\\.cpp$" "_command()")
list(JOIN commands ", " calls)
file(CONFIGURE OUTPUT generated/subcommands.cpp CONTENT [[
#include "cli/subcommand.hpp"

namespace pmsim::cli {
Subcommand @calls@;
std::vector<Subcommand> subcommands() { return {@calls@}; }
}
]])
target_sources(pmsim_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated/subcommands.cpp)

add_executable(pmsim_program)
set_target_properties(pmsim_program PROPERTIES OUTPUT_NAME pmsim RUNTIME_OUTPUT_DIRECTORY ${pmsim_BINARY_DIR})
target_link_libraries(pmsim_program PRIVATE pmsim_cli)
