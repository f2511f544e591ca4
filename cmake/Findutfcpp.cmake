# Its own CMake package names its target differently from one version to the next. It is only headers.
find_path(utfcpp_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(utfcpp REQUIRED_VARS utfcpp_INCLUDE_DIR)
if(utfcpp_FOUND AND NOT TARGET utfcpp::headers)
    add_library(utfcpp::headers INTERFACE IMPORTED)
    target_include_directories(utfcpp::headers INTERFACE ${utfcpp_INCLUDE_DIR})
endif()
