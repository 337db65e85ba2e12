#pragma once

#include "support/Playing.h"
#include "support/WithLua.h"

namespace cuewire::test {

/// The usual files with Thing.lua, and a scene whose object `a` has a Thing, `thing`. In the source, ' stands for ".
Files filesWithScript(std::string_view source, std::string_view listeners = {}, std::string_view keys = {});

/// A world with those files loaded, which keeps what is printed and what fails.
class Scripted {
public:
    explicit Scripted(const Files& files);

    World& world() { return m_world; }
    /// The lines since the last were taken, joined by " | ". An error is "FILE:LINE: MESSAGE", without its link.
    QString lines();
    QString raise(std::string_view event, Value value = {});
    QString step();
    void rewire(const Files& files);

private:
    QStringList m_lines;
    World m_world;
};

/// What the code prints, or how it fails, as the body of a method that starts on line 2.
QString outcomeOf(std::string_view body);

} // namespace cuewire::test
