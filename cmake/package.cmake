set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${pmsim_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The pmsim project")
set(CPACK_PACKAGE_DESCRIPTION "pmsim steps the movement rules of Half-Life, Counter-Strike 1.6, Source, Doom 3
or CryEngine through a JSON scenario, and writes a trace of every frame.

The package also holds the C++ library, which needs the suggested packages.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libfmt-dev, liblzma-dev, libpugixml-dev, libtbb-dev, zlib1g-dev")
include(CPack)
