set(source ${PROJECT_SOURCE_DIR}/assets/samples/Fireflies/Source)
add_subdirectory(${source} fireflies)
set_target_properties(fireflies-game PROPERTIES UNITY_BUILD ${CUEWIRE_UNITY})

cuewire_test(embedding fireflies-game)
target_include_directories(test-embedding PRIVATE ${source})
add_dependencies(test-embedding fireflies)
