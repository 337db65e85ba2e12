file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(cuewire-editor-bench ${sources} ../Game.cpp ../Generated.cpp ../../support/MachineText.cpp
    ../../support/MemoryProject.cpp ../../support/SceneText.cpp)
set_target_properties(cuewire-editor-bench PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(cuewire-editor-bench PRIVATE .. ../..)
target_link_libraries(cuewire-editor-bench PRIVATE editor-shell)
target_precompile_headers(cuewire-editor-bench REUSE_FROM editor-base)
