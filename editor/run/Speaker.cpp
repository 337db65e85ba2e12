#include "editor/run/Speaker.h"

#include <QAudioDevice>
#include <QMediaDevices>
#include <QSoundEffect>
#include <QUrl>

namespace cuewire::editor {

Speaker::Speaker(const QString& projectFolder) : m_folder(projectFolder) {}

Speaker::~Speaker() = default;

void Speaker::play(const SoundCue& cue)
{
    if (!m_hasDevice)
        m_hasDevice = !QMediaDevices::defaultAudioOutput().isNull();
    const QString file = *m_hasDevice ? fileInProject(m_folder, cue.file) : QString();
    if (file.isEmpty())
        return;
    auto& effect = m_effects[cue.file];
    if (!effect) {
        effect = std::make_unique<QSoundEffect>();
        effect->setSource(QUrl::fromLocalFile(file));
    }
    effect->setVolume(static_cast<float>(cue.volume));
    effect->stop();
    effect->play();
}

QString fileInProject(const QDir& folder, std::string_view path)
{
    const QString relative = QDir::cleanPath(QString::fromStdString(std::string(path)));
    const bool inside = QDir::isRelativePath(relative) && !relative.startsWith("../");
    return inside && QFileInfo(folder, relative).isFile() ? folder.filePath(relative) : QString();
}

} // namespace cuewire::editor
