add_test(NAME compatibility.commands
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check.py $<TARGET_FILE:pmsim_program>)

# The clients get only what pmsim::pmsim hands to any other project.
add_executable(compatibility_client client.cpp)
target_link_libraries(compatibility_client PRIVATE pmsim::pmsim)
add_test(NAME compatibility.client COMMAND compatibility_client
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/inputs)

# Whatever flags a client has, it gets the same bits.
add_executable(example_rewind ${pmsim_SOURCE_DIR}/examples/library/rewind.cpp)
target_compile_options(example_rewind PRIVATE -O0 -ffast-math)
target_link_options(example_rewind PRIVATE -ffast-math)
target_link_libraries(example_rewind PRIVATE pmsim::pmsim)
add_test(NAME compatibility.example COMMAND example_rewind)
set_tests_properties(compatibility.example PROPERTIES
    PASS_REGULAR_EXPRESSION "at 321.403168 .* at 352.353882 .* at 375.840576 ")

add_test(NAME compatibility.example_in_docs WORKING_DIRECTORY ${pmsim_SOURCE_DIR}
         COMMAND Python3::Interpreter -c "assert open('examples/library/rewind.cpp').read() in open('docs/library.md').read()")
