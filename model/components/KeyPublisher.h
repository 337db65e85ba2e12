#pragma once

#include "cuewire/runtime/World.h"

namespace cuewire::components {

struct KeyPublisher {
    std::string key;
    Output<std::string> pressed;
    Output<std::string> released;

    void takeKey(const KeyInput& input) const
    {
        if (key.empty() || key == input.key)
            (input.pressed ? pressed : released)(input.key);
    }

    static void describe(Registry& registry)
    {
        registry.add<KeyPublisher>("KeyPublisher", "Input", "Runs responses when a key goes down or up.")
            .property<&KeyPublisher::key>(
                "key", {.help = "Such as A, Space or Left. Empty for any key.", .refers = Refers::KeyboardKey})
            .output<&KeyPublisher::pressed>("pressed", "The key went down. The payload is its name.")
            .output<&KeyPublisher::released>("released", "The key came up. The payload is its name.")
            .onKey<&KeyPublisher::takeKey>();
    }
};

} // namespace cuewire::components
