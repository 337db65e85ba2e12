#pragma once

#include <algorithm>
#include <cmath>

namespace fireflies {

/// An engine's class, which knows nothing of Cuewire.
class Camera {
public:
    void shake(double strength) { m_strength = std::max(m_strength, strength); }
    void update(double seconds)
    {
        m_time += seconds;
        m_strength *= std::exp(-6 * seconds);
    }
    double x() const { return m_strength * std::sin(m_time * 71); }
    double y() const { return m_strength * std::cos(m_time * 53); }

private:
    double m_strength = 0;
    double m_time = 0;
};

} // namespace fireflies
