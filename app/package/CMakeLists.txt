# What is installed beside the libraries and programs, and the packages that hold it all.
include(CMakePackageConfigHelpers)

set(config ${CMAKE_INSTALL_LIBDIR}/cmake/Cuewire)
get_property(parts GLOBAL PROPERTY CUEWIRE_PARTS)
configure_package_config_file(CuewireConfig.cmake.in CuewireConfig.cmake INSTALL_DESTINATION ${config}
    NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(CuewireConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT CuewireTargets NAMESPACE Cuewire:: DESTINATION ${config})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/CuewireConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/CuewireConfigVersion.cmake
    DESTINATION ${config})

# The programs find these by the way from bin, so they do not follow CMAKE_INSTALL_DATADIR.
install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets/ DESTINATION share/cuewire PATTERN icons EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/cuewire)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION share/doc/cuewire)

set(CPACK_DEBIAN_PACKAGE_DEPENDS libfmt-dev)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++, pkg-config, liblua5.4-dev, libsdl2-dev")
if(TARGET cuewire-editor)
    install(FILES cuewire-editor.desktop DESTINATION share/applications)
    install(FILES ${PROJECT_SOURCE_DIR}/assets/icons/cuewire.svg DESTINATION share/icons/hicolor/scalable/apps)
    # dpkg-shlibdeps sees only what is linked.
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", qt6-qpa-plugins")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-inter, graphviz")
endif()

set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version)
    list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_NAME cuewire)
set(CPACK_PACKAGE_VENDOR "The Cuewire project")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "event system for games, in which events are assets")
set(CPACK_PACKAGE_DESCRIPTION "An editor in which designers create events and wire them to game objects,
a player, a command line, and the C++ runtime that a game links.")
set(CPACK_PACKAGE_FILE_NAME cuewire-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(PROJECT_IS_TOP_LEVEL)
    include(CPack)
endif()
