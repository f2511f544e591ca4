find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

Python_add_library(pmsim_python MODULE WITH_SOABI)
pmsim_configure(pmsim_python)
pmsim_add_unit(pmsim_python bindings)
pmsim_optimise_less(pmsim_python -O1)
target_include_directories(pmsim_python PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(pmsim_python PRIVATE PMSIM_VERSION="${PROJECT_VERSION}")
target_link_libraries(pmsim_python PRIVATE pmsim::pmsim pybind11::headers)
set_target_properties(pmsim_python PROPERTIES
    OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY pmsim CXX_VISIBILITY_PRESET hidden
    # Libraries outside the system's folders, such as conda's, must still be found after installing.
    INSTALL_RPATH_USE_LINK_PATH ON)

if(SKBUILD)
    install(TARGETS pmsim_python DESTINATION pmsim)
    return()
endif()

# So that this folder of the build can go on PYTHONPATH.
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/pmsim)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} pmsim/*.py pmsim/*.pyi pmsim/py.typed)
foreach(source ${sources})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${source} ${CMAKE_CURRENT_BINARY_DIR}/${source} SYMBOLIC)
endforeach()
