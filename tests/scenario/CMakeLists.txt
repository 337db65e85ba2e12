cuewire_test(scenario cuewire-edit cuewire-scenario)
