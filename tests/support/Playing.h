#pragma once

#include "support/SceneText.h"

#include "cuewire/report/Legend.h"
#include "cuewire/runtime/World.h"

#include <QStringList>

namespace cuewire::test {

/// A world with its start scene loaded, whose trace reads as words: LINK(ARGS) for an invoke, without the filler ".",
/// +STATE and -STATE for entries and exits, unhandled or unhandled(COUNT), and !CODE for an error, each with @FRAME
/// after frame 0.
class Playing {
public:
    explicit Playing(const Assets& assets, const Registry& registry = builtIns(), bool tracing = true);
    /// See filesWith.
    explicit Playing(std::string_view objects, Files more = {}, const Registry& registry = builtIns(),
                     bool tracing = true);

    World& world() { return *m_world; }

    /// Each gives the words since the last were taken.
    QString words();
    QString raise(std::string_view event, Value value = {}, const RaiseOptions& options = {});
    QString step(int frames = 1);

    const QString& lastError() const { return m_lastError; }
    /// Of the object's Counter.
    std::int64_t count(std::string_view objectId);

private:
    void take(const TraceBatch& batch);
    std::string invokeWord(const Record& record, std::span<const Value> values) const;

    Legend m_legend;
    QStringList m_words;
    QString m_lastError;
    std::unique_ptr<World> m_world;
};

/// The code of the Failure that it throws; empty if it throws none.
QString failureOf(const std::function<void()>& action);

} // namespace cuewire::test
