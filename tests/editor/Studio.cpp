#include "Studio.h"
#include "support/WithLua.h"

#include "cuewire/format/Writer.h"
#include "cuewire/wiring/Words.h"
#include "editor/ui/Strings.h"
#include "editor/views/StageView.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QApplication>
#include <QMessageBox>
#include <QSettings>

namespace cuewire::test {

using editor::qs;

Files smallGame()
{
    return {
        {"cuewire.json", "{'format': 1, 'name': 'Game', 'startScene': 'main'}"},
        {"Hit.event.json", "{'format': 1, 'id': 'hit', 'type': 'IntGameEvent'}"},
        {"Ping.event.json", "{'format': 1, 'id': 'ping', 'type': 'GameEvent'}"},
        {"Health.variable.json", "{'format': 1, 'id': 'health', 'type': 'int', 'initial': 10}"},
        {"Main.scene.json", R"({'format': 1, 'id': 'main', 'objects': [
            {'id': 'score', 'name': 'Score', 'components': [
                {'id': 'score-at', 'type': 'Transform', 'properties': {'position': [-200, -100]}},
                {'id': 'label', 'type': 'Label'}, {'id': 'counter', 'type': 'Counter'},
                {'id': 'wiring', 'type': 'GameEventListener', 'listeners': [{'id': 'on-hit', 'event': 'hit', 'responses': [
                    {'id': 'add', 'target': 'counter', 'method': 'add', 'args': [{'from': 'payload'}]}]}]}]},
            {'id': 'box', 'name': 'Box', 'components': [
                {'id': 'box-at', 'type': 'Transform', 'properties': {'position': [200, 100]}},
                {'id': 'shape', 'type': 'Shape'}, {'id': 'logger', 'type': 'Logger'}]},
            {'id': 'menu', 'name': 'Menu', 'active': false},
            {'id': 'fire', 'name': 'Fire', 'components': [
                {'id': 'fire-at', 'type': 'Transform', 'properties': {'position': [-200, 150]}},
                {'id': 'button', 'type': 'Button', 'outputs': {'clicked': [{'id': 'raise', 'raise': 'hit', 'args': [3]}]}}]}]})"},
    };
}

Studio::Studio() : m_editor(withLua())
{
    QSettings().clear();
    m_editor.showWelcome();
    activate(*m_editor.welcome());
}

Studio::Studio(const Files& files, Models models) : m_models(models), m_editor(withLua())
{
    QSettings().clear();
    for (const auto& [path, text] : files)
        writeFile(qs(path), QByteArray::fromStdString(text).replace('\'', '"'));
    m_editor.open(folder());
    awaitWorkspace();
}

Studio::~Studio()
{
    while (QWidget* popup = QApplication::activePopupWidget())
        popup->close();
}

void Studio::awaitWorkspace()
{
    require(QTest::qWaitFor([this] { return m_editor.workspace() != nullptr; }), "The project did not open");
    activate(window());
    for (QAbstractItemModel* model : window().findChildren<QAbstractItemModel*>()) {
        if (m_models == Models::Tested)
            new QAbstractItemModelTester(model, QAbstractItemModelTester::FailureReportingMode::QtTest, model);
    }
    settle();
    steps = 0;
}

void Studio::answerNext(const QString& button)
{
    lastMessage.clear();
    whenDialogShows([this, button] {
        const auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
        // A slow opening shows its progress first.
        if (!box)
            return answerNext(button);
        lastMessage = box->text();
        const auto buttons = box->buttons();
        const auto found = std::ranges::find(buttons, button, &QAbstractButton::text);
        require(found != buttons.end(), "There is no button " + button);
        click((*found)->mapToGlobal((*found)->rect().center()));
    });
}

QStringList Studio::links() const
{
    QStringList all;
    for (const AssetPtr& asset : document().assets().ofKind({Kind::Scene})) {
        const WiringPtr wiring = document().project().wiring(asset);
        for (std::uint32_t row = 0; row < wiring->links.size(); ++row) {
            const Entry& link = *wiring->links[row].entry;
            all << qs(placeText(*wiring, {Kind::Link, row}) + " → " + responseText(*wiring, link) +
                      (link.has(Key::If) ? " if " + conditionText(*wiring, link.data(Key::If)) : "") +
                      (link.flag(Key::Enabled) ? "" : " (off)"));
        }
    }
    return all;
}

QStringList Studio::problems() const
{
    QStringList messages;
    for (const Problem& problem : document().project().problems())
        messages << qs(problem.message);
    return messages;
}

std::map<std::string, std::string> Studio::snapshot() const
{
    std::map<std::string, std::string> files;
    for (const AssetPtr& asset : document().assets().all())
        files[asset->path] = writeAsset(asset->root);
    return files;
}

bool Studio::undoesInOneGoTo(const std::map<std::string, std::string>& before)
{
    const auto after = snapshot();
    press(QKeySequence("Ctrl+Z"));
    const bool undone = snapshot() == before;
    press(QKeySequence("Ctrl+Shift+Z"));
    return undone && after != before && snapshot() == after;
}

const Entry& Studio::entry(const Id& id) const
{
    const Entry* found = document().project().entry({document().sceneId(), id});
    require(found, "There is no entry " + qs(id));
    return *found;
}

QPoint Studio::onStage(Vector2 point)
{
    if (!tryFind("stage")) {
        clickTab("Stage");
        --steps;
    }
    const auto& stage = find<editor::StageView>("stage");
    return stage.mapToGlobal(stage.toWidget(point).toPoint());
}

QByteArray Studio::fileOnDisk(const QString& path) const
{
    QFile file(QDir(folder()).filePath(path));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

void Studio::writeFile(const QString& path, const QByteArray& content) const
{
    QFile file(QDir(folder()).filePath(path));
    require(QDir().mkpath(QFileInfo(file).path()) && file.open(QIODevice::WriteOnly) &&
                file.write(content) == content.size(),
            "Cannot write " + path);
}

} // namespace cuewire::test
