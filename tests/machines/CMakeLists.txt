# Qt SCXML is the reference that random charts are compared with.
find_package(Qt6 6.4 REQUIRED COMPONENTS Scxml)
cuewire_test(machines Qt6::Scxml)
