#pragma once

#include "cuewire/runtime/Picture.h"

#include <QDir>

#include <map>

class QSoundEffect;

namespace cuewire::editor {

/// Plays a run's sounds. Without an audio device it is silent.
class Speaker {
public:
    explicit Speaker(const QString& projectFolder);
    ~Speaker();
    void play(const SoundCue& cue);

private:
    QDir m_folder;
    std::optional<bool> m_hasDevice;
    std::map<std::string, std::unique_ptr<QSoundEffect>> m_effects;
};

/// A file that a project names, if it is inside that project. Otherwise empty.
QString fileInProject(const QDir& folder, std::string_view path);

} // namespace cuewire::editor
