cmake_minimum_required(VERSION 3.22)
project(pmsim VERSION 1.0.0 DESCRIPTION "Deterministic player-movement simulator" LANGUAGES CXX)

option(PMSIM_TESTS "Build the tests, which need GoogleTest, RapidCheck and zlib" OFF)
option(PMSIM_WERROR "Treat compiler warnings as errors" OFF)
set(PMSIM_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/targets.cmake)
include(cmake/embed.cmake)
add_subdirectory(src)

if(PMSIM_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
