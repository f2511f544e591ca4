# The hash runner by itself. It needs only headers beside the standard library, so it builds for any target.
cmake_minimum_required(VERSION 3.25)
project(pmsim_hashes CXX)
cmake_path(SET pmsim_SOURCE_DIR NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)
include(${pmsim_SOURCE_DIR}/cmake/targets.cmake)

# A cross compiler must see these of the machine's headers and no others.
file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/headers)
foreach(name fmt hwy nlohmann utf8 utf8.h xxhash.h)
    file(CREATE_LINK /usr/include/${name} ${CMAKE_BINARY_DIR}/headers/${name} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${CMAKE_BINARY_DIR}/headers alone)
include_directories(${pmsim_SOURCE_DIR}/include ${pmsim_SOURCE_DIR}/src)
add_compile_definitions(FMT_HEADER_ONLY)

add_library(computing OBJECT ${CMAKE_CURRENT_SOURCE_DIR}/../../src/engines/goldsrc/plain/lanes.cpp)
add_library(parsing OBJECT)
foreach(folder math core expr world engines input sim analysis/summary analysis/observer scenario/map)
    pmsim_add_unit(computing ../../src/${folder})
endforeach()
pmsim_add_unit(computing ../../src/formats/table ../../src/formats/text ../../src/formats/network)
pmsim_add_unit(parsing ../../src/formats/hltas ../../src/formats/map ../../src/scenario/readers ../../src/scenario/network)
file(GLOB scenario_sources ${pmsim_SOURCE_DIR}/src/scenario/*.cpp)
target_sources(parsing PRIVATE ${scenario_sources})
pmsim_configure(computing)
pmsim_configure(parsing)
# The parsers take longest to optimise, and only copy numbers.
target_compile_options(parsing PRIVATE -O0)

# As a user's own code might, the runner has none of the project's flags.
add_executable(hash_runner runner.cpp alone/no_packed_lumps.cpp alone/no_profiles.cpp)
target_compile_features(hash_runner PRIVATE cxx_std_20)
target_compile_options(hash_runner PRIVATE -ffp-contract=fast)
target_link_libraries(hash_runner PRIVATE computing parsing)
