cuewire_test(script Cuewire::lua)
