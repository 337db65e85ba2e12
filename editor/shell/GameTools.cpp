#include "editor/shell/GameTools.h"

#include "editor/document/Personal.h"
#include "editor/run/GameLink.h"
#include "editor/shell/Workspace.h"
#include "editor/ui/Notices.h"
#include "editor/ui/Strings.h"
#include "editor/ui/TextFields.h"

#include <QDesktopServices>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSettings>
#include <QStandardPaths>

namespace cuewire::editor {
namespace {

using GameState = GameLink::State;

/// A command in the project's files would run on the machine of whoever opens them.
QString launchSetting(const Document& document, const char* what)
{
    return QSettings().value(personalKey(document, what)).toString();
}

QString gameOutputFile(const Document& document)
{
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::CacheLocation));
    return folder.filePath(personalKey(document, "game-output.txt"));
}

bool askForLaunchCommand(Workspace& workspace, const QString& action)
{
    const Document& document = workspace.document();
    QDialog dialog(&workspace);
    dialog.setWindowTitle(QObject::tr("How to Start the Game"));
    dialog.setMinimumWidth(lineHeight() * 36);
    auto* box = new Box;
    box->boxLayout().setSpacing(8);
    (new QVBoxLayout(&dialog))->addWidget(box);
    Box& commandRow = box->captioned("command-row", QObject::tr("Command"));
    auto& command = commandRow.item<QLineEdit>("command", launchSetting(document, "gameCommand"));
    command.setPlaceholderText(QObject::tr("The game's program, then its arguments"));
    commandRow.button("browse", FlatButton::Style::Framed, QObject::tr("Browse…")).onClick([&] {
        QString chosen = QFileDialog::getOpenFileName(&dialog, dialog.windowTitle(), qs(toUtf8(document.root())));
        if (!chosen.isEmpty())
            command.setText('"' + chosen.replace('"', R"(""")") + '"');
    });
    auto& folder = box->captioned("folder-row", QObject::tr("Start in"))
                       .item<QLineEdit>("folder", launchSetting(document, "gameFolder"));
    folder.setPlaceholderText(QObject::tr("The project's folder"));
    box->text("about", QObject::tr("This is kept in your own settings, and never in the project."), Tone::Muted);
    auto& buttons = box->item<QDialogButtonBox>("buttons");
    QPushButton* accept = buttons.addButton(action, QDialogButtonBox::AcceptRole);
    buttons.addButton(QDialogButtonBox::Cancel)->setIcon({});
    accept->setDefault(true);
    QObject::connect(&buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(&buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    command.setFocus();
    if (dialog.exec() != QDialog::Accepted)
        return false;
    QSettings().setValue(personalKey(document, "gameCommand"), command.text().trimmed());
    QSettings().setValue(personalKey(document, "gameFolder"), folder.text().trimmed());
    return !command.text().trimmed().isEmpty();
}

void startGame(Workspace& workspace, GameLink& link)
{
    commitTyping();
    const Document& document = workspace.document();
    if (launchSetting(document, "gameCommand").isEmpty() && !askForLaunchCommand(workspace, QObject::tr("Start")))
        return;
    const QString output = gameOutputFile(document);
    QDir().mkpath(QFileInfo(output).path());
    link.start({launchSetting(document, "gameCommand"),
                QDir(qs(toUtf8(document.root()))).absoluteFilePath(launchSetting(document, "gameFolder")), output});
}

void showGameState(FlatButton& button, const GameLink& link, const QString& project)
{
    const QString waiting =
        QObject::tr("A game of the project “%1” attaches as soon as it runs with a live link.").arg(project);
    const auto show = [&](const QString& text, const char* glyph, Tone tone, const QString& tip) {
        button.set(text, {glyph, tone}, tone).setTip(tip);
    };
    switch (link.state()) {
    case GameState::Off:
        return show(QObject::tr("Game"), "game", Tone::Text, QObject::tr("Debug and rewire your own game"));
    case GameState::Starting:
        return show(QObject::tr("Starting…"), "game", Tone::Accent,
                    QObject::tr("The game has been started, and has not attached yet."));
    case GameState::Waiting: return show(QObject::tr("Waiting…"), "game", Tone::Accent, waiting);
    case GameState::Attached:
        return show(QObject::tr("Attached"), "game", Tone::Good,
                    QObject::tr("The editor shows your game, and each edit reaches it."));
    case GameState::Stalled:
        return show(
            QObject::tr("Stalled"), "warning", Tone::Warning,
            QObject::tr(
                "The game is not answering. It may be loading, or stopped in a debugger. Your edits wait for it."));
    case GameState::Gone:
        return show(link.isWaiting() ? QObject::tr("Gone, waiting…") : QObject::tr("Game gone"), "game",
                    link.isWaiting() ? Tone::Accent : Tone::Warning, link.lastEnding());
    }
}

} // namespace

void addGameTools(Workspace& workspace)
{
    Document& document = workspace.document();
    auto* menu = new QMenu(&workspace);
    auto* button = new FlatButton(FlatButton::Style::Framed);
    // As the top bar's child, it goes before the session does.
    auto* link = new GameLink(
        workspace.session(),
        [&document] {
            return Staging{document.assets(), nullptr, qs(toUtf8(document.root()))};
        },
        button);

    menu->addAction(QObject::tr("Start &Game"), QKeySequence("Ctrl+F5"), link,
                    [&workspace, link] { startGame(workspace, *link); });
    QAction* wait = menu->addAction(QObject::tr("&Wait for Game"), link, &GameLink::wait);
    QAction* stop = menu->addAction(QString(), link, &GameLink::stop);
    menu->addAction(QObject::tr("&How to Start the Game…"), link,
                    [&workspace] { askForLaunchCommand(workspace, QObject::tr("OK")); });
    QAction* output = menu->addAction(QObject::tr("Show the Game's &Output"), link, [&document] {
        QDesktopServices::openUrl(QUrl::fromLocalFile(gameOutputFile(document)));
    });
    workspace.menu("play").addSeparator();
    workspace.menu("play").addActions(menu->actions());

    const auto follow = [=, &document] {
        showGameState(*button, *link, document.name());
        const bool hasGame = link->state() == GameState::Attached || link->state() == GameState::Stalled;
        const bool isOwn = link->processId() != 0 || link->state() == GameState::Starting;
        wait->setEnabled(!hasGame && !link->isWaiting());
        stop->setEnabled(hasGame || isOwn || link->isWaiting());
        stop->setText(isOwn ? QObject::tr("&End Game")
                            : (hasGame ? QObject::tr("&Detach") : QObject::tr("Stop Waiting")));
        output->setEnabled(QFileInfo::exists(gameOutputFile(document)));
    };
    QObject::connect(link, &GameLink::changed, button, follow);
    QObject::connect(link, &GameLink::told, button, [&workspace](const QString& notice, bool isTrouble) {
        workspace.toast().tell(notice, isTrouble ? Tone::Bad : Tone::Accent);
    });
    follow();
    button->setObjectName("game");
    button->setFocusPolicy(Qt::NoFocus);
    button->onClick([button, menu] { menu->popup(button->mapToGlobal(button->rect().bottomLeft())); });
    workspace.addToTopBar(button);
}

} // namespace cuewire::editor
