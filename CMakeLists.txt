cmake_minimum_required(VERSION 3.22)
project(pmsim VERSION 1.1.0 DESCRIPTION "Deterministic player-movement simulator" LANGUAGES CXX)

option(PMSIM_PROGRAM "Build the pmsim program, which needs CLI11 and spdlog" ${PROJECT_IS_TOP_LEVEL})
option(PMSIM_INSTALL "Add the rules for cmake --install" ${PROJECT_IS_TOP_LEVEL})
option(PMSIM_TESTS "Build the tests, which need the program, GoogleTest and RapidCheck" OFF)
option(PMSIM_PYTHON "Build the Python module, which needs Python's headers and pybind11" OFF)
option(PMSIM_BENCHMARKS "Build the benchmark of loading, which needs Google Benchmark" OFF)
option(PMSIM_WERROR "Treat compiler warnings as errors" OFF)
set(PMSIM_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(cmake/targets.cmake)
add_subdirectory(src)

if(PMSIM_INSTALL)
    include(cmake/install.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL AND PMSIM_INSTALL AND PMSIM_PROGRAM)
    include(cmake/package.cmake)
endif()

if(PMSIM_PYTHON)
    add_subdirectory(python)
endif()

if(PMSIM_TESTS)
    if(NOT PMSIM_PROGRAM)
        message(FATAL_ERROR "PMSIM_TESTS needs PMSIM_PROGRAM")
    endif()
    enable_testing()
    add_subdirectory(tests)
endif()

if(PMSIM_SANITIZE MATCHES fuzzer)
    add_subdirectory(tests/fuzz)
endif()

if(PMSIM_BENCHMARKS)
    add_subdirectory(tools/benchmarks)
endif()
