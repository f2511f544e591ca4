cmake_minimum_required(VERSION 3.22)
project(rewind LANGUAGES CXX)

set(PMSIM_GIT_URL "" CACHE STRING "Where to fetch pmsim from; empty to use the one that is installed")
if(PMSIM_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(pmsim GIT_REPOSITORY ${PMSIM_GIT_URL} GIT_TAG main)
    FetchContent_MakeAvailable(pmsim)
else()
    find_package(pmsim 1 REQUIRED)
endif()

add_executable(rewind rewind.cpp)
target_link_libraries(rewind PRIVATE pmsim::pmsim)
