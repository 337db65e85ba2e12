# `cuewire generate` by itself, so that a game's build needs neither the other commands nor their libraries.
add_executable(cuewire-generator main.cpp ../cli/Generate.cpp ../cli/Output.cpp)
add_executable(Cuewire::generator ALIAS cuewire-generator)
set_target_properties(cuewire-generator PROPERTIES EXPORT_NAME generator UNITY_BUILD ${CUEWIRE_UNITY})
target_link_libraries(cuewire-generator PRIVATE cuewire-generate)
include(CuewireHandles.cmake)

if(CUEWIRE_INSTALL)
    install(TARGETS cuewire-generator EXPORT CuewireTargets DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/cuewire)
    install(FILES CuewireHandles.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Cuewire)
else()
    set_target_properties(cuewire-generator PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
