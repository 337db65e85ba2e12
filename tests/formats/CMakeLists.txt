cuewire_test(formats cuewire-scenario)
