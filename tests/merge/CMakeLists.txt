cuewire_test(merge cuewire-merge)
target_sources(test-merge PRIVATE ../cli/Program.cpp)
add_dependencies(test-merge cuewire)
