find_package(fmt REQUIRED)
find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(ZLIB REQUIRED)
find_package(LibLZMA REQUIRED)
include(GoogleTest)

# One program holds every test. GoogleTest's templates cost each unit several seconds, so there are few.
add_library(pmsim_test_cases OBJECT)
pmsim_configure(pmsim_test_cases)
pmsim_add_unit(pmsim_test_cases engines math core expr world input sim conformance)
pmsim_add_unit(pmsim_test_cases formats scenario support)
file(GLOB_RECURSE others CONFIGURE_DEPENDS *_test.cpp)
get_target_property(taken pmsim_test_cases SOURCES)
list(REMOVE_ITEM others ${taken})
set_source_files_properties(${others} PROPERTIES UNITY_GROUP others)
target_sources(pmsim_test_cases PRIVATE ${others})
target_include_directories(pmsim_test_cases PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(pmsim_test_cases PRIVATE
    PMSIM_PROGRAM="${pmsim_BINARY_DIR}/pmsim" PMSIM_SOURCE_DIR="${pmsim_SOURCE_DIR}")
# Optimising the tests themselves would cost far more time than it saves.
target_compile_options(pmsim_test_cases PRIVATE -O0)
target_link_libraries(pmsim_test_cases
    PUBLIC pmsim::pmsim GTest::gmock_main nlohmann_json::nlohmann_json rapidcheck ZLIB::ZLIB LibLZMA::LibLZMA)

add_executable(pmsim_tests)
target_link_libraries(pmsim_tests PRIVATE pmsim_test_cases)
add_dependencies(pmsim_tests pmsim_program)
if(PMSIM_SANITIZE)
    # Starting the program once for each test would take longer than most of the tests do.
    foreach(shard RANGE 15)
        add_test(NAME shard.${shard} COMMAND pmsim_tests)
        set_tests_properties(shard.${shard} PROPERTIES
            TIMEOUT 900 ENVIRONMENT "RC_PARAMS=seed=1;GTEST_TOTAL_SHARDS=16;GTEST_SHARD_INDEX=${shard}")
    endforeach()
else()
    gtest_discover_tests(pmsim_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                         PROPERTIES TIMEOUT 300 ENVIRONMENT RC_PARAMS=seed=1)
endif()

find_package(Python3 REQUIRED)
file(GLOB_RECURSE pages CONFIGURE_DEPENDS RELATIVE ${pmsim_SOURCE_DIR} ${pmsim_SOURCE_DIR}/docs/*.md)
foreach(page IN ITEMS README.md CHANGELOG.md LISTS pages)
    # Those two need the Python module, so tools/check-python runs them.
    if(NOT page MATCHES "^docs/(python|gym).md$")
        add_test(NAME ${page} COMMAND Python3::Interpreter tests/docs/run_page.py $<TARGET_FILE:pmsim_program> ${page}
                 WORKING_DIRECTORY ${pmsim_SOURCE_DIR})
        set_tests_properties(${page} PROPERTIES LABELS docs)
    endif()
    # Commands that only a slow check can run get a test of their own, so that they show as skipped.
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pmsim_SOURCE_DIR}/${page})
    file(STRINGS ${pmsim_SOURCE_DIR}/${page} slow_blocks REGEX "^```sh ")
    if(slow_blocks)
        add_test(NAME ${page}:sh COMMAND Python3::Interpreter tests/docs/run_page.py --not-run ${page}
                 WORKING_DIRECTORY ${pmsim_SOURCE_DIR})
        set_tests_properties(${page}:sh PROPERTIES LABELS docs SKIP_RETURN_CODE 77)
    endif()
endforeach()
add_test(NAME docs.runner COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/docs/runner_test.py)
set_tests_properties(docs.runner PROPERTIES LABELS docs)
add_test(NAME scenarios COMMAND pmsim_program test scenarios WORKING_DIRECTORY ${pmsim_SOURCE_DIR})
set_tests_properties(scenarios PROPERTIES FAIL_REGULAR_EXPRESSION "warning:")
add_test(NAME help COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/cli/help/check.py $<TARGET_FILE:pmsim_program>)
add_subdirectory(compatibility)

# It links only if the library is position-independent.
add_library(plug_in MODULE ${pmsim_SOURCE_DIR}/examples/library/rewind.cpp)
target_compile_options(plug_in PRIVATE -O0)
target_link_libraries(plug_in PRIVATE pmsim::pmsim)

add_executable(hash_runner ${pmsim_SOURCE_DIR}/tools/hashes/runner.cpp)
pmsim_configure(hash_runner)
target_compile_options(hash_runner PRIVATE -O0)
target_link_libraries(hash_runner PRIVATE pmsim::pmsim fmt::fmt)
add_test(NAME determinism
         COMMAND bash tests/determinism.sh $<TARGET_FILE:hash_runner> ${CMAKE_CXX_COMPILER}
                 $<TARGET_FILE:pmsim_simulation> $<TARGET_FILE:pmsim_library>
         WORKING_DIRECTORY ${pmsim_SOURCE_DIR})
