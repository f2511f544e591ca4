find_package(fmt REQUIRED)
find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(ZLIB REQUIRED)
include(GoogleTest)

add_library(pmsim_test_support STATIC)
pmsim_add_folders(pmsim_test_support support)
target_include_directories(pmsim_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(pmsim_test_support PRIVATE
    PMSIM_PROGRAM="$<TARGET_FILE:pmsim_program>" PMSIM_SOURCE_DIR="${pmsim_SOURCE_DIR}")
target_link_libraries(pmsim_test_support
    PUBLIC pmsim::pmsim GTest::gmock_main nlohmann_json::nlohmann_json rapidcheck
    PRIVATE ZLIB::ZLIB)

# Each folder here is a program, compiled as one unit: the *_test.cpp under engines/ become test_engines.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
foreach(source IN LISTS sources)
    string(REGEX MATCH "^[^/]+" folder ${source})
    set(target test_${folder})
    if(NOT TARGET ${target})
        add_executable(${target})
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
        pmsim_configure(${target})
        # Optimising the tests themselves would cost far more time than it saves.
        target_compile_options(${target} PRIVATE -O0)
        target_link_libraries(${target} PRIVATE pmsim_test_support)
        add_dependencies(${target} pmsim_program)
        gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                             PROPERTIES TIMEOUT 300 ENVIRONMENT RC_PARAMS=seed=1)
    endif()
    target_sources(${target} PRIVATE ${source})
endforeach()

find_package(Python3 REQUIRED)
file(GLOB_RECURSE pages CONFIGURE_DEPENDS RELATIVE ${pmsim_SOURCE_DIR} ${pmsim_SOURCE_DIR}/docs/*.md)
foreach(page IN ITEMS README.md CHANGELOG.md LISTS pages)
    add_test(NAME ${page} COMMAND Python3::Interpreter tests/docs/run_page.py $<TARGET_FILE:pmsim_program> ${page}
             WORKING_DIRECTORY ${pmsim_SOURCE_DIR})
    set_tests_properties(${page} PROPERTIES LABELS docs)
endforeach()
add_test(NAME scenarios COMMAND pmsim_program test scenarios WORKING_DIRECTORY ${pmsim_SOURCE_DIR})
set_tests_properties(scenarios PROPERTIES FAIL_REGULAR_EXPRESSION "warning:")
add_test(NAME help COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/cli/help/check.py $<TARGET_FILE:pmsim_program>)
add_subdirectory(compatibility)

add_executable(hash_runner ${pmsim_SOURCE_DIR}/tools/hashes/runner.cpp)
pmsim_configure(hash_runner)
target_compile_options(hash_runner PRIVATE -O0)
target_link_libraries(hash_runner PRIVATE pmsim::pmsim fmt::fmt)
add_test(NAME determinism
         COMMAND bash tests/determinism.sh $<TARGET_FILE:hash_runner> ${CMAKE_CXX_COMPILER}
                 $<TARGET_FILE:pmsim_simulation> $<TARGET_FILE:pmsim_library>
         WORKING_DIRECTORY ${pmsim_SOURCE_DIR})
