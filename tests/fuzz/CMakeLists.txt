# The targets, as a library of objects so that each registers itself.
file(GLOB sources CONFIGURE_DEPENDS targets/*.cpp targets/*.h)
add_library(fuzz-targets OBJECT ${sources})
set_target_properties(fuzz-targets PROPERTIES UNITY_BUILD ${CUEWIRE_UNITY})
target_link_libraries(fuzz-targets PUBLIC test-support cuewire-link cuewire-merge cuewire-unity)

cuewire_test(fuzz fuzz-targets)

# Only the fuzz preset can link it. The others know it so that it is linted.
add_executable(cuewire-fuzz EXCLUDE_FROM_ALL engine/LibFuzzer.cpp)
target_link_libraries(cuewire-fuzz PRIVATE fuzz-targets)
target_link_options(cuewire-fuzz PRIVATE -fsanitize=fuzzer)
