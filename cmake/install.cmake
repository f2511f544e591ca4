include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/pmsim)
set_target_properties(pmsim_library PROPERTIES EXPORT_NAME pmsim OUTPUT_NAME pmsim)
set_target_properties(pmsim_simulation PROPERTIES EXPORT_NAME simulation)
install(TARGETS pmsim_library pmsim_simulation EXPORT pmsim INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/pmsim TYPE INCLUDE)
install(EXPORT pmsim NAMESPACE pmsim:: FILE pmsimTargets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(pmsimConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/pmsimConfig.cmake ${pmsim_BINARY_DIR}/pmsimConfigVersion.cmake DESTINATION ${package_folder})

# Installs what the program prints when given the remaining arguments.
function(pmsim_install_output name destination)
    set(file ${pmsim_BINARY_DIR}/CMakeFiles/${name})
    install(CODE "execute_process(COMMAND \"$<TARGET_FILE:pmsim_program>\" ${ARGN} OUTPUT_FILE \"${file}\"
                                  COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES ${file} DESTINATION ${destination})
    # One left by `sudo cmake --install` could not be written again by the owner of the build.
    install(CODE "file(REMOVE \"${file}\")")
endfunction()

if(PMSIM_PROGRAM)
    # Libraries outside the system's folders, such as conda's, must still be found after installing.
    set_target_properties(pmsim_program PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS pmsim_program)
    install(FILES viewer/dist/LICENSES.txt DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME viewer-licenses.txt)
    install(DIRECTORY docs/ TYPE DOC)
    install(FILES CHANGELOG.md TYPE DOC)
    if(NOT CMAKE_CROSSCOMPILING)
        pmsim_install_output(pmsim.1 ${CMAKE_INSTALL_MANDIR}/man1 --manual)
        pmsim_install_output(pmsim ${CMAKE_INSTALL_DATADIR}/bash-completion/completions --completion)
        pmsim_install_output(pmsim.schema.json ${CMAKE_INSTALL_DATADIR}/pmsim schema)
    endif()
endif()
