cuewire_test(handles cuewire-generate)
cuewire_generate_handles(test-handles PROJECT project NAMESPACE studio::odd)
