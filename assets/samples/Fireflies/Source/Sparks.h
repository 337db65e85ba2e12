#pragma once

#include "Screen.h"

#include <vector>

namespace fireflies {

/// Particles. They are only for show, so they live outside the world.
class Sparks {
public:
    void burst(cuewire::Vector2 place, std::int64_t count)
    {
        constexpr double goldenAngle = 137.5;
        for (int i = 0; i < count; ++i)
            m_sparks.push_back({place, cuewire::Vector2{60.0 + 35 * (i % 5), 0}.rotated(i * goldenAngle)});
    }
    void update(double seconds)
    {
        for (Spark& spark : m_sparks) {
            spark.place = spark.place + spark.velocity * (spark.life * seconds);
            spark.life -= 1.3 * seconds;
        }
        std::erase_if(m_sparks, [](const Spark& spark) { return spark.life <= 0; });
    }
    void draw(Screen& screen) const
    {
        for (const Spark& spark : m_sparks)
            screen.glow(spark.place, 12, {1, 1, 0.6, spark.life});
    }
    std::size_t count() const { return m_sparks.size(); }

private:
    struct Spark {
        cuewire::Vector2 place;
        cuewire::Vector2 velocity;
        double life = 1;
    };
    std::vector<Spark> m_sparks;
};

} // namespace fireflies
