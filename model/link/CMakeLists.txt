cuewire_part(link FOR_GAMES USES Cuewire::runtime)
target_compile_definitions(cuewire-link PRIVATE CUEWIRE_VERSION="${PROJECT_VERSION}")
if(WIN32)
    target_link_libraries(cuewire-link PRIVATE ws2_32)
endif()
# The system's headers have macros that the other files must not see.
set_source_files_properties(Socket.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
